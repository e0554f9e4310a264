"""Best play in any duel, on its real rules. Every value is a chance to win, a tie counting half.

`expectiminimax` solves a duel without secrets, and `sequence_form` one with them. Where a position
is past their budget, `playouts` estimates.
"""

from collections.abc import Sequence

from replay.analysis.search.exact import Budget, OverBudget
from replay.analysis.solving import expectiminimax, subgame
from replay.analysis.solving.tree import Solution, Unsolvable, size_of
from replay.core import Move, State

__all__ = ["Solution", "looks_solvable", "positions_to_spend", "solve_exactly"]

# With more lines of play than this, only a quick forced result can be found.
VAST = 10**10
SHARE_IF_VAST = 15
# What is solved in a few seconds. Pruning passes over most lines of play, but a linear program
# needs them all.
SMALL, SMALL_WITH_SECRETS = 3 * 10**8, 10**5


def looks_solvable(state: State) -> bool:
    """Whether a game that starts here is small enough to be worth asking about."""
    size = size_of(state, probes=60)
    most = SMALL_WITH_SECRETS if state.setup.game.has_secrets else SMALL
    return size.ends and not size.meets_overtime and size.lines <= most


def positions_to_spend(state: State, budget: int) -> int:
    size = size_of(state)
    return budget if size.ends and size.lines <= VAST else budget // SHARE_IF_VAST


def solve_exactly(
    state: State, mover: str | None, budget: int, wanted: Sequence[Move] = ()
) -> Solution | None:
    """None if it would take more than `budget` positions, or cannot be done at all.

    Where the moves cannot all be valued, the best is, and then those `wanted`, in their order.
    """
    try:
        if not state.setup.game.has_secrets:
            return expectiminimax.solve(state, mover, Budget(budget), wanted)
        return subgame.solve(state, mover, Budget(budget))
    except (OverBudget, Unsolvable):
        return None
