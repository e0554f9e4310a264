"""What a record may check. Hands are numbered from 1."""

from replay.games.indian_holdem.rules.cards import combination
from replay.games.indian_holdem.rules.state import IndianHoldem
from replay.kit import nth


def card_in(table: IndianHoldem, player: str, number: int) -> int | None:
    if hand := nth(table.hands, number):
        return hand.cards[table.players.index(player)]
    return table.cards.get(player) if number == table.round + 1 else None


def community_in(table: IndianHoldem, number: int) -> tuple[int, ...]:
    """Only of a finished hand: until the betting starts, an item can still replace them."""
    return hand.community if (hand := nth(table.hands, number)) else ()


def combination_in(table: IndianHoldem, player: str, number: int) -> str | None:
    card, community = card_in(table, player, number), community_in(table, number)
    return combination(card, community) if card and community else None


def winner_of(table: IndianHoldem, number: int) -> str | None:
    return hand.winner if (hand := nth(table.hands, number)) else None


def penalty_in(table: IndianHoldem, number: int) -> int | None:
    return hand.penalty if (hand := nth(table.hands, number)) else None


def swaps_left(table: IndianHoldem, player: str) -> int:
    return table.swaps[player]


def all_in_against(table: IndianHoldem, player: str) -> set[int]:
    return set(table.shoves[player])
