"""Which disputes a visitor is shown. Each list costs the same few queries however long it is."""

from collections.abc import Sequence

from django.db.models import Case, Prefetch, Q, QuerySet, Value, When
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from archive.models import Revision
from archive.search import Query
from archive.spoilers import SpoilerGuard
from disputes.models import Answer, Dispute, Ruling
from genius_archive.accounts.access import moderates

ORDERS = {
    "active": ("-active_at", "id"),
    "votes": ("-vote_count", "id"),
    "new": ("-id",),
    "episode": ("match__episode__position", "match__order", "id"),
}
CARD_COLUMNS = (
    *("title_ko", "title_en", "scenario", "status", "deadline", "locked", "hidden", "vote_count"),
    *("match__game", "match__episode__season_id", "match__episode__number"),
)


def visible(guard: SpoilerGuard) -> QuerySet[Dispute]:
    disputes = guard.filter(Dispute.objects.filter(hidden=False), "match__episode")
    return disputes.select_related("match__episode")


def cards(guard: SpoilerGuard) -> QuerySet[Dispute]:
    """Just what `disputes/parts/cards.html` shows, since sorting long texts is slow."""
    return visible(guard).only(*CARD_COLUMNS).prefetch_related("rulings")


def matching(disputes: QuerySet[Dispute], query: Query) -> QuerySet[Dispute]:
    for word in query.words:
        # `strpos` skips through a text, where `LIKE` reads every character.
        place = StrIndex("search_text", Value(word.replace("\0", "")))
        disputes = disputes.filter(GreaterThan(place, 0))
    return disputes


def similar(
    *, revision: Revision, line: int, clauses: Sequence[str], guard: SpoilerGuard
) -> QuerySet[Dispute]:
    """Nearest first: the same step, the same clause in this match, in this game, this match."""
    same_match = Q(match=revision.match_id)
    same_clause = Q(match__game=revision.match.game, clauses__overlap=list(clauses))
    same_step = Q(revision=revision, line=line) | Q(compared_revision=revision, compared_line=line)
    distance = Case(
        When(same_step & same_clause, then=0),
        When(same_step | (same_match & same_clause), then=1),
        When(same_clause, then=2),
        default=3,
    )
    return cards(guard).filter(same_match | same_clause).order_by(distance, *ORDERS["votes"])


def answers_of(dispute: Dispute) -> list[Answer | None]:
    """Of a dispute from `find_dispute`, with no further query."""
    return [one for ruling in dispute.rulings.all() for one in (ruling.answer, ruling.recomputed)]


def find_dispute(request: HttpRequest, pk: int) -> Dispute:
    """With its rulings and their answers. A hidden one exists only for moderators."""
    answers = [
        f"{name}__{part}" for name in ("answer", "recomputed") for part in ("job", "revision")
    ]
    rulings = Ruling.objects.select_related("author", *answers).defer(
        "answer__job__result", "recomputed__job__result"
    )
    disputes = Dispute.objects.select_related(
        "author", "match__episode", "revision", "compared_revision"
    ).prefetch_related(Prefetch("rulings", rulings))
    return get_object_or_404(
        disputes if moderates(request) else disputes.filter(hidden=False), pk=pk
    )
