from collections.abc import Iterable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from archive.games import game_name, say
from archive.language import language
from archive.models import Match, Revision
from archive.reports import queue_check, stored_report
from archive.spoilers import guard_for, guard_page
from archive.viewer.loading import sample_timeline, timeline_of
from archive.viewer.story import names_for, story
from archive.viewer.timeline import Timeline
from disputes.analytics import overview, studies, turning
from genius_archive.base.readers import is_from_a_person
from jobs.models import Status
from replay.analysis.studies import ROLE_FACT
from replay.core import Game, Unreadable
from replay.core.registry import game_slugs, get_game
from replay.core.rulebook import rulebook
from replay.language.narration import Narrator
from replay.language.phrases import is_duel, percent, strategy_title

MOST_VERDICTS = 20
EFFECTS = ("all", "some", "unfinished", "none", "never")


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    matches = list(filter(_can_be_drawn, studies.scanned_matches(guard_for(request))))
    context = {"games": sorted(game_slugs(), key=game_name), "matches": matches}
    return render(request, "analytics/home.html", context)


@require_safe
def scan(request: HttpRequest) -> HttpResponse:
    rows: list[dict[str, Any]] = []
    for found in studies.scans(guard_for(request), start_missing=True):
        watched = _watched(request, found.match.game, found.cells)
        cells = sorted(watched, key=lambda cell: EFFECTS.index(cell.effect))
        said = [(cell, *_ruling(found.match.game, cell.ruling)) for cell in cells]
        matters = [row for row in said if row[0].effect in ("all", "some")]
        rank = EFFECTS.index(matters[0][0].effect if matters else "none")
        rows.append({"scan": found, "cells": said, "matters": matters, "rank": rank})
    context = {
        "rows": sorted(rows, key=lambda row: row["rank"]),
        "waiting": sum(row["scan"].pending for row in rows),
        "completions": studies.SCAN_COMPLETIONS,
        "effects": EFFECTS,
    }
    return render(request, "analytics/scan.html", context)


@require_safe
def game(request: HttpRequest, slug: str) -> HttpResponse:
    found = _game(slug)
    strategy = request.GET.get("strategy") or found.default_strategy
    if strategy not in found.strategies:
        raise Http404
    narrator, background = Narrator(found, language()), not is_from_a_person(request)
    context: dict[str, Any] = {
        "slug": slug,
        "game": found,
        "strategy": strategy,
        "how": rulebook(slug).strategies[strategy],
        "strategies": {name: strategy_title(name, narrator) for name in found.strategies},
        "usual_strategy": strategy_title(found.default_strategy, narrator),
        "book": narrator.book,
        "by_role": ROLE_FACT in found.fact_named,
        "balance_job": studies.start(
            studies.balance_payload(slug, strategy), background=background
        ),
        "impact_job": studies.start(studies.impact_payload(slug), background=background),
        "balance_runs": studies.BALANCE_RUNS,
        "impact_runs": studies.IMPACT_RUNS,
    }
    term, seat = narrator.term, _("Seat %(number)s")
    if context["balance_job"].status == Status.DONE:
        rows = studies.balance(slug, strategy) or []
        unfinished = sum(row.unfinished * row.won.runs for row in rows)
        share = unfinished / sum(row.won.runs for row in rows)
        context["unfinished"] = round(share * studies.BALANCE_RUNS)
        context["standings"] = [
            (term(row.name) if context["by_role"] else seat % {"number": row.name}, row)
            for row in rows
            if share < 1
        ]
    if context["impact_job"].status == Status.DONE:
        watched = _watched(request, slug, studies.impact(slug) or [])
        impacts = [(row, *_ruling(slug, row.ruling)) for row in watched]
        context["impacts"] = [row for row in impacts if row[0].arose]
        context["unmeasured"] = list(dict.fromkeys(row[1] for row in impacts if not row[0].arose))
    return render(request, "analytics/game.html", context)


