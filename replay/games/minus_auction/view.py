"""Everything is in the open but the cubes that the dealer set aside, and what is sealed."""

from typing import Any

from replay.core import knows
from replay.games.minus_auction.rules import CUBES, LOTS_BEFORE_BIDDING, MinusAuction, counted, runs


def offer(state: MinusAuction, player: str) -> tuple[int | None, int, tuple[str, ...]]:
    """The lot, its pile of chips, and what the player could refuse it with."""
    return state.lot, state.pile("chip"), state.payments(player)


def holdings(
    state: MinusAuction, player: str
) -> tuple[dict[str, int], dict[str, int], dict[str, frozenset[int]]]:
    """Everyone's chips, garnets and cubes."""
    return state.chips, state.purse, state.cubes


def _hidden(state: MinusAuction, viewer: str | None) -> list[int | None]:
    if state.over and not (state.is_second and state.bag):
        return list(state.never_offered())
    known = state.hidden if viewer is None else state.hidden[-1:] * (viewer == state.buyer)
    return [cube if cube in known else None for cube in state.hidden]


def _choice(state: MinusAuction, viewer: str | None) -> str | None:
    """What the buyer did with the cube, if the viewer knows."""
    if not state.buyer or state.stage != "lots":
        return None
    # A forfeit can end the match before the cube has come up or been missed.
    is_out = (state.over and not state.bag) or state.setup.ruling("choice") == "announced"
    if is_out or knows(viewer, state.buyer):
        return "put-back" if state.put_back else "removed"
    return None


def _sale(state: MinusAuction, viewer: str | None) -> dict[str, Any]:
    is_secret = state.is_sealed() and state.stage == "bidding"
    return {
        "after": LOTS_BEFORE_BIDDING if state.sold_after is None else None,
        "bids": state.bids.seen_by(viewer) if is_secret else dict(state.bids.cast),
        "least_bid": state.least_bid(),
        "buyer": state.buyer,
        "choice": _choice(state, viewer),
    }


def view(state: MinusAuction, viewer: str | None) -> dict[str, Any]:
    rule = state.setup.ruling("run")
    passed, choice = state.last_pass, _choice(state, viewer)
    unsold = state.sold_after is not None and not state.buyer
    seen = {state.lot, *(cube for cubes in state.cubes.values() for cube in cubes)}
    return {
        "scores": {player: state.score(player) for player in state.players},
        "turn": None if state.over or state.stage != "lots" else state.turn,
        "lot": state.lot,
        "number": state.round + (state.lot is not None),
        "lots": len(CUBES) - state.to_hide() + (choice == "put-back"),
        "may_be_more": state.is_second and not choice and not (state.stage == "lots" and unsold),
        "stage": state.stage,
        "sale": _sale(state, viewer) if state.is_second else None,
        "pile": {"chips": state.pile("chip"), "garnets": state.pile("garnet")},
        "last_pass": passed and {"player": passed[0], "payment": passed[1]},
        "sold": state.sales[-1]._asdict() if state.sales and state.lot is None else None,
        "unseen": [cube for cube in CUBES if cube not in seen],
        "hidden": _hidden(state, viewer),
        "seats": {
            player: {
                "chips": state.chips[player],
                "garnets": state.garnets(player),
                "runs": [
                    {"cubes": run, "counts": counted(run, rule)}
                    for run in runs(state.cubes[player])
                ],
            }
            for player in state.players
        },
    }
