"""Each player knows their own points, and the cards that they have read under the black light."""

from typing import Any

from replay.core import knows
from replay.games.status_exchange.rules.state import StatusExchange

JOURNEY_SHOWN = 100


def view(state: StatusExchange, viewer: str | None) -> dict[str, Any]:
    everything = viewer is None
    return {
        "scores": {
            p: n if knows(viewer, p) or state.over else None for p, n in state.points.items()
        },
        "hands": {player: _hand_seen(state, player, viewer) for player in state.players},
        "met": sorted(map(list, state.met)),
        "fouls": [player for player in state.fouls if knows(viewer, player) or state.over],
        "condemned": state.answerable if everything or state.over else None,
        "bonus": state.bonus if everything or state.over else None,
        "journey": state.journey.latest(JOURNEY_SHOWN) if everything else [],
    }


def own_hand(state: StatusExchange, player: str) -> list[str | None]:
    return _hand_seen(state, player, player)


def _hand_seen(state: StatusExchange, holder: str, viewer: str | None) -> list[str | None]:
    """Another's hand is the card drawn, give or take those that the viewer saw move."""
    hand = state.hands[holder]
    if viewer is None:
        return [*state.statuses(holder)]
    if viewer != holder:
        return [None] * ((holder not in state.waiting) + state.witnessed.get((viewer, holder), 0))
    unread = [None for card in hand if not card.known and not card.planted]
    return [*sorted(card.status for card in hand if card.known), *unread]
