"""A few details of a position that can be followed through moves that nobody recorded."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from replay.core.moves import Move
from replay.core.setup import Setup

if TYPE_CHECKING:
    from replay.core.state import State

__all__ = ["Trace"]

S = TypeVar("S", bound="State")
V = TypeVar("V", bound=Hashable)


class Trace(Generic[S, V]):
    """What a game declares so that a what-if can be proved, under the rulings of one set-up.

    Its value is a small summary of a position, such as who holds one card. A declaration may be
    vague, and then proves less. It must never be wrong, since a proof is only as sound as it is.
    No method is asked about a move once the match is over.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.players = setup.roster.players

    def read(self, state: S) -> V:
        raise NotImplementedError

    def facts(self, value: V) -> Mapping[str, Any]:
        """The game's facts that this value settles, by their full names. `over` is always one."""
        raise NotImplementedError

    def after(self, value: V, move: Move) -> Iterable[V]:
        """Every value that the move can lead to, if it is legal. None at all if it cannot be.

        An argument is None, for any, if it has too many values to list or `moves` left it so.
        """
        raise NotImplementedError

    def moves(self, value: V) -> Iterable[Move]:
        """Every regular move that can change this value, or that `consults` a ruling."""
        raise NotImplementedError

    def consults(self, value: V, move: Move) -> Collection[str]:
        """The ruling points on which the move's legality, the next value or later play can hang.

        One that only judges the finished match need not be named: `facts` applies it.
        """
        return self.setup.game.ruling_named

    def allows(self, value: V, move: Move) -> bool:
        """Whether the move is sure to be legal. An argument of None asks if some value is."""
        return False
