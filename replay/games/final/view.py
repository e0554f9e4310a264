"""A guest knows the item that they drew. Everyone else sees it once it is revealed."""

from typing import Any

from replay.core import knows
from replay.games.final.rules.state import Final
from replay.kit import nth


def scores(state: Final, viewer: str | None) -> dict[str, int]:
    return {player: state.score(player) for player in state.players}


def is_playing(state: Final, viewer: str) -> bool:
    return state.stage == "playing"


def view(state: Final, viewer: str | None) -> dict[str, Any]:
    season = state.season
    return {
        "scores": scores(state, viewer),
        "stage": state.stage,
        "any_order": season.chooser == "richer",
        "copies_own": state.clause_of("copy") == "own-copy",
        "guests": [
            {
                "name": guest,
                "supports": state.supports.get(guest),
                "has_drawn": guest in state.drawn,
                "item": state.drawn.get(guest) if knows(viewer, guest) else None,
            }
            for guest in state.setup.roster.helpers
        ],
        "general": {player: _items(state, player, None, viewer) for player in state.players},
        "games": [
            {
                "number": number if state.order or game not in season.openers() else None,
                "game": game,
                "winner": nth(state.results, number),
                "current": state.stage == "playing"
                and number == state.round + 1
                and not state.over,
                "items": {p: _items(state, p, game, viewer) for p in state.players},
            }
            for number, game in enumerate(state.order or season.games, start=1)
        ],
    }


def _items(state: Final, player: str, game: str | None, viewer: str | None) -> list[dict[str, Any]]:
    """A player's items for one game, or for none in particular, and what became of each."""
    number = state.order.index(game) + 1 if game in state.order else 0
    is_revealed = (player, number) in state.in_play if game else state.stage != "drawing"
    if not is_revealed and viewer is not None:
        return []
    left = list(state.in_play.get((player, number), ()) if game else state.unspent[player])
    kinds = state.season.items
    items = [(item, False) for item in sorted(state.given[player]) if kinds[item].game == game]
    if duplicate := state.copy_in(player, number):
        items.append((duplicate, True))
    shown = []
    for item, is_copy in items:
        if not is_revealed:
            status = "sealed"
        elif item in left:
            left.remove(item)
            status = "held"
        else:
            cancelled = game or (state.nullified and state.nullified[:2] == (player, item))
            status = "nullified" if cancelled else "spent"
        shown.append({"item": item, "status": status, "is_copy": is_copy})
    return shown
