"""The disputes' section of the site's search."""

from django.utils.translation import gettext as _

from archive.games import game_name
from archive.records.comments import source_titles
from archive.search import Hit, Query, Section
from archive.spoilers import SpoilerGuard
from disputes.cases.search import case_hits
from disputes.listing import ORDERS, matching, visible
from disputes.models import Dispute

MOST_HITS = 20


def search_section(query: Query, guard: SpoilerGuard) -> Section:
    disputes = visible(guard).order_by(*ORDERS["votes"])
    # The few shipped ones are also found by the titles of their sources.
    candidates = dict.fromkeys([*matching(disputes, query)[:MOST_HITS], *disputes.exclude(key="")])
    hits = [hit for dispute in candidates if (hit := _hit(dispute, query))]
    hits += case_hits(query, guard, most=MOST_HITS)
    return Section(_("Disputes"), sorted(hits, key=lambda hit: -hit.score)[:MOST_HITS])


def _hit(dispute: Dispute, query: Query) -> Hit | None:
    prose = [dispute.context, dispute.context_ko, dispute.context_en]
    cited = [title for source in dispute.sources for title in source_titles(source["title"])]
    score = query.score([dispute.title_ko, dispute.title_en], [*prose[1:], *cited])
    if not score:
        return None
    where = f"{dispute.match.episode.label} · {game_name(dispute.match.game)}"
    return Hit(dispute.title, dispute.get_absolute_url(), where, query.excerpt(*prose), score)
