"""What each study asks of the queue, and its counts as figures.

A study's job row is its cache. The set of studies is small and fixed, so anyone may start one. It
waits in the background, or if a visitor waits for it, in their turn, after every account's.
"""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from archive.models import Match, Revision
from archive.spoilers import SpoilerGuard
from archive.viewer.timeline import Timeline
from disputes.analytics.measuring import STUDY
from disputes.analytics.rates import Rate
from jobs.kinds import Payload
from jobs.models import Job, Status
from jobs.queue import defer, find, fingerprint, wake
from replay.analysis.questions import METHOD_VERSION
from replay.analysis.studies import other_rulings
from replay.core import DEALER
from replay.core.registry import game_slugs, get_game
from replay.record import MoveLine, Record
from replay.record.model import is_free

SCAN_COMPLETIONS = 20
IMPACT_RUNS = 100
BALANCE_RUNS = 200
TURNING_RUNS = 100
MOST_POINTS = 40
FEWEST_MOVES = 2


@dataclass(frozen=True)
class Cell:
    ruling: str
    # `never`: the point did not come up. Else in how many completions the result changed:
    # `none`, `some` or `all`. `unfinished`: no change, but some replays reached no result.
    effect: str
    winners: bool
    losers: bool


@dataclass(frozen=True)
class Scan:
    match: Match
    pending: bool
    cells: list[Cell]
    tried: int
    failed: bool = False


@dataclass(frozen=True)
class Impact:
    ruling: str
    arose: int
    winners: Rate
    losers: Rate
    # Matches that reached no result under one ruling or the other.
    unfinished: int = 0


@dataclass(frozen=True)
class Standing:
    """Of a role, or of a seat's number in a game without roles."""

    name: str
    won: Rate
    lost: Rate
    # The share of its matches that reached no result.
    unfinished: float = 0.0


def start(payload: Payload, *, background: bool = False) -> Job:
    """The study's job. One that a visitor waits for leaves the background queue."""
    job = defer(kind=STUDY, payload=payload)
    wake([job], background=background)
    return job


def _payload(study: str, slug: str, count: int, **more: Any) -> Payload:
    game = get_game(slug)
    # A new ruling value alters no outcome, so it may arrive without a new version.
    rulings = [f"{name}={value}" for name, value in other_rulings(game, {})]
    rules = {"game": slug, "rules_version": game.version, "rulings": rulings}
    rules["method"] = METHOD_VERSION
    return {"study": study, "count": count, **rules, **more}


def scan_payload(match: Match) -> Payload:
    return _payload("scan", match.game, SCAN_COMPLETIONS, revision=match.current_id)


def impact_payload(slug: str) -> Payload:
    return _payload("impact", slug, IMPACT_RUNS)


def balance_payload(slug: str, strategy: str | None = None) -> Payload:
    strategy = strategy or get_game(slug).default_strategy
    return _payload("balance", slug, BALANCE_RUNS, strategy=strategy)


def has_turning_points(record: Record) -> bool:
    """Whether players made enough moves before the first thing that is not on record."""
    known = takewhile(lambda line: not is_free(line), record.lines)
    chosen = sum(isinstance(line, MoveLine) and line.actor.value != DEALER for line in known)
    return chosen >= FEWEST_MOVES and not record.has_open_setup


def turning_payload(timeline: Timeline, revision: Revision | None) -> Payload | None:
    """Only for positions that rest on nothing filled in. None if those are too few to draw."""
    known = timeline.known_steps
    if not has_turning_points(timeline.record):
        return None
    points = min(known, MOST_POINTS)
    steps = [round(number * (known - 1) / (points - 1)) for number in range(points)]
    more = {"revision": revision and revision.pk, "steps": steps, "runs": TURNING_RUNS}
    return _payload("turning", timeline.game.slug, points, **more)


def scanned_matches(guard: SpoilerGuard) -> list[Match]:
    matches = guard.filter(Match.objects.filter(current__isnull=False, game__in=game_slugs()))
    return list(matches.select_related("episode", "current").order_by("episode__position", "order"))


def scans(guard: SpoilerGuard, *, start_missing: bool = False) -> list[Scan]:
    matches = {fingerprint(STUDY, scan_payload(m)): m for m in scanned_matches(guard)}
    jobs = {job.fingerprint: job for job in Job.objects.filter(fingerprint__in=matches)}
    if start_missing:
        for key, match in matches.items():
            if key not in jobs or jobs[key].status == Status.CANCELLED:
                jobs[key] = defer(kind=STUDY, payload=scan_payload(match))
        wake(jobs.values(), background=True)
    return [_scan(match, jobs.get(key)) for key, match in matches.items()]


def _scan(match: Match, job: Job | None) -> Scan:
    if job is None or job.status != Status.DONE:
        failed = job is not None and job.status == Status.FAILED
        return Scan(match, not failed, [], 0, failed)
    cells = [
        Cell(ruling, _effect(row), bool(row["winners"]), bool(row["losers"]))
        for ruling, row in sorted(job.result.items())
        if row["tried"]
    ]
    return Scan(match, False, cells, max((row["tried"] for row in job.result.values()), default=0))


def _effect(row: dict[str, int]) -> str:
    if not row["either"]:
        return "unfinished" if row["unfinished"] else "none" if row["arose"] else "never"
    return "all" if row["either"] == row["tried"] else "some"


def _result(payload: Payload) -> dict[str, dict[str, int]] | None:
    job = find(kind=STUDY, payload=payload)
    return job.result if job and job.status == Status.DONE else None


def impact(slug: str) -> list[Impact] | None:
    """Greatest first. None until it has been worked out."""
    if (counts := _result(impact_payload(slug))) is None:
        return None
    rows = []
    for name, value in other_rulings(get_game(slug), {}):
        row = counts[f"{name}={value}"]
        winners, losers = (Rate.of(row[key], IMPACT_RUNS) for key in ("winners", "losers"))
        rows.append(Impact(f"{name}={value}", row["arose"], winners, losers, row["unfinished"]))
    return sorted(rows, key=lambda row: -row.winners.hits - row.losers.hits)


def balance(slug: str, strategy: str | None = None) -> list[Standing] | None:
    """Seats in their order, and roles from the best. None until it has been worked out."""
    if (counts := _result(balance_payload(slug, strategy))) is None:
        return None
    duel = get_game(slug).is_duel
    rows = [_standing(name, row, duel) for name, row in sorted(counts.items())]
    return sorted(rows, key=lambda row: int(row.name) if row.name.isdigit() else -row.won.share)


def _standing(name: str, row: dict[str, int], duel: bool) -> Standing:
    started = row["played"] + row["unfinished"]
    won, lost = (Rate.of(row[key], started, matches=BALANCE_RUNS) for key in ("won", "lost"))
    won = won.sharing(row["shared"] / started, duel=duel)
    return Standing(name, won, lost, row["unfinished"] / started)
