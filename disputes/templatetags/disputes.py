"""What the archive's pages show of disputes, and the words that dispute pages need."""

from typing import Any
from urllib.parse import urlsplit

from django import template
from django.core.paginator import Page
from django.db.models import QuerySet

from archive.games import say_clause
from archive.spoilers import SpoilerGuard
from disputes import listing
from disputes.describing import RecordWords, Words, steps_of
from disputes.lab.edges import KnownEdge, edge_of
from disputes.models import Dispute, Ruling
from disputes.tally import Share, breach_shares
from genius_archive.base.text import tidy
from replay.core.registry import get_game
from replay.record import Line

register = template.Library()


@register.simple_tag
def featured_disputes(guard: SpoilerGuard, most: int) -> QuerySet[Dispute]:
    """Until a visitor has chosen what to see, only shipped ones about things that nobody did."""
    disputes = listing.cards(guard)
    if not guard.chosen:
        disputes = disputes.filter(shipped=True).exclude(scenario="")
    return disputes.order_by(*listing.ORDERS["active"])[:most]


@register.simple_tag
def disputes_where(guard: SpoilerGuard, most: int, **filters: Any) -> QuerySet[Dispute]:
    return listing.cards(guard).filter(**filters).order_by(*listing.ORDERS["votes"])[:most]


@register.filter
def breach_share(dispute: Dispute) -> Share:
    return breach_shares(dispute.rulings.all())[0]


@register.filter
def in_words(line: Line | int, words: RecordWords) -> str:
    return words.line(steps_of(words.record)[line] if isinstance(line, int) else line)


@register.filter
def act_and_details(line: Line, words: RecordWords) -> tuple[str, str]:
    return words.act_and_details(line)


@register.filter
def site_name(url: str) -> str:
    return str(urlsplit(url).hostname).removeprefix("www.")


@register.filter
def moves_in_words(moves: str, words: RecordWords) -> list[str]:
    return words.moves(moves)


@register.filter
def ruling_name(ruling: Ruling, words: Words) -> str:
    return words.name(ruling)


@register.filter
def consequences(ruling: Ruling, words: Words) -> list[str]:
    return words.consequences(ruling)


@register.filter
def clause_text(slug: str, words: Words) -> str:
    return say_clause(words.book.clauses[slug]) if slug in words.book.clauses else slug


@register.inclusion_tag("disputes/parts/pager.html", takes_context=True)
def pager(context: template.Context, page: Page[Any], name: str, label: str) -> dict[str, Any]:
    """Links that turn one list's page, and keep the rest of the query."""

    def link(number: int) -> str:
        query = context["request"].GET.copy()
        query[name] = number
        return f"?{query.urlencode()}" + ("" if name == "page" else f"#{name}")

    return {
        "page": page,
        "label": label,
        "previous": page.has_previous() and link(page.number - 1),
        "next": page.has_next() and link(page.number + 1),
    }


@register.simple_tag(takes_context=True)
def first_players_edge(context: template.Context, slug: str) -> KnownEdge:
    return edge_of(get_game(slug), start="edge" in context["request"].GET)


@register.filter
def is_duel(slug: str) -> bool:
    return get_game(slug).is_duel


@register.filter
def tidied(text: str) -> str:
    """A fan's paragraphs. Older rows may hold characters that turn text around."""
    return tidy(text)
