"""The deck, and how one card ranks with the two community cards."""

from collections.abc import Sequence
from typing import NamedTuple

CARDS = range(1, 11)
DECK = tuple(sorted([*CARDS] * 4))
# From weakest to strongest. Each but the first is also the slug of its clause.
COMBINATIONS = {
    "plain": "조합 없음",
    "double": "더블",
    "straight": "스트레이트",
    "triple": "트리플",
}
RANKS = {name: rank for rank, name in enumerate(COMBINATIONS)}
STRAIGHTS = {frozenset((low + step) % 10 + 1 for step in range(3)) for low in range(10)}
FOLD_PENALTY = 10


class Hand(NamedTuple):
    """A finished hand. `cards` is in the order of the players."""

    community: tuple[int, ...]
    cards: tuple[int, ...]
    winner: str | None
    folder: str | None
    pot: int
    penalty: int


def combination(card: int, community: Sequence[int]) -> str:
    if card in community:
        return "triple" if community[0] == community[1] else "double"
    return "straight" if frozenset((card, *community)) in STRAIGHTS else "plain"


def strength(card: int, community: Sequence[int]) -> tuple[int, int]:
    return RANKS[combination(card, community)], card


def fold_penalty(card: int, community: Sequence[int], for_double: int) -> int:
    return {"plain": 0, "double": for_double}.get(combination(card, community), FOLD_PENALTY)
