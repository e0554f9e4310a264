"""A proposal's page, the moderators' queue, and a fan's own work."""

from contextlib import suppress
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from archive.contributions import own_records, proposals, verdicts
from archive.contributions.models import Proposal
from archive.contributions.views.parts import difference_context, verdict_context
from archive.spoilers import guard_for, guard_page
from genius_archive.accounts.access import moderator_required, require_account
from genius_archive.base.refusals import Invalid, Refused
from replay.core import Unreadable

PAGE_SIZE = 30


@require_safe
@moderator_required
def queue(request: HttpRequest) -> HttpResponse:
    status = request.GET.get("status", "")
    status = status if status in Proposal.Status.values else Proposal.Status.OPEN
    rows = proposals.visible_to(request.user).filter(status=status).defer("text")
    # Whoever has waited longest comes first.
    rows = rows.order_by("pk") if status == Proposal.Status.OPEN else rows
    counts = dict(Proposal.objects.values_list("status").annotate(Count("pk")).order_by())
    context = {
        "page": Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page")),
        "status": status,
        "tabs": [(value, label, counts.get(value, 0)) for value, label in Proposal.Status.choices],
    }
    return render(request, "contributions/queue.html", context)


@never_cache
@require_safe
@login_required
def own_work(request: HttpRequest) -> HttpResponse:
    user = require_account(request.user)
    rows = proposals.visible_to(user).filter(author=user).defer("text")
    context = {
        "drafts": user.drafts.select_related("match__episode").defer("text", "findings"),
        "page": Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page")),
        "records": own_records.kept_by(user).defer("text"),
    }
    return render(request, "contributions/own_work.html", context)


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def proposal(request: HttpRequest, number: int) -> HttpResponse:
    row = get_object_or_404(proposals.visible_to(request.user), pk=number)
    if not guard_for(request).allows(row.match.episode):
        return guard_page(request, row.match.episode)
    error: Refused | None = None
    if request.method == "POST":
        try:
            return redirect(_act(request, row))
        except Refused as refused:
            error = refused
    if row.is_open and row.report is None:
        verdicts.search(row)
    context = {**_context(request, row), "error": error, "reason": request.POST.get("reason", "")}
    status = getattr(error, "status", 429) if error else 200
    return render(request, "contributions/proposal.html", context, status=status)


def _act(request: HttpRequest, row: Proposal) -> Proposal:
    user, reason = request.user, request.POST.get("reason", "")
    match request.POST.get("do"):
        case "accept":
            return proposals.accept(user=user, proposal=row, reason=reason)
        case "decline":
            return proposals.decline(user=user, proposal=row, reason=reason)
        case "withdraw":
            return proposals.withdraw(user=user, proposal=row)
        case "rebase":
            return proposals.rebase(user=user, proposal=row)
    raise Invalid("unknown-action", _("Choose one of the buttons."))


def _context(request: HttpRequest, row: Proposal) -> dict[str, Any]:
    before = row.base.report if row.base else None
    context = {
        **verdict_context(row),
        "proposal": row,
        "match": row.match,
        **difference_context(request, proposals.text_of(row.base), row.text),
        "before": before,
    }
    if row.is_open and before and before.holds and row.report and not row.report.holds:
        completion = row.completion()
        steps = len(completion.all_moves()) if completion else 0
        context["shrinks"] = (before.on_record + before.filled, steps)
    with suppress(Unreadable):
        context["sources"] = row.record.sources
    if row.is_stale:
        context["merge"] = proposals.merged_with_current(row)
    elif row.is_open:
        others = row.match.proposals.filter(status=Proposal.Status.OPEN, base=row.base)
        context["rivals"] = others.exclude(pk=row.pk).select_related("author").defer("text")
    return context
