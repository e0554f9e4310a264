"""A completion as steps that a person can follow."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from replay.analysis.search.completion import Completion
from replay.core import Event, Move, State
from replay.record import Check, Line, MoveLine, Note, Record


@dataclass(slots=True)
class Step:
    """Step 0 is the opening position, and has no line."""

    number: int
    state: State
    # With a `*` on every filled part; its number is its line, or its gap's, in the record.
    line: MoveLine | None = None
    events: list[Event] = field(default_factory=list)
    # The checks and notes that stand between this move and the next.
    after: list[Line] = field(default_factory=list)

    @property
    def move(self) -> Move | None:
        return self.line.move if self.line else None

    @property
    def partly_filled(self) -> bool:
        """A source reports the move, but the engine chose its actor or an argument."""
        line = self.line
        return bool(line and not line.filled and any(p.filled for p in (line.actor, *line.args)))


def steps(record: Record, completion: Completion) -> Iterator[Step]:
    step = Step(0, completion.setup.start())
    for line in completion.lines(record):
        if isinstance(line, MoveLine):
            yield step
            state = step.state.clone()
            step = Step(step.number + 1, state, line, state.narrate(line.move))
        elif isinstance(line, Check | Note):
            step.after.append(line)
    yield step
