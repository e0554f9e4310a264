"""What the later lines of a record demand of the moves at an earlier one."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from replay.core import Condition, Move, State, Trend, Value
from replay.record import Check, Gap, Line, MoveLine, Note
from replay.record.model import is_free

# Enough to steer by; a record with thousands of checks would otherwise cost their square.
MOST_GUARDS = 120
PLAIN = frozenset((int, bool, str, tuple, type(None)))


class TrendGuard:
    """A later condition that a move could put out of reach for good.

    It is asked after almost every move of a search, so it remembers its answer for each value.
    """

    __slots__ = ("_answers", "_keys", "_read", "condition", "line")

    def __init__(self, condition: Condition, line: int) -> None:
        self.condition = condition
        self.line = line
        self._read, self._keys = condition.ref.fact.read, condition.ref.keys
        self._answers: dict[Value, bool] = {}

    def is_broken(self, state: State) -> bool:
        value = self._read(state, *self._keys)
        if type(value) not in PLAIN:
            value = self.condition.ref.fact.kind.canonical(value)
        answer = self._answers.get(value)
        if answer is None:
            answer = self._answers[value] = self.condition.ruled_out(state)
        return answer


def any_broken(guards: Iterable[TrendGuard], state: State) -> TrendGuard | None:
    for guard in guards:
        if guard.is_broken(state):
            return guard
    return None


@dataclass(frozen=True, slots=True)
class Outlook:
    guards: tuple[TrendGuard, ...]
    # The conditions that are checked straight after this line, before any other move.
    due: tuple[Condition, ...]
    # The conditions of all later checks, nearest first.
    later: tuple[Condition, ...]
    # The next recorded move, unless another gap comes first.
    next_move: MoveLine | None
    # Whether any later line is a move, so that the match must not end here.
    moves_follow: bool
    # Whether nothing but checks follows.
    is_last: bool


def outlooks(
    lines: Sequence[Line], needs: Callable[[Move], Iterable[Condition]] | None = None
) -> dict[int, Outlook]:
    """By the index of each line at which a completion has a choice. What a recorded move
    `needs` counts as a check just before it."""
    found = {}
    # Built from the last line up, so the nearest come first and the farthest fall off.
    guards: deque[TrendGuard] = deque(maxlen=MOST_GUARDS)
    due: deque[Condition] = deque(maxlen=MOST_GUARDS)
    later: deque[Condition] = deque(maxlen=MOST_GUARDS)
    ahead: tuple[tuple[TrendGuard, ...], tuple[Condition, ...]] | None = None
    next_move, moves_follow, is_last = None, False, True
    for index in reversed(range(len(lines))):
        line = lines[index]
        if is_free(line):
            ahead = ahead or (tuple(guards), tuple(later))
            found[index] = Outlook(ahead[0], tuple(due), ahead[1], next_move, moves_follow, is_last)
        asked: tuple[Condition, ...] = ()
        if isinstance(line, Check):
            asked = line.conditions
        elif isinstance(line, MoveLine):
            due.clear()
            next_move, moves_follow, is_last = line, True, False
            if needs and not line.actor.is_open:
                args = tuple([None if part.is_open else part.value for part in line.args])
                asked = tuple(needs(Move(str(line.actor.value), line.verb, args)))
        elif isinstance(line, Gap):
            due.clear()
            next_move, is_last = None, False
        if nearest := asked[:MOST_GUARDS][::-1]:
            due.extendleft(nearest)
            later.extendleft(nearest)
            trending = (c for c in nearest if c.ref.fact.trend is not Trend.FREE)
            guards.extendleft(TrendGuard(c, line.number) for c in trending)
            ahead = None
    return found


def idle_gaps(lines: Sequence[Line]) -> set[int]:
    """The indexes of gaps that need no moves, since one just like them comes next."""
    idle, gap_follows = set(), False
    for index in reversed(range(len(lines))):
        line = lines[index]
        if isinstance(line, Gap) and not line.keep and line.most is None:
            if gap_follows:
                idle.add(index)
            gap_follows = True
        elif not isinstance(line, Note):
            gap_follows = False
    return idle


def size_of(line: Line) -> int:
    """Roughly how many things are looked at to hold one position against the line."""
    if isinstance(line, Check):
        return sum(_items(condition.values) for condition in line.conditions) or 1
    if isinstance(line, MoveLine):
        return 1 + sum(_items(part.choices or ()) for part in line.args) // 8
    return 1 + len(line.keep) if isinstance(line, Gap) else 1


def _items(values: Sequence[Value]) -> int:
    return sum(1 + len(value) // 4 if isinstance(value, tuple) else 1 for value in values)
