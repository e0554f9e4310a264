"""Each player knows their own number, and hears only the length of the longest run."""

from typing import Any

from replay.core import knows
from replay.games.seat_exchange.rules import SeatExchange

ANNOUNCEMENTS_SHOWN = 100


def table(state: SeatExchange, player: str) -> tuple[int, list[str], tuple[str, ...], int]:
    """The player's starting number, who sits where, who may still swap, and the longest run."""
    return state.starts[player], state.seats, state.free, state.announced[-1]


def view(state: SeatExchange, viewer: str | None) -> dict[str, Any]:
    rows = state.rows() if viewer is None else state.straights
    return {
        "scores": {p: state.score(p) if viewer is None else None for p in state.players},
        "round": state.risen + 1,
        "announced": state.announced.latest(ANNOUNCEMENTS_SHOWN),
        "seats": [
            {
                "player": player,
                "dealt": player in state.starts,
                "number": state.number(player) if knows(viewer, player) else None,
                "start": state.number(player, 0) if knows(viewer, player) else None,
                "swapped_with": state.swaps.get(player),
            }
            for player in state.seats
        ],
        "order": list(state.seats),
        "runs": [list(row) for row in rows],
    }
