"""What search and solvers may ask of a game beyond its rules. Every part has a default."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Generic, TypeVar

from replay.core.facts import Condition
from replay.core.moves import Move
from replay.core.seating import Seating

if TYPE_CHECKING:
    from replay.core.state import State

__all__ = ["Guide"]

S = TypeVar("S", bound="State")


@dataclass(frozen=True, kw_only=True)
class Guide(Generic[S]):
    """Each function takes the position first. `State` has a method of the same name for most,
    which says what it gives and what the default is."""

    urge: Callable[[S, str], float] | None = None
    hint: Callable[[S, str, Random], Move] | None = None
    aim: Callable[[S, str, Random, Sequence[Condition]], Move] | None = None
    standing: Callable[[S, str], float] | None = None
    sensible_moves: Callable[[S, str], Iterable[Move]] | None = None
    # In a duel without secrets: legal moves among which a best one is certain to be, the likeliest
    # first. The solver tries no others, so a wrong list gives wrong proofs.
    sufficient_moves: Callable[[S, str], Iterable[Move]] | None = None
    evaluation: Callable[[S, str], float] | None = None
    # Another form of a hidden move, drawn evenly from all that what is public now still allows.
    # None if nothing of it is hidden any longer.
    redraw: Callable[[S, Move, Random], Move | None] | None = None
    # Every move so far, with all that this person cannot know drawn again at once. It is used only
    # if it looks the same from their seat.
    imagine: Callable[[S, str, Random], list[Move]] | None = None
    # Whether `aim` is given the checks of all later lines, not only those that end the gap.
    aims_ahead: bool = False
    # What must hold just before a recorded move, which has None for any unknown argument. The
    # search steers by these as by a check, but no proof or verdict rests on them.
    needs: Callable[[Move], Iterable[Condition]] | None = None
    # Facts that one stray move spoils, long before it shows. While one is wanted, a gap always
    # tries the aim first, and the search anneals without backtracking.
    fragile: tuple[str, ...] = ()
    # The slots that only remember the past. No later move, score or result depends on them.
    history: tuple[str, ...] = ()
    # How people and computers play it at a live table.
    seating: Seating[S] = field(default_factory=Seating)
