"""Everything is in the open but the fingers, of which each player knows only their own."""

from typing import Any

from replay.core import Blank, Form, knows
from replay.core.rulebook import phrase
from replay.games.king_game.rules import REBELLION, SMALLEST_ZONE, SUCCESSION, KingGame, Round


def stage(state: KingGame, viewer: str | None) -> str:
    return "over" if state.over else state.stage


def rounds(state: KingGame, viewer: str | None) -> tuple[Round, ...]:
    return state.rounds


def view(state: KingGame, viewer: str | None) -> dict[str, Any]:
    number = max(1, len(state.kings))
    votes = state.votes.tally()
    scorers = state.rounds[-1].scorers if state.round == number else ()
    cards = {
        player: {
            "player": player,
            "king": state.kings[-1:] == (player,),
            "reigned": player in state.kings,
            "chosen": state.finger(player, number) is not None,
            "finger": state.finger(player, number) if knows(viewer, player) else None,
            "rebelled": (number - 1, player) in state.rebels,
            "scored": player in scorers,
            "score": state.points[player],
            "garnets": state.garnets(player),
            "votes": votes[player],
        }
        for player in state.players
    }
    return {
        "scores": dict(state.points),
        "stage": stage(state, viewer),
        "round": number,
        "kings": list(state.kings),
        "people": list(cards.values()),
        "zones": [
            {"name": name, "people": [cards[player] for player in zone]}
            for name, zone in zip("ab", state.zones(state.zone_a), strict=True)
            if state.stage in (REBELLION, SUCCESSION)
        ],
        "scorers": [list(played.scorers) for played in state.rounds],
        "last_zone_a": sorted(state.zone_a),
    }


def zone_form(seen: dict[str, Any], king: str) -> Form:
    players = list(seen["scores"])
    zone = Blank("zone", "some", phrase("king-game", "in-zone-a"), players)
    return Form([zone], total=(SMALLEST_ZONE, len(players) - SMALLEST_ZONE))
