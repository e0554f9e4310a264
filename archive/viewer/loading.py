"""Timelines of stored checks, samples and texts, kept for the next reader."""

from datetime import datetime
from functools import cache
from typing import Any

from archive.models import Completion, Report
from archive.viewer.caches import TIMELINES, kept_in
from archive.viewer.stakes import stakes_of
from archive.viewer.timeline import Timeline
from replay.analysis.play import sample_setup, simulate
from replay.analysis.search.completion import Completion as Played
from replay.analysis.verify import verify
from replay.core import Setup
from replay.core.registry import get_game
from replay.language.narration import Stakes
from replay.record import MoveLine, read_text

SAMPLE_SEEDS = range(6)
SAMPLE_LENGTHS = (18, 120)


def timeline_of(report: Report) -> Timeline | None:
    """The match as the check played it. None if no part of it could be played."""
    return _stored(report.pk, report.created)


@kept_in(TIMELINES)
def _stored(report: int, created: datetime) -> Timeline | None:
    """`created` is in the key because a restored database may use an id again."""
    return load_timeline(report)


def load_timeline(report: int) -> Timeline | None:
    """Uncached, for a pass over every match, which would only push out those being watched."""
    rows = Completion.objects.select_related("report__revision__match")
    first = rows.filter(report=report, number=0).first()
    if first is None:
        return None
    revision = first.report.revision
    record = read_text(revision.text)
    return Timeline(record, Played.from_json(record, first.data), stakes=stakes_of(revision.match))


@kept_in(TIMELINES)
def pasted_timeline(text: str, completion: dict[str, Any], from_table: bool = False) -> Timeline:
    """A fan's own record, with the completion that its check stored."""
    record = read_text(text)
    return Timeline(
        record, Played.from_json(record, completion), pasted=True, from_table=from_table
    )


@kept_in(TIMELINES)
def timeline_from_text(
    text: str, changed_at: int | None = None, stakes: Stakes | None = None
) -> Timeline | None:
    """For a record with nothing left to search for, such as one side of a what-if."""
    record = read_text(text)
    played = verify(record).completion
    return Timeline(record, played, changed_at=changed_at, stakes=stakes) if played else None


@cache
def sample_timeline(slug: str) -> Timeline:
    """The best show among a few simulated matches."""
    setup = sample_setup(get_game(slug))
    # Careful players may always draw, and then chance makes the better show.
    for strategy in (None, "random"):
        best = min((_simulated(setup, seed, strategy) for seed in SAMPLE_SEEDS), key=_dullness)
        if best.steps[-1].state.losers:
            break
    return best


def _simulated(setup: Setup, seed: int, strategy: str | None) -> Timeline:
    record = simulate(setup, seed, strategy)
    moves = ((line.move,) if isinstance(line, MoveLine) else () for line in record.lines)
    return Timeline(record, Played(setup, tuple(moves)))


def _dullness(timeline: Timeline) -> tuple[bool, int, float]:
    """A good show has a loser, a watchable length, and scores that keep changing."""
    states, length = [step.state for step in timeline.steps], timeline.last
    scores = {tuple(map(state.score, state.players)) for state in states}
    shortest, longest = SAMPLE_LENGTHS
    return not states[-1].losers, max(shortest - length, length - longest, 0), length / len(scores)
