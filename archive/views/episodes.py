from itertools import chain
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from archive.freshness import content_stamp
from archive.games import has_rules
from archive.ledger import ledger, with_ledgers
from archive.ledger_chart import draw, garnet_counts
from archive.models import Episode, Match, Season
from archive.records.variants import as_played
from archive.spoilers import SpoilerGuard, guard_for
from archive.standings import elimination_grid, result_parts
from replay.core.rulebook import rulebook

PARTS = {"story": "archive/parts/episode_story.html", "notes": "archive/parts/episode_notes.html"}


def _with_matches(guard: SpoilerGuard) -> "Prefetch[Any]":
    return Prefetch("episodes__matches", guard.listed(Match.objects.all()))


@require_safe
def episode_list(request: HttpRequest) -> HttpResponse:
    seasons = Season.objects.prefetch_related(_with_matches(guard_for(request)))
    return render(request, "archive/episode_list.html", {"seasons": seasons})


@require_safe
def season(request: HttpRequest, number: int) -> HttpResponse:
    guard = guard_for(request)
    season = get_object_or_404(Season.objects.prefetch_related(_with_matches(guard)), pk=number)
    episodes = list(season.episodes.all())
    watched = list(with_ledgers(guard.filter(Episode.objects.filter(season=season), "")))
    grid = elimination_grid(watched, (one for e in watched for one in e.appearances.all()))
    ledgers = {episode: ledger(episode) for episode in watched}
    lines = list(chain.from_iterable(ledgers.values()))
    rules = season.format_rules.select_related("revealed").prefetch_related("sources")
    context = {
        "season": season,
        "watched": watched,
        "first_hidden": next(iter(episodes[len(watched) :]), None),
        "grid": grid,
        "unknown_tokens": any(one and one.may_hold_token for row in grid for one in row.cells),
        "saved": any(one and one.immortality == "saved" for row in grid for one in row.cells),
        "chart": draw(episodes, grid, lines),
        "counts": garnet_counts(grid, lines),
        "ledgers": [(episode, lines) for episode, lines in ledgers.items() if lines],
        "format": [rule for rule in rules if not rule.revealed or guard.allows(rule.revealed)],
    }
    return render(request, "archive/season.html", context)


@require_safe
def episode(request: HttpRequest, slug: str) -> HttpResponse:
    guard = guard_for(request)
    key = f"episode/{slug[:20]}/{get_language()}/{guard.value}/{content_stamp()}"
    context = None if settings.DEBUG else cache.get(key)
    if context is None:
        episode = get_object_or_404(with_ledgers(Episode.objects.select_related("season")), pk=slug)
        context = {"episode": episode, "watched": guard.allows(episode)}
        content = context | _episode_content(episode, guard)
        context |= {name: render_to_string(path, content, request) for name, path in PARTS.items()}
        # An unwatched episode has a form, which leads back to this very address.
        if context["watched"]:
            cache.set(key, context)
    return render(request, "archive/episode.html", context)


def _episode_content(episode: Episode, guard: SpoilerGuard) -> dict[str, Any]:
    watched = guard.allows(episode)
    cast = []
    if guard.cast_limit().allows(episode):
        # By name: any order that the files or the database happen to have could tell the result.
        cast = sorted(episode.appearances.all(), key=lambda one: (one.role, one.person.name))
    matches = list(guard.listed(Match.objects.for_listing().filter(episode=episode)))
    same_games = Match.objects.filter(game__in=[match.game for match in matches])
    elsewhere = list(guard.filter(same_games).select_related("episode", "current"))
    books = {one.game: guard.rules(rulebook(one.game)) for one in matches if has_rules(one.game)}
    return {
        "cast": cast,
        "result": result_parts(episode) if watched else [],
        "ledger": ledger(episode) if watched else [],
        "matches": [
            (match, books.get(match.game), as_played(match, elsewhere) if watched else [])
            for match in matches
        ],
        "findings": episode.findings.prefetch_related("sources") if watched else [],
        "errata": episode.errata.prefetch_related("sources") if watched else [],
        "previous": Episode.objects.filter(position__lt=episode.position).last(),
        "following": Episode.objects.filter(position__gt=episode.position).first(),
    }
