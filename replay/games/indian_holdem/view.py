"""What one person sees of the table."""

from typing import Any

from replay.core import knows
from replay.games.indian_holdem.rules.cards import CARDS, Hand, combination
from replay.games.indian_holdem.rules.state import IndianHoldem
from replay.kit.betting import betting_view

HANDS_SHOWN = 10

Cards = tuple[int, ...]


def cards_in_sight(state: IndianHoldem, player: str) -> tuple[Cards, int, Cards]:
    """During the betting: the community cards, the rival's card, and all that the player has
    not seen of this deck, in order."""
    own = (state.cards[player],) if player in state.from_this_deck else ()
    return state.community, state.cards[state.rival(player)], tuple(sorted(state.deck + own))


def glance(state: IndianHoldem, player: str) -> dict[str, Any]:
    return betting_view(state) | {"may_swap": state.can_swap(player)}


def view(state: IndianHoldem, viewer: str | None) -> dict[str, Any]:
    """Between hands the last one stays on the table, as `settled`."""
    players = state.players
    between = state.hands and not state.community and not state.cards and not state.swapped
    settled = state.hands[-1] if between else None
    community = settled.community if settled else state.community
    cards = dict(zip(players, settled.cards, strict=True)) if settled else state.cards
    unseen = list(state.deck)
    seats = []
    for player in players:
        card = cards.get(player, 0)
        visible = card and (settled or knows(viewer, state.rival(player)))
        if not visible and player in state.from_this_deck:
            unseen.append(card)
        ranked = visible and len(community) == 2
        seats.append(
            {
                "player": player,
                "chips": state.chips[player],
                "bet": state.bets[player],
                "dealt": bool(card),
                "card": card if visible else None,
                "combination": combination(card, community) if ranked else None,
                "swaps": state.swaps[player],
            }
        )
    first_shown = max(0, state.round - HANDS_SHOWN)
    hands = [
        _finished(number, hand, players)
        for number, hand in enumerate(state.hands.latest(HANDS_SHOWN), start=first_shown + 1)
    ]
    return {
        **betting_view(state),
        "hand": state.round + (not settled),
        "seats": seats,
        "community": list(community),
        "unseen": [{"card": card, "left": unseen.count(card)} for card in CARDS],
        "may_swap": list(filter(state.can_swap, players)),
        "settled": hands[-1] if settled else None,
        "hands": hands,
    }


def _finished(number: int, hand: Hand, players: tuple[str, ...]) -> dict[str, Any]:
    cards = [{"player": p, "card": card} for p, card in zip(players, hand.cards, strict=True)]
    return {"number": number, **hand._asdict(), "community": list(hand.community), "cards": cards}
