"""What one person sees of the table."""

from typing import TYPE_CHECKING, Any

from replay.games.indian_holdem.cards import CARDS, Hand, combination

if TYPE_CHECKING:
    from replay.games.indian_holdem.table import IndianHoldem

HANDS_SHOWN = 10


def table_view(table: "IndianHoldem", viewer: str | None) -> dict[str, Any]:
    """Between hands the last one stays on the table, as `settled`."""
    players, bettor = table.players, table.bettor
    between = table.hands and not table.community and not any(table.cards) and not table.swapped
    settled = table.hands[-1] if between else None
    community = settled.community if settled else table.community
    cards = settled.cards if settled else table.cards
    unseen = list(table.deck)
    seats = []
    for seat, (player, card) in enumerate(zip(players, cards, strict=True)):
        visible = card and (settled or viewer != player)
        if card and not visible and table.from_this_deck[seat]:
            unseen[card - 1] += 1
        ranked = visible and len(community) == 2
        seats.append(
            {
                "player": player,
                "chips": table.chips[seat],
                "bet": table.bets[seat],
                "dealt": bool(card),
                "card": card if visible else None,
                "combination": combination(card, community) if ranked else None,
                "swaps": table.swaps[seat],
            }
        )
    last_bet, first_shown = table.last_bet, max(0, table.round - HANDS_SHOWN)
    hands = [
        _finished(number, hand, players)
        for number, hand in enumerate(table.hands.latest(HANDS_SHOWN), start=first_shown + 1)
    ]
    return {
        "scores": dict(zip(players, table.chips, strict=True)),
        "hand": table.round + (not settled),
        "seats": seats,
        "community": list(community),
        "pot": table.pot(),
        "carried": table.carried,
        "total": sum(table.chips) + table.pot(),
        "unseen": [{"card": card, "left": unseen[card - 1]} for card in CARDS],
        "to_bet": None if bettor is None or table.over else players[bettor],
        "to_call": 0 if bettor is None else table.to_call(bettor),
        "most_raise": 0 if bettor is None else table.most_raise(bettor),
        "may_call": table.may_call(),
        "may_swap": [player for seat, player in enumerate(players) if table.may_swap(seat)],
        "last_bet": last_bet and {"player": last_bet.actor, "raise": sum(last_bet.args)},
        "settled": hands[-1] if settled else None,
        "hands": hands,
    }


def _finished(number: int, hand: Hand, players: tuple[str, ...]) -> dict[str, Any]:
    return {
        "number": number,
        "community": list(hand.community),
        "cards": [{"player": p, "card": c} for p, c in zip(players, hand.cards, strict=True)],
        "winner": None if hand.winner is None else players[hand.winner],
        "folder": None if hand.folder is None else players[hand.folder],
        "pot": hand.pot,
        "penalty": hand.penalty,
    }
