"""A match's steps, played again from the nearest kept position whenever they are wanted."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, islice
from typing import Any, overload

from replay.analysis.assumed import FirstUses
from replay.analysis.search.completion import Completion
from replay.analysis.steps import Step
from replay.core import Move, State
from replay.record import Check, Line, MoveLine, Note, Record
from replay.record.model import IMPLIED, is_free

# A position can hold the whole history, so keeping one for each step takes quadratic memory.
MOST_POSITIONS = 32
LEAST_SPACING = 8


class StepList(Sequence[Step]):
    """`lines`, `rounds` and `after` are by step number, and cost no play."""

    def __init__(self, record: Record, completion: Completion) -> None:
        self.lines: list[MoveLine | None] = [None]
        after: dict[int, list[Line]] = defaultdict(list)
        for line in _played_lines(record, completion):
            if isinstance(line, MoveLine):
                self.lines.append(line)
            elif isinstance(line, Check | Note):
                after[len(self.lines) - 1].append(line)
        self.after = dict(after)
        # Equal moves and audiences share one object, which spares memory and the time to weigh it.
        same: dict[Any, Any] = {}
        self.moves: list[Move] = [same.setdefault(move, move) for move in completion.all_moves()]
        self._spacing = max(LEAST_SPACING, len(self.lines) // MOST_POSITIONS + 1)
        uses = FirstUses(completion.setup)
        state = uses.setup.start()
        uses.note(0)
        self._positions = [state.clone()]
        self.rounds = [state.round]
        # The steps that not everyone is told of, with those who are.
        self._insiders: dict[int, tuple[str, ...]] = {}
        # For each step with secret events, who is told of each.
        self._secrets: dict[int, tuple[tuple[str, ...], ...]] = {}
        for number, move in enumerate(self.moves, 1):
            audiences = [event.audience for event in state.narrate(move)]
            uses.note(number)
            if secrets := tuple([told for told in audiences if told is not None]):
                self._secrets[number] = same.setdefault(secrets, secrets)
            if None not in audiences:
                insiders = tuple({person for told in secrets for person in told})
                self._insiders[number] = same.setdefault(insiders, insiders)
            self.rounds.append(state.round)
            if number % self._spacing == 0:
                self._positions.append(state.clone())
        # The step at which play first reads each assumed option. Later replays go unwatched.
        self.first_uses = uses.found
        for position in self._positions:
            position.setup = completion.setup

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[Step]:
        return self.at(range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        numbers = range(len(self))
        if isinstance(index, slice):
            return list(self.at(numbers[index]))
        return next(self.at([numbers[index]]))

    def at(self, numbers: Iterable[int]) -> Iterator[Step]:
        """In rising order, these cost one pass at most."""
        state, played = self._positions[0].clone(), 0
        for number in numbers:
            kept = max(number - 1, 0) // self._spacing
            if not kept * self._spacing <= played < number:
                state, played = self._positions[kept].clone(), kept * self._spacing
            for move in self.moves[played : max(number - 1, 0)]:
                state.apply(move)
            events = state.narrate(self.moves[number - 1]) if number else []
            played = number
            after = self.after.get(number, [])
            yield Step(number, state.clone(), self.lines[number], events, after)

    def positions(self, numbers: Iterable[int]) -> Iterator[State]:
        """In rising order, without what happened. Each is good only until the next is taken."""
        state, played = self._positions[0].clone(), 0
        for number in numbers:
            if (kept := number // self._spacing) * self._spacing > played:
                state, played = self._positions[kept].clone(), kept * self._spacing
            for move in self.moves[played:number]:
                state.apply(move)
            played = number
            yield state

    def secrets_told(self, number: int, viewer: str) -> tuple[bool, ...]:
        """For each secret event of a step, whether someone is told of it."""
        return tuple([viewer in audience for audience in self._secrets.get(number, ())])

    def told_to(self, viewer: str | None) -> Sequence[int]:
        """The steps that someone knows to have happened, the opening included."""
        if viewer is None or not self._insiders:
            return range(len(self))
        return [n for n in range(len(self)) if viewer in self._insiders.get(n, (viewer,))]


def _played_lines(record: Record, completion: Completion) -> Iterator[Line]:
    """As `completion.lines`, without copying the lines that leave nothing to settle."""
    unsettled = [
        is_free(line) or (isinstance(line, MoveLine) and IMPLIED in line.args)
        for line in record.lines
    ]
    rest = replace(completion, moves=tuple(compress(completion.moves, unsettled)))
    settled = rest.lines(replace(record, lines=tuple(compress(record.lines, unsettled))))
    for line, moves, is_unsettled in zip(record.lines, completion.moves, unsettled, strict=False):
        yield from islice(settled, len(moves)) if is_unsettled else (line,)
