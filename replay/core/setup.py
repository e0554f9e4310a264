"""What is fixed before the first move: the cast, the options and the rulings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from replay.core.kinds import Kind, Value
from replay.core.roster import Roster

if TYPE_CHECKING:
    from replay.core.game import Game
    from replay.core.state import State


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    kind: Kind
    default: Value
    # With `per=PLAYER` it is written `garnets.ann=30`.
    per: Kind | None = None
    # No source gives the default: it is our own playable choice.
    assumed: bool = False


@dataclass(frozen=True, slots=True)
class RulingPoint:
    """A point that the rules leave open. The first value is the default."""

    name: str
    values: tuple[str, ...]
    clause: str
    # The value for a table whose host the spoiler guard keeps from the clause, if play under the
    # default would give it away.
    unspoilt: str = ""


@dataclass(frozen=True, slots=True)
class Cast:
    """How many take part, as (fewest, usual, most), and the open teams of a sample match."""

    players: tuple[int, int, int] = (2, 2, 2)
    helpers: tuple[int, int, int] = (0, 0, 0)
    teams: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Variant:
    """Another way in which the show played a game, as the options that set it up."""

    name: str
    options: Mapping[str, Value]
    # How many onlookers it has, if not the usual number.
    helpers: int | None = None


@dataclass(frozen=True, slots=True)
class Setup:
    """`options` and `rulings` hold only what a record gives; the rest are the game's defaults."""

    game: "Game"
    roster: Roster
    options: Mapping[str, Value]
    rulings: Mapping[str, str]

    def __hash__(self) -> int:
        """So that a strategy can cache what follows from the set-up alone."""
        return hash((self.game, self.roster.players))

    def option(self, name: str, key: Value = None) -> Any:
        if key is not None and f"{name}.{key}" in self.options:
            return self.options[f"{name}.{key}"]
        return self.options.get(name, self.game.option_named[name].default)

    def ruling(self, name: str) -> str:
        return self.rulings[name] if name in self.rulings else self.game.default_rulings[name]

    def variant(self) -> str:
        """The name of the variant that an option names, or that is set up just so. Else empty."""
        for name, variant in self.game.variant_named.items():
            given = {option: self.options.get(option) for option in variant.options}
            has_its_cast = variant.helpers in (None, len(self.roster.helpers))
            if name in given.values() or (given == variant.options and has_its_cast):
                return name
        return ""

    def start(self) -> "State":
        """The opening position. Raises Malformed if the game cannot be set up this way."""
        return self.game.state(self)
