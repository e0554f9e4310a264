from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from archive.models import Appearance, Person, Season
from archive.spoilers import guard_for
from archive.standings import head_to_head


@require_safe
def person_list(request: HttpRequest) -> HttpResponse:
    known = guard_for(request).cast_limit().filter(Appearance.objects.all())
    casts: dict[Season, set[Person]] = {}
    guests: set[Person] = set()
    for one in known.select_related("person", "episode__season").order_by("episode__position"):
        contestant = one.role == Appearance.Role.CONTESTANT
        (casts.setdefault(one.episode.season, set()) if contestant else guests).add(one.person)
    context = {
        "casts": [(season, sorted(people, key=str)) for season, people in casts.items()],
        "guests": sorted(guests.difference(*casts.values()), key=str),
    }
    return render(request, "archive/person_list.html", context)


@require_safe
def person(request: HttpRequest, slug: str) -> HttpResponse:
    person = get_object_or_404(Person, pk=slug)
    appearances = guard_for(request).filter(person.appearances.select_related("episode"))
    run = list(appearances.order_by("episode__position"))
    played = [one for one in run if one.role == Appearance.Role.CONTESTANT]
    others = Appearance.objects.filter(
        episode__in=[one.episode_id for one in played], role=Appearance.Role.CONTESTANT
    )
    context = {
        "person": person,
        "run": run,
        "played": len(played),
        "wins": sum(one.won_main_match for one in played),
        "duels_won": sum(one.duelled and not one.fate for one in played),
        "duels_lost": sum(one.duelled and bool(one.fate) for one in played),
        "rivalries": head_to_head(played, others.exclude(person=person).select_related("person")),
    }
    return render(request, "archive/person.html", context)
