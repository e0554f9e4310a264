"""A match as steps, each with what vouches for it."""

from math import inf
from typing import Literal, TypeAlias

from replay.analysis.completion import Completion
from replay.analysis.steps import steps
from replay.core.narration import Stakes
from replay.record import Check, Line, Record
from replay.record.model import is_free

Mark: TypeAlias = Literal["start", "reported", "deduced", "filled", "simulated", "changed", "typed"]
ON_RECORD = ("reported", "deduced", "typed")


class Timeline:
    """Never changes, and is the key under which its boards and words are cached: keep it.

    In a what-if, `changed_at` is the first step that departs from the record. A `pasted` record
    is a fan's own, so no source vouches for its lines.
    """

    def __init__(
        self,
        record: Record,
        completion: Completion,
        *,
        changed_at: int | None = None,
        pasted: bool = False,
        stakes: Stakes | None = None,
    ) -> None:
        self.record = record
        self.game = record.game
        self.roster = completion.setup.roster
        self.changed_at = changed_at
        self.pasted = pasted
        self.stakes: Stakes = stakes or ("plain" if len(self.roster.players) == 2 else "danger")
        self.simulated = record.origin == "simulated"
        self.steps = list(steps(record, completion))
        self.last = len(self.steps) - 1
        self.marks = [self._mark(step.number) for step in self.steps]
        self.filled_setup = record.order != "known" or any(
            part.is_open or part.filled for part in record.options.values()
        )
        self.first_filled = 0 if self.filled_setup else self._first_filled()

    def _first_filled(self) -> int | None:
        """Filling a gap with no move at all is a choice of the program's too."""
        free = next((line.number for line in self.record.lines if is_free(line)), inf)
        for step in self.steps:
            if step.line and (step.line.filled or step.partly_filled or step.line.number >= free):
                return step.number
        return None

    @property
    def known_steps(self) -> int:
        """How many steps, the opening included, follow from the record alone."""
        return self.last + 1 if self.first_filled is None else self.first_filled

    def _mark(self, number: int) -> Mark:
        line = self.steps[number].line
        if line is None:
            return "start"
        if self.simulated:
            return "simulated"
        return "changed" if self.is_changed(number) else self.evidence(line)

    def evidence(self, line: Line) -> Mark:
        return "typed" if self.pasted and not line.filled else line.evidence

    def is_changed(self, number: int) -> bool:
        return self.changed_at is not None and number >= self.changed_at

    def rests_on_filling(self, number: int) -> bool:
        """Whether the position after this step depends on anything that the program chose."""
        return self.first_filled is not None and number >= self.first_filled

    @property
    def has_midway_facts(self) -> bool:
        return any(isinstance(line, Check) for step in self.steps[:-1] for line in step.after)

    def on_record(self) -> list[int]:
        return [number for number, mark in enumerate(self.marks) if mark in ON_RECORD]

    def step_at_line(self, line: int) -> int:
        """The first step of a line of the record. For a line with no move, the step before it."""
        before = 0
        for step in self.steps:
            if step.line and step.line.number >= line:
                return step.number if step.line.number == line else before
            before = step.number
        return before
