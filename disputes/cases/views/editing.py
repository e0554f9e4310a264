"""The editor is one form, so whichever button is pressed, all that was typed is saved."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from archive.spoilers import guard_for
from disputes.cases import listing, writing
from disputes.cases.forms import Editor
from disputes.cases.links import find_gathered
from disputes.cases.models import Case
from disputes.cases.table import entries_of
from disputes.views.drafts import posted_or_kept, sign_in_first
from genius_archive.base.refusals import NotFound, Refused

__all__ = ["delete", "edit"]


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, slug: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return sign_in_first(request, request.path)
    case = listing.find_case(request, slug, even_deleted=True)
    writing.require_author(request.user, case)
    editor, refusal = Editor(posted_or_kept(request)), None
    if request.method == "POST":
        try:
            return _save(request, case, editor)
        except Refused as error:
            refusal = error
            case.refresh_from_db()
    if case.deleted:
        return _hand_back(request, editor)
    context = editor.shown(case, entries_of(case), refusal, guard_for(request))
    return render(request, "cases/edit.html", context, status=refusal.status if refusal else 200)


@transaction.atomic
def _save(request: HttpRequest, case: Case, editor: Editor) -> HttpResponse:
    # Before the points are written, so that locks are taken in the order that a dispute takes them.
    if editor.link or editor.words:
        target = find_gathered(editor.link)
        writing.add_point(user=request.user, case=case, target=target, words=editor.words)
    writing.edit_case(user=request.user, case=case, **editor.changes)
    if not editor.anchor:
        messages.success(request, _("The case is saved."))
    return redirect(case if editor.action == "finish" else request.path + editor.anchor)


def _hand_back(request: HttpRequest, editor: Editor) -> HttpResponse:
    """The case was deleted while this tab stood open."""
    if not editor.is_bound:
        raise NotFound("deleted", _("This case has been deleted."))
    return render(request, "cases/deleted.html", {"typed": editor.typed}, status=404)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return sign_in_first(request, request.path)
    case = listing.find_case(request, slug, even_deleted=True)
    writing.require_author(request.user, case)
    if not case.deleted:
        if request.method != "POST":
            return render(request, "cases/delete.html", {"case": case})
        writing.delete_case(user=request.user, case=case)
    messages.success(request, _("This case has been deleted."))
    return redirect("cases:list")
