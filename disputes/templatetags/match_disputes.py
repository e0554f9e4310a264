"""The cards under a match's replay, which are the same at every step."""

from django import template
from django.utils import timezone
from django.utils.safestring import SafeString

from archive.freshness import stamp_of
from archive.language import language
from archive.models import Match
from archive.spoilers import SpoilerGuard
from archive.viewer.caches import RENDERED, kept_in

__all__ = ["match_cards", "register"]

register = template.Library()

_DISPUTES = "disputes_dispute WHERE match_id = %(match)s"
_CASES = "SELECT case_id FROM cases_point WHERE match_id = %(match)s"
# Every row that the cards show something of.
_SHOWN = (
    _DISPUTES,
    f"{_DISPUTES} AND deadline <= %(now)s",
    f"disputes_ruling WHERE dispute_id IN (SELECT id FROM {_DISPUTES})",
    f"cases_case WHERE id IN ({_CASES})",
    f"cases_point WHERE case_id IN ({_CASES})",
    f"accounts_user WHERE id IN (SELECT author_id FROM cases_case WHERE id IN ({_CASES}))",
    "archive_match",
    "archive_episode",
)


@register.simple_tag
def match_cards(match: Match, guard: SpoilerGuard) -> SafeString:
    stamp = stamp_of(*_SHOWN, match=match.pk, now=timezone.now())
    return _cards(match.pk, guard.value, language(), stamp)


@kept_in(RENDERED)
def _cards(match: str, watched: str, language: str, stamp: str) -> SafeString:
    """The template gets no request, so nothing of one visitor's can be kept for the next."""
    cards = template.Engine.get_default().get_template("disputes/parts/match_cards.html")
    return cards.render(template.Context({"match": match, "guard": SpoilerGuard.parse(watched)}))
