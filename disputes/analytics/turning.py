"""Each player's odds along a replay, as lines with their bands."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from archive.viewer.story import names_for
from archive.viewer.timeline import Timeline
from disputes.analytics.rates import Rate
from jobs.models import Job
from replay.language.phrases import is_duel

MOST_SWINGS = 3


@dataclass(frozen=True)
class Curve:
    name: str
    points: list[tuple[int, Rate]]

    @property
    def values(self) -> list[tuple[int, Rate]]:
        return [(step, rate.ties_halved) for step, rate in self.points]

    @property
    def line(self) -> str:
        return " ".join(f"{step},{1 - rate.share:.3f}" for step, rate in self.values)

    @property
    def outright_line(self) -> str:
        """Empty if no win is shared, since it would lie on the other."""
        if not any(rate.shared for _, rate in self.points):
            return ""
        return " ".join(f"{step},{1 - rate.outright:.3f}" for step, rate in self.points)

    @property
    def band(self) -> str:
        top = [f"{step},{1 - rate.high:.3f}" for step, rate in self.values]
        return " ".join(top + [f"{step},{1 - rate.low:.3f}" for step, rate in self.values[::-1]])


class Swing(NamedTuple):
    name: str
    first: int
    last: int
    before: Rate
    after: Rate


def curves(timeline: Timeline, job: Job) -> list[Curve]:
    names, steps, runs = names_for(timeline.record), job.payload["steps"], job.payload["runs"]

    def rate(step: int, player: str) -> Rate:
        wins, shared = (job.result[key][player] for key in (str(step), f"{step} shared"))
        exact = Rate(0, 0, wins / runs, wins / runs, wins / runs)
        whole = exact if timeline.steps[step].state.over else Rate.of(wins, runs)
        return whole.sharing(shared / runs, duel=is_duel(timeline.roster))

    return [
        Curve(names[player], [(step, rate(step, player)) for step in steps])
        for player in timeline.roster.players
    ]


def unfinished(job: Job) -> dict[int, float]:
    """By step, the share of its playouts that were cut off."""
    steps, runs = job.payload["steps"], job.payload["runs"]
    return {step: job.result[f"{step} unfinished"]["matches"] / runs for step in steps}


def swings(drawn: list[Curve]) -> list[Swing]:
    """The greatest rises, one to a stretch, of those too large for the intervals to overlap."""
    rises = [
        Swing(curve.name, first + 1, last, before, after)
        for curve in drawn
        for (first, before), (last, after) in pairwise(curve.values)
        if after.low > before.high
    ]
    greatest: dict[int, Swing] = {}
    for swing in sorted(rises, key=lambda swing: swing.before.share - swing.after.share):
        greatest.setdefault(swing.last, swing)
    return sorted(list(greatest.values())[:MOST_SWINGS], key=lambda swing: swing.last)
