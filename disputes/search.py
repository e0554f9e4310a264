"""The disputes' section of the site's search."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from archive.freshness import stamp_of
from archive.games import game_name
from archive.language import language
from archive.records.comments import source_titles
from archive.search import INDEXES, Entry, Query, Section, hits_among
from archive.spoilers import SpoilerGuard
from archive.viewer.caches import kept_in
from disputes.cases.search import case_hits
from disputes.listing import ORDERS, matching, visible
from disputes.models import Dispute

MOST_HITS = 20
_COLUMNS = (
    *("title_ko", "title_en", "context_ko", "context_en", "sources"),
    *("match__game", "match__episode__season_id", "match__episode__number"),
)


def search_section(query: Query, guard: SpoilerGuard) -> Section:
    """Of fans' disputes, only those with the most votes are ranked."""
    voted = map(_entry, matching(_by_votes(guard), query)[:MOST_HITS])
    stamp = stamp_of("disputes_dispute WHERE key <> ''", "archive_match", "archive_episode")
    candidates = {entry.url: entry for entry in (*voted, *_shipped(guard, language(), stamp))}
    hits = hits_among(candidates.values(), query, most=MOST_HITS)
    hits += case_hits(query, guard, most=MOST_HITS)
    return Section(_("Disputes"), sorted(hits, key=lambda hit: -hit.score)[:MOST_HITS])


def _by_votes(guard: SpoilerGuard) -> QuerySet[Dispute]:
    return visible(guard).order_by(*ORDERS["votes"]).only(*_COLUMNS)


@kept_in(INDEXES)
def _shipped(guard: SpoilerGuard, language: str, stamp: str) -> list[Entry]:
    """These few are also found by the titles of their sources."""
    return list(map(_entry, _by_votes(guard).exclude(key="")))


def _entry(dispute: Dispute) -> Entry:
    both = [dispute.context_ko, dispute.context_en]
    cited = [title for source in dispute.sources for title in source_titles(source["title"])]
    return Entry(
        dispute.title,
        dispute.get_absolute_url(),
        f"{dispute.match.episode.label} · {game_name(dispute.match.game)}",
        [dispute.title_ko, dispute.title_en],
        list(dict.fromkeys([dispute.context, *both])),
        cited,
        by_initials=False,
    )
