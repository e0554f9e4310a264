"""The sitemap: public pages, by addresses that a fan who has watched nothing may be shown."""

from collections.abc import Iterator

from django.contrib.sitemaps import Sitemap
from django.urls import reverse

from archive.games import all_rulebooks
from archive.models import Episode, Match, Season
from archive.spoilers import SpoilerGuard
from disputes.models import Dispute
from replay.core.registry import game_slugs

UNWATCHED = SpoilerGuard(chosen=True, watched=0)
# Later casts and cases are left to be found from their lists, since their addresses are names.
LISTS = (
    "archive:home",
    "archive:episodes",
    "archive:games",
    "archive:people",
    "archive:errata",
    "archive:evidence",
    "archive:help-wanted",
    "cases:list",
    "disputes:list",
)


class PublicPages(Sitemap[str]):
    def items(self) -> list[str]:
        return list(_addresses())

    def location(self, item: str) -> str:
        return item


def _addresses() -> Iterator[str]:
    yield from map(reverse, LISTS)
    for slug in sorted(all_rulebooks()):
        yield reverse("archive:game", args=[slug])
    for slug in sorted(game_slugs()):
        yield reverse("archive:sample", args=[slug])
    replays = Match.objects.filter(game__in=game_slugs()).exclude(current=None)
    rows = {
        "archive:season": Season.objects.all(),
        "archive:episode": Episode.objects.all(),
        "archive:match": UNWATCHED.listed(replays),
        "archive:person": UNWATCHED.people(),
        "disputes:dispute": Dispute.objects.filter(hidden=False),
    }
    for route, shown in rows.items():
        for key in shown.order_by("pk").values_list("pk", flat=True):
            yield reverse(route, args=[key])
