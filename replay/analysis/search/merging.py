"""Says when two positions may count as one, in a search that will read certain facts.

`State.position_key` leaves out history, which a fact may read. So each fact is also read from
a copy that has no history. A fact that misses it is remembered, and the search starts again:
until such a fact is settled for good, only positions with the same past are merged.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from replay.core import Condition, Game, State, Trend
from replay.core.game import RESULT_FACTS

__all__ = ["Merger", "holds_for_good", "is_count"]

T = TypeVar("T")
# A guide promises that these do not depend on history.
_PLAIN_FACTS = frozenset(("score", *(fact.name for fact in RESULT_FACTS)))


class _MergedTooSoon(Exception):
    """A fact has turned out to read history."""


def holds_for_good(condition: Condition, state: State) -> bool:
    """Whether a condition holds, and by its fact's trend always will."""
    trend = condition.ref.fact.trend
    if trend is Trend.FREE:
        return False
    value = condition.ref.read(state)
    if value is None or not condition.accepts(value):
        return False
    if trend is Trend.ONCE:
        return bool(value != ())
    rises = trend is Trend.RISING
    return value is rises or condition.op.startswith(">" if rises else "<")


def is_count(slot: object) -> bool:
    """Whether a slot holds a number, or a number for each of several things."""
    values = slot.values() if isinstance(slot, dict) else (slot,)
    return all(isinstance(value, int) for value in values)


class Merger:
    def __init__(self, game: Game, goal: Sequence[Condition] = ()) -> None:
        """Every method also takes the conditions to be read `before` the goal is."""
        self.history = game.guide.history
        self.goal = tuple(goal)
        # The names of the facts that have been seen to read history.
        self.remembering: set[str] = set()

    def run(self, search: Callable[[], T]) -> T:
        """The search must forget what it merged each time that it is called."""
        while True:
            try:
                return search()
            except _MergedTooSoon:
                continue

    def watch(self, state: State, before: Iterable[Condition] = ()) -> None:
        """To be called on every position from which the search reads one of these facts."""
        bare, known = None, len(self.remembering)
        for condition in (*before, *self.goal) if self.history else ():
            fact = condition.ref.fact
            if fact.name not in _PLAIN_FACTS and fact.name not in self.remembering:
                bare = bare or self._with_history_deleted(state)
                try:
                    condition.ref.read(bare)
                except AttributeError:
                    self.remembering.add(fact.name)
        if len(self.remembering) > known:
            raise _MergedTooSoon

    def key(self, state: State, before: Iterable[Condition] = ()) -> Any:
        clocks: list[Any] = []
        for condition in (*before, *self.goal) if self.remembering else ():
            if condition.ref.fact.name not in self.remembering:
                continue
            if holds_for_good(condition, state):
                clocks.append(None)
            elif condition.ref.fact.clock:
                # It ticks by the position, and at most by counts such as each player's turns.
                counts = (getattr(state, name) for name in self.history)
                clocks.append((condition.ref.read(state), repr(list(filter(is_count, counts)))))
            else:
                return id(state.setup), state.fingerprint()
        return id(state.setup), state.position_key(), tuple(clocks)

    def _with_history_deleted(self, state: State) -> State:
        bare = state.clone()
        for name in self.history:
            delattr(bare, name)
        return bare
