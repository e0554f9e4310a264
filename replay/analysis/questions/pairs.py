"""One completion, played as recorded and under a what-if's change."""

from dataclasses import replace
from itertools import chain
from random import Random
from typing import NamedTuple

from replay.analysis.questions.question import Asked
from replay.analysis.questions.rerun import Planned, Rerun, plan
from replay.analysis.search.completion import Completion
from replay.core import Setup, State
from replay.record import Record

__all__ = ["Pair", "opening_penalties", "play_pair", "play_rest", "start_rerun"]


class Pair(NamedTuple):
    """One completion as recorded, and under the change."""

    completion: Completion
    recorded: State
    changed: Rerun

    def part_at(self) -> int:
        """The first step at which their moves or positions differ; past the end if none does."""
        one, other = self.completion.setup.start(), self.changed.state.setup.start()
        step = 1
        for move, changed in zip(self.completion.all_moves(), self.changed.moves, strict=False):
            if move != changed:
                break
            one.apply(move)
            other.apply(changed)
            if one.fingerprint() != other.fingerprint():
                break
            step += 1
        return step

    def longest(self) -> int:
        return max(len(self.completion.all_moves()), len(self.changed.moves))


def play_pair(asked: Asked, record: Record, completion: Completion, index: int) -> Pair:
    """Raises Unanswerable if a supposed move is illegal. `proof` must take the same steps."""
    planned, recorded = plan(record, completion)
    rerun = start_rerun(asked, completion.setup, index)
    play_rest(asked, rerun, planned, recorded)
    return Pair(completion, recorded, rerun)


def start_rerun(asked: Asked, setup: Setup, index: int, state: State | None = None) -> Rerun:
    """Under the question's rulings, from the opening or from a position that it has reached."""
    rng = Random(f"{asked.question.seed}/whatif/{index}")
    rerun = Rerun(replace(setup, rulings=asked.rulings), asked.lineup, rng)
    if state:
        rerun.state = state
    else:
        rerun.suppose(asked.new_moves[: opening_penalties(asked)])
    return rerun


def opening_penalties(asked: Asked) -> int:
    """They lead the new moves. With no line given, they must come before the match is over."""
    return len(asked.question.last) if asked.question.line is None else 0


def play_rest(
    asked: Asked, rerun: Rerun, planned: list[list[Planned]], recorded: State, start: int = 0
) -> None:
    """`planned` has the moves of each line from number `start`, which is not past the point."""
    then, point = asked.question.then, asked.point + bool(asked.assumed) - start
    rerun.follow(list(chain.from_iterable(planned[:point])))
    rerun.suppose(asked.new_moves[opening_penalties(asked) :])
    rerun.move_was_changed = asked.changes_a_move
    if then == "follow":
        rerun.follow(list(chain.from_iterable(planned[point + asked.replaces_line :])))
    if then != "stop" and (recorded.over or then != "follow"):
        rerun.play_on()