@require_safe
def sample_turning_points(request: HttpRequest, slug: str) -> HttpResponse:
    timeline = sample_timeline(_game(slug).slug)
    context = {"slug": slug, "replay": reverse("archive:sample", args=[slug]) + "?"}
    return render(request, "analytics/turning.html", context | _turning(request, timeline, None))


@require_safe
def turning_points(request: HttpRequest, slug: str) -> HttpResponse:
    matches = Match.objects.filter(game__in=game_slugs()).select_related("episode", "current")
    match = get_object_or_404(matches, pk=slug)
    if not guard_for(request).allows(match.episode):
        return guard_page(request, match.episode)
    context: dict[str, Any] = {"match": match, "slug": match.game}
    if revision := match.current:
        context["replay"] = f"{match.get_absolute_url()}?rev={revision.number}&"
        report = stored_report(revision)
        context["report"] = report
        if report is None:
            context["job"] = queue_check(revision=revision)
        elif report.holds and (timeline := timeline_of(report)):
            context |= _turning(request, timeline, revision)
    return render(request, "analytics/turning.html", context)


@require_safe
def disputes(request: HttpRequest) -> HttpResponse:
    guard = guard_for(request)
    clauses, weeks = overview.contested_clauses(guard), overview.votes_by_week(guard)
    differing = overview.against_the_broadcast(guard)
    context = {
        "clauses": clauses,
        "weeks": weeks,
        "busiest": max((count for _week, count in weeks), default=0),
        "decided": overview.decided(guard).count(),
        "differing": differing.count(),
        "verdicts": differing[:MOST_VERDICTS],
    }
    return render(request, "analytics/disputes.html", context)


def _can_be_drawn(match: Match) -> bool:
    try:
        return match.current is not None and studies.has_turning_points(match.current.record)
    except Unreadable:
        return False


def _game(slug: str) -> Game:
    if slug not in game_slugs():
        raise Http404
    return get_game(slug)


def _watched(request: HttpRequest, slug: str, rows: Iterable[Any]) -> list[Any]:
    """Without the rows about a ruling that came of an unwatched episode."""
    points = guard_for(request).rules(rulebook(slug)).rulings
    return [row for row in rows if row.ruling.partition("=")[0] in points]


def _ruling(slug: str, word: str) -> tuple[str, str, str]:
    """The open point, the other way to decide it, and the lab's query for asking about that."""
    name, _sign, value = word.partition("=")
    point = rulebook(slug).rulings[name]
    return say(point.question), say(point.values[value]), f"ruling-{word}"


def _turning(request: HttpRequest, timeline: Timeline, revision: Revision | None) -> dict[str, Any]:
    if (payload := studies.turning_payload(timeline, revision)) is None:
        return {}
    job = studies.start(payload, background=not is_from_a_person(request))
    strategy = timeline.game.default_strategy
    if job.status != Status.DONE:
        return {"job": job}
    curves, unfinished = turning.curves(timeline, job), turning.unfinished(job)
    by_step = zip(*(curve.points for curve in curves), strict=True)
    narrator = Narrator(timeline.game, language())
    told = story(timeline, names=names_for(timeline.record))
    return {
        "curves": curves,
        "swings": [(swing, told[swing.first : swing.last + 1]) for swing in turning.swings(curves)],
        "table": [
            (step, [rate for _step, rate in points], percent(share))
            for (step, share), points in zip(unfinished.items(), by_step, strict=True)
        ],
        "any_unfinished": any(unfinished.values()),
        "any_shared": any(curve.outright_line for curve in curves),
        "duel": is_duel(timeline.roster),
        "book": narrator.book,
        "last": payload["steps"][-1],
        "stops_short": payload["steps"][-1] < timeline.last,
        "runs": payload["runs"],
        "strategy": strategy_title(strategy, narrator),
        "how": narrator.book.strategies[strategy],
    }
