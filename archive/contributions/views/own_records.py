"""The page of a record that a fan has had checked."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from archive.contributions import own_records
from archive.contributions.inputs import lines_of
from archive.contributions.models import OwnRecord
from archive.contributions.views.parts import verdict_context
from archive.games import say
from archive.viewer.loading import pasted_timeline
from archive.viewer.player import BadAddress, Viewer
from archive.viewer.views import viewer_context
from genius_archive.base.limits import client_address
from genius_archive.base.middleware import allow_framing
from genius_archive.base.refusals import NotFound, Refused

HOLDER = "record-holder"
MOST_LISTED = 2_000


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def record(request: HttpRequest, key: UUID) -> HttpResponse:
    row, error = find_record(request, key), None
    if request.method == "POST":
        try:
            return _act(request, row)
        except Refused as refused:
            error = refused
    row = own_records.ensure_checked(row, address=client_address(request))
    context = {**verdict_context(row), "row": row, "error": error}
    if step := _add_replay(request, row, context, "viewer/parts/record_actions.html"):
        return step
    original, lines = row.original, lines_of(row.text)
    context |= {
        "faulty_lines": [
            (original.row(number) or number, original.typed(number))
            for number, _line in context["faulty_lines"]
        ],
        "is_table": bool(original.rows),
        "skipped": [original.row(number) or number for number in row.skipped],
        "reading_notes": [say(note) for note in original.notes()],
        "holds": own_records.holds(row, user=request.user, holder=holder_of(request)),
        "link": request.build_absolute_uri(row.get_absolute_url()),
        "lines": lines[:MOST_LISTED],
        "unlisted": max(0, len(lines) - MOST_LISTED),
    }
    status = error.status if error else 200
    return render(request, "contributions/record.html", context, status=status)


@never_cache
@require_safe
def record_embed(request: HttpRequest, key: UUID) -> HttpResponse:
    row = checked_record(request, key)
    context = {**verdict_context(row), "row": row, "embed": True}
    response = _add_replay(request, row, context) or render(
        request, "contributions/embed.html", context
    )
    if row.shared or row.played:
        allow_framing(request)
        response.xframe_options_exempt = True
    return response


def _add_replay(
    request: HttpRequest, row: OwnRecord, context: dict[str, Any], actions: str = ""
) -> HttpResponse | None:
    """Gives a response in place of the page where the address asks for one step, or is bad."""
    if not (row.report and row.findings and row.findings["completion"]):
        return None
    timeline = pasted_timeline(row.text, row.findings["completion"], row.from_table)
    askable = row.report.verdict not in ("contradicted", "unreadable")
    needed = (("key", row.key), ("askable", askable))
    try:
        viewer = Viewer.for_request(
            request, timeline, names=row.names, actions=actions, actions_context=needed
        )
    except BadAddress as bad:
        said = {"error": bad, "embed": "embed" in context}
        return render(request, "viewer/bad_address.html", said, status=400)
    context |= viewer_context(request, viewer, row.get_absolute_url(), {})
    return viewer.answer(request)


@never_cache
@require_safe
def record_file(request: HttpRequest, key: UUID) -> HttpResponse:
    row = find_record(request, key)
    headers = {"Content-Disposition": f'attachment; filename="my-{row.game}.match"'}
    return HttpResponse(row.text, "text/plain; charset=utf-8", headers=headers)


def _act(request: HttpRequest, row: OwnRecord) -> HttpResponse:
    form, user, holder = request.POST, request.user, holder_of(request)
    if form.get("do") == "delete":
        own_records.delete(user=user, key=row.key, holder=holder)
        messages.success(request, _("The record is deleted."))
        return redirect("contributions:own" if user.is_authenticated else "contributions:check")
    if form.get("do") == "copy":
        copy = own_records.keep_copy(user=user, key=row.key)
        messages.success(request, _("The record is kept with your account."))
        return redirect(copy)
    title, shared = form.get("title", ""), form.get("visibility") == "link"
    own_records.keep(user=user, key=row.key, title=title, shared=shared, holder=holder)
    messages.success(request, _("The record is kept with your account."))
    return redirect(row)


def holder_of(request: HttpRequest) -> str:
    """Signing in keeps the session's contents, so a record checked before can then be kept."""
    return str(request.session.get(HOLDER, ""))


def checked_record(request: HttpRequest, key: UUID) -> OwnRecord:
    """For any page about a record: 404 unless this visitor may read it."""
    return own_records.ensure_checked(find_record(request, key), address=client_address(request))


def find_record(request: HttpRequest, key: UUID) -> OwnRecord:
    try:
        return own_records.find(user=request.user, key=key, holder=holder_of(request))
    except NotFound as error:
        raise Http404 from error
