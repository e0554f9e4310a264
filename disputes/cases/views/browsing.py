from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from archive.search import Query
from archive.spoilers import guard_for, guard_page
from disputes.cases import listing
from disputes.cases.forum import as_text
from disputes.cases.models import Case
from disputes.cases.table import entries_of

__all__ = ["case_list", "case_page", "guarded"]

PAGE_SIZE = 24


def guarded(request: HttpRequest, case: Case) -> HttpResponse | None:
    """The page to show in its place, if it gathers from an episode that has not been watched."""
    episodes = listing.episodes_of(list(case.points.select_related("match__episode")))
    if episodes and not guard_for(request).allows(episodes[-1]):
        return guard_page(request, episodes[-1])
    return None


@require_safe
def case_list(request: HttpRequest) -> HttpResponse:
    chosen = {
        name: request.GET.get(name, "").replace("\0", "") for name in ("q", "match", "dispute")
    }
    filters = {"match": chosen["match"]} if chosen["match"] else {}
    if chosen["dispute"].isdecimal() and len(chosen["dispute"]) < 19:
        filters["dispute"] = chosen["dispute"]
    cases = listing.gathering(listing.visible(guard_for(request)), **filters)
    cases = listing.matching(cases, Query(chosen["q"])).order_by(*listing.ORDERS["active"])
    filtered = bool(filters or chosen["q"])
    context = {
        "page": Paginator(listing.cards(cases), PAGE_SIZE).get_page(request.GET.get("page")),
        "own": [] if filtered else listing.cards(listing.own_cases(request.user)),
        "chosen": chosen,
        "filtered": filtered,
    }
    return render(request, "cases/list.html", context)


@require_safe
def case_page(request: HttpRequest, slug: str) -> HttpResponse:
    case = listing.find_case(request, slug)
    if hidden := guarded(request, case):
        return hidden
    entries, link = entries_of(case), request.build_absolute_uri(case.get_absolute_url())
    context = {
        "case": case,
        "entries": entries,
        "matches": list(dict.fromkeys(one.point.match for one in entries if one.point.match)),
        "is_own": case.author_id is not None and case.author_id == request.user.pk,
        "link": link,
        "text": as_text(case, entries, link=link),
    }
    return render(request, "cases/case.html", context)
