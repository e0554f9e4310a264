"""Finds the moves in a gap that a check reports in all but their time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from archive.viewer.steps import StepList
from replay.core import Condition, Setup, Trend, Value
from replay.core.game import RESULT_FACTS
from replay.core.kinds import ListOf
from replay.record import Check

Words = frozenset[tuple[Value, int]]


class Vouched(NamedTuple):
    check: Check
    condition: Condition
    # The check's other candidates make these a guess, as in `killer.ann=bo|cy`.
    guessed: tuple[Value, ...]


def vouched_steps(setup: Setup, steps: StepList) -> dict[int, Vouched]:
    """A move is vouched for when it makes a later check true for good, and the check names its
    actor and all its arguments: `killer.ann=bo` reports `bo attack ann`."""
    waiting: dict[Words, dict[Condition, tuple[int, Vouched]]] = defaultdict(dict)
    for number, lines in steps.after.items():
        for check in (line for line in lines if isinstance(line, Check) and not line.filled):
            for condition in filter(_says_what_was_done, check.conditions):
                # A number among the keys is a round: the time, and no part of the move.
                keys = [key for key in condition.ref.keys if not isinstance(key, int)]
                for value in condition.values:
                    guessed = tuple(_items([value])) if len(condition.values) > 1 else ()
                    entry = number, Vouched(check, condition, guessed)
                    waiting[_words([*keys, value])].setdefault(condition, entry)
    found: dict[int, Vouched] = {}
    state = setup.start()
    filled = [number for number, line in enumerate(steps.lines) if line and line.filled]
    for number, move in enumerate(steps.moves[: filled[-1]] if waiting and filled else (), 1):
        line = steps.lines[number]
        in_gap = line and line.filled and move.args
        named = waiting.get(_words([move.actor, *move.args]), {}) if in_gap else {}
        unmet = [c for c, (last, _) in named.items() if number <= last and not c.holds(state)]
        state.apply(move)
        if met := next((condition for condition in unmet if condition.holds(state)), None):
            found[number] = named.pop(met)[1]
    return found


def _says_what_was_done(condition: Condition) -> bool:
    """A count or a result can be reached by many moves, and so reports none of them."""
    fact, op = condition.ref.fact, condition.op
    if fact in RESULT_FACTS:
        return False
    if isinstance(fact.kind, ListOf):
        return fact.trend in (Trend.ONCE, Trend.RISING) and op in ("=", ">=")
    return fact.trend is Trend.ONCE and op == "="


def _words(values: Iterable[Value]) -> Words:
    return frozenset(Counter(_items(values)).items())


def _items(values: Iterable[Value]) -> Iterator[Value]:
    for value in values:
        yield from value if isinstance(value, tuple) else (value,)
