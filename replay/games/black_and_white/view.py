"""Each player knows their own numbers, and only the colours of the rival's tiles."""

from typing import Any

from replay.core import knows
from replay.games.black_and_white.rules import BlackAndWhite, colour, full_set

SETS_SHOWN = 10

# The colour of the rival's tile, the player's own tile, and whether that won: None for a draw.
Clue = tuple[str, int, bool | None]


def glance(state: BlackAndWhite, player: str) -> tuple[tuple[int, ...], str | None, list[Clue]]:
    """The player's hand. If a tile waits for an answer, its colour and this set's rounds."""
    hand = state.hands[player]
    if state.led is None:
        return hand, None, []
    clues = []
    for leader, led, answer, winner in state.rounds.latest(len(full_set(state.setup)) - len(hand)):
        own, theirs = (led, answer) if leader == player else (answer, led)
        clues.append((colour(theirs), own, winner == player if winner else None))
    return hand, colour(state.led), clues


def view(state: BlackAndWhite, viewer: str | None) -> dict[str, Any]:
    def shown(player: str, tile: int | None) -> dict[str, Any] | None:
        if tile is None:
            return None
        return {"colour": colour(tile), "number": tile if knows(viewer, player) else None}

    def hand(player: str) -> list[dict[str, Any] | None]:
        # A hidden hand is sorted by colour, since its order would give the numbers away.
        tiles = sorted(state.hands[player], key=None if knows(viewer, player) else colour)
        return [shown(player, tile) for tile in tiles]

    size = len(full_set(state.setup))
    level_sets = (state.round - (not state.hands[state.lead] and state.led is None)) // size
    skipped = max(0, level_sets + 1 - SETS_SHOWN) * size
    leaders = [played.leader for played in state.rounds.latest(state.round - skipped)]
    leaders += [state.lead] * (state.led is not None)
    return {
        "scores": dict(state.points),
        "leader": state.lead,
        "set_size": size,
        "hands": {player: hand(player) for player in state.players},
        "rounds": [
            {
                "number": number,
                "leader": leader,
                "tiles": {p: shown(p, state.tile_played(p, number)) for p in state.players},
                "winner": state.round_winner(number),
                "settled": number <= state.round,
            }
            for number, leader in enumerate(leaders, start=skipped + 1)
        ],
    }
