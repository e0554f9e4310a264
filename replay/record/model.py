"""A match record: what is known about one match, line by line."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Literal, NamedTuple, TypeAlias

from replay.core import Condition, FactRef, Game, Move, Roster, Setup, Value
from replay.record.original import Original

Origin: TypeAlias = Literal["simulated", "completed"]
Order: TypeAlias = Literal["known", "unknown", "filled"]


class Part(NamedTuple):
    """An actor, an argument or an option's value: one of `choices`, or anything if None."""

    choices: tuple[Value, ...] | None
    filled: bool = False

    @property
    def is_open(self) -> bool:
        return self.choices is None or len(self.choices) > 1

    @property
    def value(self) -> Value:
        """The one value of a part that is not open."""
        return self.choices[0] if self.choices else None

    def fits(self, value: Value) -> bool:
        return self.choices is None or value in self.choices or self.choices == (None,)


UNKNOWN = Part(None)
IMPLIED = Part((None,))


class Citation(NamedTuple):
    key: str
    time: str | None = None

    def __str__(self) -> str:
        return f"{self.key}:{self.time}" if self.time else self.key

    @property
    def seconds(self) -> int | None:
        if self.time is None:
            return None
        return reduce(lambda total, part: total * 60 + int(part), self.time.split(":"), 0)


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    number: int = field(default=0, compare=False)
    citations: tuple[Citation, ...] = ()
    deduced: bool = False
    filled: bool = False
    comment: str = ""

    @property
    def evidence(self) -> Literal["reported", "deduced", "filled"]:
        return "filled" if self.filled else "deduced" if self.deduced else "reported"


@dataclass(frozen=True, slots=True)
class MoveLine(Line):
    actor: Part
    verb: str
    args: tuple[Part, ...]

    @classmethod
    def of(cls, move: Move, *, filled: bool = False) -> "MoveLine":
        args = tuple(Part((arg,)) for arg in move.args)
        return cls(Part((move.actor,)), move.verb, args, filled=filled)

    @property
    def is_open(self) -> bool:
        # Asked of every line at each stage of a replay, and a loop is quicker than a generator.
        for choices, _ in (self.actor, *self.args):  # noqa: SIM110
            if choices is None or len(choices) > 1:
                return True
        return False

    @property
    def has_filled(self) -> bool:
        """Whether the engine chose the move, or any part of it."""
        return self.filled or any(part.filled for part in (self.actor, *self.args))

    @property
    def move(self) -> Move:
        """The one move of a line that is not open. Implied arguments are None."""
        return Move(str(self.actor.value), self.verb, tuple([part.value for part in self.args]))

    def fits(self, move: Move) -> bool:
        return (
            move.verb == self.verb
            and self.actor.fits(move.actor)
            and all(map(Part.fits, self.args, move.args))
        )


@dataclass(frozen=True, slots=True)
class Gap(Line):
    keep: tuple[FactRef, ...] = ()
    most: int | None = None


@dataclass(frozen=True, slots=True)
class Check(Line):
    conditions: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class Note(Line):
    """A comment on a line of its own."""


@dataclass(frozen=True, slots=True)
class Record:
    game: Game
    roster: Roster
    lines: tuple[Line, ...] = ()
    options: Mapping[str, Part] = field(default_factory=dict)
    rulings: Mapping[str, str] = field(default_factory=dict)
    sources: Mapping[str, str] = field(default_factory=dict)
    order: Order = "known"
    origin: Origin | None = None
    # Titles and column headings that the reader passed over, by line number.
    skipped: tuple[int, ...] = field(default=(), compare=False)
    original: Original = field(default=Original(), compare=False, repr=False)

    @classmethod
    def of(cls, setup: Setup, lines: tuple[Line, ...], origin: Origin | None = None) -> "Record":
        options = {name: Part((value,)) for name, value in setup.options.items()}
        return cls(setup.game, setup.roster, lines, options, setup.rulings, origin=origin)

    def before(self, number: int) -> "Record":
        """The record up to, and without, the line with this number."""
        return replace(self, lines=tuple(line for line in self.lines if line.number < number))

    @property
    def has_open_setup(self) -> bool:
        return self.order == "unknown" or any(part.is_open for part in self.options.values())

    @property
    def has_unknowns(self) -> bool:
        return self.has_open_setup or any(map(is_free, self.lines))

    @property
    def has_filled(self) -> bool:
        parts = list(self.options.values())
        for line in self.lines:
            if isinstance(line, MoveLine):
                parts += (line.actor, *line.args)
        return (
            self.origin == "completed"
            or self.order == "filled"
            or any(line.filled for line in self.lines)
            or any(part.filled for part in parts)
        )


def is_free(line: Line) -> bool:
    """Whether a completion has anything to choose at this line."""
    return isinstance(line, Gap) or (isinstance(line, MoveLine) and line.is_open)
