from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from archive.games import game_name
from archive.models import Match
from archive.spoilers import SpoilerGuard, guard_for, guard_page
from disputes.analytics.rates import Rate
from disputes.answers.asking import want
from disputes.lab import listing
from disputes.lab.forms import KINDS
from genius_archive.accounts.models import User
from genius_archive.base.readers import is_from_a_person
from replay.core.registry import game_slugs


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    guard, user = guard_for(request), request.user
    matches = guard.filter(Match.objects.filter(current__isnull=False, game__in=game_slugs()))
    context = {
        "kinds": KINDS.values(),
        "fan_questions": listing.fan_questions(guard).prefetch_related(None),
        "matches": matches.select_related("episode").order_by("episode__position", "order"),
        "games": sorted(game_slugs(), key=game_name),
        "own_answers": listing.own_answers(user, guard) if isinstance(user, User) else [],
    }
    return render(request, "lab/home.html", context)


@require_safe
def fan_question(request: HttpRequest, key: str) -> HttpResponse:
    found = get_object_or_404(listing.fan_questions(SpoilerGuard()), key=key)
    if not guard_for(request).allows(found.match.episode):
        return guard_page(request, found.match.episode)
    checks = found.checks.all()
    want((check.answer for check in checks), background=not is_from_a_person(request))
    odds = [
        (check.label, Rate.of_answer(check.answer.result), False)
        for check in checks
        if check.answer.kind == "odds" and check.answer.result and not check.answer.is_outdated
    ]
    context = {"asked": found, "match": found.match, "checks": checks}
    return render(request, "lab/fan_question.html", {**context, "estimates": odds})
