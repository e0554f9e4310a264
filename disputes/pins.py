"""The disputes that the replay marks on its steps."""

from django.db.models import Q

from archive.freshness import stamp_of
from archive.language import language
from archive.models import Revision
from archive.viewer.caches import RENDERED, kept_in
from archive.viewer.pins import Pin
from disputes.listing import ORDERS
from disputes.models import Dispute

# More would bury the moves. The page lists the rest below the replay.
MOST_PINS = 20
SHOWN = ("title_ko", "title_en", "line", "compared_line", "revision_id")


def pins_for(revision: Revision) -> list[Pin]:
    """Those filed on this revision, and older ones whose step it still has."""
    stamp = stamp_of("disputes_dispute WHERE match_id = %(match)s", match=revision.match_id)
    return list(_pins(revision.pk, language(), stamp))


@kept_in(RENDERED)
def _pins(revision: int, language: str, stamp: str) -> list[Pin]:
    here = Q(revision=revision) | Q(compared_revision=revision, compared_line__isnull=False)
    disputes = Dispute.objects.filter(here, hidden=False).order_by(*ORDERS["votes"])
    return [
        Pin(
            dispute.title,
            dispute.get_absolute_url(),
            dispute.line if dispute.revision_id == revision else dispute.compared_line,
        )
        for dispute in disputes.only(*SHOWN)[:MOST_PINS]
    ]
