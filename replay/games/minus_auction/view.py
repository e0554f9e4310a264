"""Everything is in the open but the cube that the dealer set aside."""

from typing import Any

from replay.games.minus_auction.rules import CUBES, MinusAuction, counted, runs


def view(state: MinusAuction, viewer: str | None) -> dict[str, Any]:
    rule = state.setup.ruling("run")
    passed = state.last_pass
    return {
        "scores": {player: state.score(player) for player in state.players},
        "turn": None if state.over else state.turn,
        "lot": state.lot,
        "number": state.round + (state.lot is not None),
        "lots": len(CUBES) - state.setup.option("hidden"),
        "pile": {"chips": state.pile("chip"), "garnets": state.pile("garnet")},
        "last_pass": passed and {"player": passed[0], "payment": passed[1]},
        "sold": state.sales[-1]._asdict() if state.sales and state.lot is None else None,
        "unseen": sorted(state.bag + state.hidden, reverse=True),
        "hidden": [cube if viewer is None or state.over else None for cube in state.hidden],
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
