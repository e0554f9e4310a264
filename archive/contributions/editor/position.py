"""The position at the cursor. After an unknown there are several, and no one is the truth."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from replay.analysis.search.anneal import Annealer
from replay.analysis.search.completion import Completion
from replay.analysis.search.exact import Budget, OverBudget, sweep
from replay.core import State
from replay.record import Gap, Record

LISTING_BUDGET = 600
SAMPLE_BUDGET = 600
SAMPLES = 12
# Moves tried for one page, over all its samples.
MOST_WORK = 6_000
# Past either, one pass over a record with unknowns can cost more than that.
MOST_LINES = 2_000
MOST_GAPS = 50


@dataclass(frozen=True)
class Position:
    """The board shows the first state. With none, no way to the cursor was found."""

    states: list[State]
    supposed: bool

    @property
    def over(self) -> bool:
        return bool(self.states) and all(state.over for state in self.states)


def position_after(start: Record, whole: Completion | None) -> Position:
    """`start` is the record down to the cursor, and `whole` a completion of all of it."""
    known = None
    # The whole record's completion also fits what is known of later moves.
    if whole and len(whole.moves) >= len(start.lines):
        known = Completion(whole.setup, whole.moves[: len(start.lines)])
    if not start.has_unknowns:
        return Position([known.final_state()] if known else _listed(start), supposed=False)
    states = [known.final_state()] if known else []
    gaps = sum(isinstance(line, Gap) for line in start.lines)
    if len(start.lines) <= MOST_LINES and gaps <= MOST_GAPS:
        try:
            states += _listed(start)
        except OverBudget:
            states += _Sampler(start).states(known)
    return Position(states, supposed=True)


def _listed(start: Record) -> list[State]:
    """A few of all the positions that fit, with one for each choice of who moves next."""
    found = sweep(start, Budget(LISTING_BUDGET if start.has_unknowns else len(start.lines) + 1))
    states = [] if found.problem else [path.state for path in found.paths]
    Random(0).shuffle(states)
    turns = {_movers(state): state for state in states}
    others = [state for state in states if turns[_movers(state)] is not state]
    return [*turns.values(), *others[: max(0, SAMPLES - len(turns))]]


class _Sampler:
    """Searches for positions where there are too many to list."""

    def __init__(self, start: Record) -> None:
        self.start = start
        self.left = MOST_WORK

    def states(self, known: Completion | None) -> Iterator[State]:
        first = known or self._search(0, MOST_WORK // 2)
        if first is None:
            return
        state = first.final_state()
        if not known:
            yield state
        if self.start.order == "unknown":
            yield from self._other_turns(first, state)
        for seed in range(1, SAMPLES):
            if found := self._search(seed, SAMPLE_BUDGET):
                yield found.final_state()

    def _other_turns(self, first: Completion, state: State) -> Iterator[State]:
        """Tries each player in the mover's seat. One whom the record seats elsewhere fails."""
        movers = [mover for mover in _movers(state) if mover in state.players]
        for player in state.players if movers else ():
            near = None if player in movers else first.reseated(movers[0], player)
            if near and (found := self._search(0, SAMPLE_BUDGET // 2, near)):
                yield found.final_state()

    def _search(self, seed: int, budget: int, near: Completion | None = None) -> Completion | None:
        if self.left <= 0:
            return None
        annealer = Annealer(self.start, Random(seed), must_finish=False)
        found = annealer.search(budget, near)
        self.left -= annealer.work
        return found


def _movers(state: State) -> tuple[str, ...]:
    return () if state.over else state.movers()
