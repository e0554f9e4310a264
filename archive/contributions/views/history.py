"""A record's revisions, what each changed, and going back to one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from archive.contributions import proposals
from archive.contributions.models import Proposal
from archive.contributions.views.lookups import match_or_404, revision_numbered
from archive.contributions.views.parts import difference_context
from archive.spoilers import guard_for, guard_page
from genius_archive.base.refusals import Refused

PAGE_SIZE = 30


@require_safe
def history(request: HttpRequest, slug: str) -> HttpResponse:
    match = match_or_404(slug)
    if not guard_for(request).allows(match.episode):
        return guard_page(request, match.episode)
    rows = match.revisions.select_related("author").prefetch_related("reports").defer("text")
    context = {
        "match": match,
        "page": Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page")),
        "waiting": match.proposals.filter(status=Proposal.Status.OPEN).count(),
    }
    return render(request, "contributions/history.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def revision(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    match = match_or_404(slug)
    if not guard_for(request).allows(match.episode):
        return guard_page(request, match.episode)
    shown = get_object_or_404(match.revisions.select_related("author", "parent"), number=number)
    error = None
    if request.method == "POST":
        base = revision_numbered(match, request.POST.get("base", ""))
        if base is None:
            raise Http404
        reason = request.POST.get("reason", "")
        try:
            proposals.revert(user=request.user, revision=shown, base=base, reason=reason)
        except Refused as refused:
            error = refused
        else:
            message = _("The record is back to the text of revision %(number)d.")
            messages.success(request, message % {"number": number})
            return redirect("contributions:history", slug)
    against = revision_numbered(match, request.GET.get("against", "")) or shown.parent
    context = {
        "match": match,
        "revision": shown,
        "against": against,
        **difference_context(request, proposals.text_of(against), shown.text),
        "reason": request.POST.get("reason", ""),
        "accepted": Proposal.objects.filter(revision=shown).select_related("decided_by").first(),
        "error": error,
    }
    status = error.status if error else 200
    return render(request, "contributions/revision.html", context, status=status)
