"""Cases in the site's search, where they are listed among the disputes."""

from django.utils.translation import pgettext

from archive.search import Hit, Query
from archive.spoilers import SpoilerGuard
from disputes.cases.listing import ORDERS, matching, visible

__all__ = ["case_hits"]


def case_hits(query: Query, guard: SpoilerGuard, *, most: int) -> list[Hit]:
    cases = matching(visible(guard), query).order_by(*ORDERS["active"]).prefetch_related("points")
    hits = []
    for case in cases[:most]:
        points = case.points.all()
        shown = [case.introduction, *(point.words for point in points)]
        prose = [case.introduction_ko, case.introduction_en]
        prose += [words for point in points for words in (point.words_ko, point.words_en)]
        if score := query.score([case.title_ko, case.title_en], prose):
            about, excerpt = pgettext("gathered", "Case"), query.excerpt(*shown, *prose)
            hits.append(Hit(case.title, case.get_absolute_url(), about, excerpt, score))
    return hits
