from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from archive.games import game_name
from archive.search import Query
from archive.spoilers import guard_for, guard_page
from disputes import listing
from disputes.answers.asking import want
from disputes.describing import Words, steps_of, words_of
from disputes.editing import may_edit
from disputes.feeds import feed_address
from disputes.filing import MOST_RULINGS
from disputes.forms.taking_part import ArgumentForm, VoteForm
from disputes.listing import find_dispute
from disputes.models import Dispute
from disputes.reviews import waiting_reviews
from disputes.tally import tally, written_outcome
from disputes.views.drafts import take_draft
from disputes.voting import CLEAR_LEAD, VOTING_TIME, close_if_due
from genius_archive.accounts.access import moderates
from genius_archive.base.readers import is_from_a_person
from replay.record import MoveLine

PAGE_SIZE = 24
COMMENTS_A_PAGE = 20
ORDER_NAMES = {
    "active": _("Recently active"),
    "votes": _("Most votes"),
    "new": _("Newest"),
    "episode": _("By episode"),
}


@require_safe
def dispute_list(request: HttpRequest) -> HttpResponse:
    disputes = listing.cards(guard_for(request))
    games = disputes.order_by().values_list("match__game", flat=True).distinct()
    chosen = {
        name: request.GET.get(name, "").replace("\0", "")
        for name in ("q", "status", "game", "match", "episode", "order")
    }
    columns = {
        "status": "status",
        "game": "match__game",
        "match": "match",
        "episode": "match__episode",
    }
    filters = {column: chosen[name] for name, column in columns.items() if chosen[name]}
    disputes = listing.matching(disputes.filter(**filters), Query(chosen["q"]))
    order = listing.ORDERS.get(chosen["order"], listing.ORDERS["active"])
    context = {
        "page": Paginator(disputes.order_by(*order), PAGE_SIZE).get_page(request.GET.get("page")),
        "chosen": chosen,
        "filtered": bool(filters or chosen["q"]),
        "games": sorted(((slug, game_name(slug)) for slug in games), key=lambda game: game[1]),
        "statuses": Dispute.Status.choices,
        "orders": ORDER_NAMES.items(),
        "feed": feed_address(guard_for(request)),
    }
    return render(request, "disputes/list.html", context)


@require_safe
def dispute_page(request: HttpRequest, pk: int) -> HttpResponse:
    return render_dispute(request, find_dispute(request, pk))


@require_safe
def find_argument(request: HttpRequest, pk: int, argument: int) -> HttpResponse:
    """A lasting link, since an argument changes page when earlier ones are hidden."""
    shown = {} if moderates(request) else {"hidden": False}
    dispute = get_object_or_404(Dispute, pk=pk, **shown)
    page = dispute.arguments.filter(pk__lt=argument, **shown).count() // COMMENTS_A_PAGE + 1
    return redirect(f"{dispute.get_absolute_url()}?arguments={page}#argument-{argument}")


def render_dispute(
    request: HttpRequest, dispute: Dispute, *, status: int = 200, **refused_forms: Any
) -> HttpResponse:
    if not guard_for(request).allows(dispute.match.episode):
        return guard_page(request, dispute.match.episode)
    if dispute.is_due:
        # Without waiting for the periodic task, which needs the broker.
        dispute = find_dispute(request, close_if_due(dispute=dispute).pk)
    want(listing.answers_of(dispute), background=not is_from_a_person(request))
    words, rulings = words_of(dispute), list(dispute.rulings.all())
    words.offer_only_watched(guard_for(request))
    step = steps_of(dispute.revision.record)[dispute.pin[1]] if dispute.revision else None
    context = {
        "dispute": dispute,
        "match": dispute.match,
        "words": words,
        "step": step,
        "step_is_move": isinstance(step, MoveLine),
        "clauses": [
            words.book.clauses[one] for one in dispute.clauses if one in words.book.clauses
        ],
        "rulings": rulings,
        "takes_rulings": dispute.is_open and not dispute.is_frozen and len(rulings) < MOST_RULINGS,
        "tally": tally(rulings, words),
        "outcome": written_outcome(dispute, rulings, words),
        "voting_days": VOTING_TIME.days,
        "clear_lead": CLEAR_LEAD,
        "feed": "" if dispute.hidden else feed_address(guard_for(request), dispute),
        **_comments(request, dispute),
    }
    if request.user.is_authenticated:
        context |= _own_part(request, dispute, words)
    return render(request, "disputes/dispute.html", context | refused_forms, status=status)


def _own_part(request: HttpRequest, dispute: Dispute, words: Words) -> dict[str, Any]:
    """The reader's vote, and the two forms with whatever was typed in them and not yet sent."""
    vote = dispute.votes.filter(user=request.user.pk).first()
    context: dict[str, Any] = {
        "vote": vote,
        "in_review": vote and vote.hidden and waiting_reviews(vote).exists(),
        "may_edit": may_edit(dispute, request.user),
    }
    draft = request.POST or take_draft(request, dispute.get_absolute_url())
    typed = draft.dict() if draft else {}
    if dispute.is_open:
        cast = {"ruling": vote.ruling_id, "reason": vote.reason} if vote else {}
        context["vote_form"] = VoteForm(dispute=dispute, words=words, initial=cast | typed)
    if dispute.is_open or typed.get("text"):
        initial = typed | {"ruling": typed.get("side")}
        context["argument_form"] = ArgumentForm(dispute=dispute, words=words, initial=initial)
    return context


def _comments(request: HttpRequest, dispute: Dispute) -> dict[str, Any]:
    shown = {} if moderates(request) else {"hidden": False}
    arguments = dispute.arguments.filter(**shown).select_related("author", "ruling", "answer")
    reasons = dispute.votes.exclude(reason="").filter(**shown).select_related("user", "ruling")
    lists: dict[str, Any] = {
        "arguments": arguments.defer("answer__result"),
        "reasons": reasons.order_by("-updated", "id"),
    }
    return {
        name: Paginator(rows, COMMENTS_A_PAGE).get_page(request.GET.get(name))
        for name, rows in lists.items()
    }
