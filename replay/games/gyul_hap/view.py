"""Everything is in the open. An item only counts for its holder what anyone could count."""

from typing import Any

from replay.core import knows
from replay.games.gyul_hap.rules import (
    GYUL_POINTS,
    ITEMS,
    LOOKS,
    ON_SHOW,
    SILENT_TURNS,
    GyulHap,
    Triple,
    haps,
)

# Of the calls and the rounds, neither of which has a limit.
MOST_SHOWN = 100
POINTS = {"hap": 1, "gyul": GYUL_POINTS, "pass": 0, "guest-miss": 0}


def glance(state: GyulHap, viewer: str) -> tuple[tuple[Triple, ...], bool, bool, bool]:
    """The haps left, and whether it is the time for items, for guests, or for a quick gyul."""
    return state.left, bool(state.deciding), bool(state.guests), state.may_gyul


def view(state: GyulHap, viewer: str | None) -> dict[str, Any]:
    mover = state.movers()[0]
    return {
        "scores": dict(state.points),
        "round": state.round + (not state.ended),
        "rounds": state.setup.option("rounds"),
        "ended": state.ended,
        "turn": None if state.over or mover not in state.players else mover,
        "board": [dict(LOOKS[picture]) for picture in state.board],
        "calls": [_call(state, *call) for call in state.calls.latest(MOST_SHOWN)],
        # No secret: anyone can work these out from the board.
        "left": [list(triple) for triple in state.left],
        "passes": state.passes,
        "most_passes": SILENT_TURNS[state.setup.ruling("passes")],
        "totals": [
            dict(zip(state.players, pair, strict=True)) for pair in state.totals.latest(MOST_SHOWN)
        ],
        "earlier_totals": max(0, state.round - MOST_SHOWN),
        "variant": state.variant,
        "opens": state.lead,
        "may_gyul": state.may_gyul,
        "guests_to_answer": list(state.guests),
        "deciding": bool(state.deciding),
        "sides": {player: _side(state, player, viewer) for player in state.players},
    }


def _call(state: GyulHap, person: str, outcome: str, places: tuple[int, ...]) -> dict[str, Any]:
    side = person if person in state.players else state.side_of(person)
    points = POINTS.get(outcome, -1) * state.factor(side, state.round - state.ended)
    return {
        "player": person,
        "outcome": outcome,
        "places": list(places),
        "side": side,
        "points": points,
    }


def _side(state: GyulHap, player: str, viewer: str | None) -> dict[str, Any]:
    in_use = [item for item in ITEMS if (state.round, player, item) in state.used]
    is_told = "hap-count" in in_use and len(state.in_play()) == ON_SHOW and knows(viewer, player)
    return {
        "guests": [guest for guest in state.setup.roster.helpers if state.side_of(guest) == player],
        "items": list(state.items[player]),
        "in_use": in_use,
        "count": len(haps(state.board)) if is_told else None,
    }
