"""Strategies choose a player's move from what that player can see."""

from collections.abc import Callable, Iterator
from functools import cached_property
from random import Random
from typing import Any, TypeAlias

from replay.core.moves import Move
from replay.core.state import Event, State


class Seat:
    """All that a strategy is given."""

    def __init__(self, state: State, player: str) -> None:
        self._state = state
        self.player = player
        self.setup = state.setup

    @cached_property
    def view(self) -> dict[str, Any]:
        return self._state.view(self.player)

    @cached_property
    def events(self) -> list[Event]:
        """Everything that this player has been told, in order."""
        return self._state.events_told(self.player)

    def moves(self) -> Iterator[Move]:
        return self._state.legal_moves(self.player)

    def random_move(self, rng: Random) -> Move:
        return self._state.random_move(self.player, rng)


# None means "not now", for a game in which someone else can move instead.
Strategy: TypeAlias = Callable[[Seat, Random], Move | None]


def play_randomly(seat: Seat, rng: Random) -> Move:
    return seat.random_move(rng)
