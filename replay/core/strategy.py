"""Strategies choose a player's move from what that player can see."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any, TypeAlias, TypeVar

from replay.core.moves import Move
from replay.core.state import Event, State

T = TypeVar("T")


class Seat:
    """All that a strategy is given."""

    # Not `cached_property`, whose lock costs as much as a simple strategy's whole move.
    _view: dict[str, Any] | None = None
    _events: list[Event] | None = None

    def __init__(self, state: State, player: str) -> None:
        self._state = state
        self.player = player
        self.setup = state.setup

    @property
    def view(self) -> dict[str, Any]:
        if self._view is None:
            self._view = self._state.view(self.player)
        return self._view

    def see(self, part: Callable[[Any, str], T]) -> T:
        """Just a part of the view, by a function of the game's `view` module."""
        return part(self._state, self.player)

    @property
    def events(self) -> list[Event]:
        """Everything that this player has been told, in order."""
        if self._events is None:
            self._events = self._state.events_told(self.player)
        return self._events

    def moves(self) -> Iterator[Move]:
        return self._state.legal_moves(self.player)

    def choices(self) -> Iterable[Any]:
        """The legal moves as the kit's `Choice`s, for picking among many without listing them."""
        return self._state.choices(self.player)

    def random_move(self, rng: Random) -> Move:
        return self._state.random_move(self.player, rng)


# None means "not now", for a game in which someone else can move instead.
Strategy: TypeAlias = Callable[[Seat, Random], Move | None]


def play_randomly(seat: Seat, rng: Random) -> Move:
    return seat.random_move(rng)
