"""Everything is in the open."""

from typing import Any

from replay.core import DEALER
from replay.games.gyul_hap.rules import LOOKS, SILENT_TURNS, GyulHap

# Of the calls and the rounds, neither of which has a limit.
MOST_SHOWN = 100


def view(state: GyulHap, viewer: str | None) -> dict[str, Any]:
    mover = state.movers()[0]
    return {
        "scores": dict(state.points),
        "round": state.round + (not state.ended),
        "rounds": state.setup.option("rounds"),
        "ended": state.ended,
        "turn": None if state.over or mover == DEALER else mover,
        "board": [dict(LOOKS[picture]) for picture in state.board],
        "calls": [
            {"player": player, "outcome": outcome, "places": list(places)}
            for player, outcome, places in state.calls.latest(MOST_SHOWN)
        ],
        # No secret: anyone can work these out from the board.
        "left": [list(triple) for triple in state.left],
        "passes": state.passes,
        "most_passes": SILENT_TURNS[state.setup.ruling("passes")],
        "totals": [
            dict(zip(state.players, pair, strict=True)) for pair in state.totals.latest(MOST_SHOWN)
        ],
        "earlier_totals": max(0, state.round - MOST_SHOWN),
    }
