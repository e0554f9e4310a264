"""Counts, lists and draws the trades that hands allow. A hand is a sorted tuple of card names."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import combinations
from operator import mul
from random import Random
from typing import TypeAlias

from replay.kit.choices import Many

Hand: TypeAlias = tuple[str, ...]
Shape: TypeAlias = tuple[int, ...]

# Room to cache every different hand of the usual size.
HANDS_OF_EIGHT = 13_000


class Trades(Many):
    """Every partner, offer and return of equal size that a hand allows, the smallest first."""

    def __init__(self, hand: Hand, partners: dict[str, Hand]) -> None:
        self.hand, self.partners = hand, partners

    @cached_property
    def counts(self) -> list[int]:
        own = count_offers(self.hand)
        return [count_trades(own, count_offers(theirs)) for theirs in self.partners.values()]

    @cached_property
    def size(self) -> int:  # type: ignore[override]
        return sum(self.counts)

    def holders(self, card: str) -> list[str]:
        return [partner for partner, theirs in self.partners.items() if card in theirs]

    def __iter__(self) -> Iterator[tuple[str, Hand, Hand]]:
        for size in range(1, len(self.hand) + 1):
            own = offers(self.hand, size)
            for partner, theirs in self.partners.items():
                yield from (
                    (partner, gives, gets) for gets in offers(theirs, size) for gives in own
                )

    def draw(self, rng: Random) -> tuple[str, Hand, Hand]:
        # Number the trades, partner by partner and then size by size, and draw one number.
        place, number = locate(rng.randrange(self.size), self.counts)
        partner, theirs = list(self.partners.items())[place]
        size = 1 + locate(number, map(mul, count_offers(self.hand), count_offers(theirs)))[0]
        return partner, random_offer(self.hand, size, rng), random_offer(theirs, size, rng)


def offers(hand: Hand, size: int) -> list[Hand]:
    """Every different way to hand over this many cards."""
    return [tuple([hand[place] for place in offer]) for offer in _offers(_shape(hand), size)]


def random_offer(hand: Hand, size: int, rng: Random) -> Hand:
    return tuple([hand[place] for place in rng.choice(_offers(_shape(hand), size))])


@lru_cache(maxsize=HANDS_OF_EIGHT)
def count_offers(hand: Hand) -> tuple[int, ...]:
    """By size from 1, how many `offers` there are, without listing them."""
    return _count_offers(_shape(hand))


@lru_cache(maxsize=4096)
def count_trades(own: tuple[int, ...], theirs: tuple[int, ...]) -> int:
    """How many equal trades two hands allow, given their `count_offers`."""
    return sum(map(mul, own, theirs))


def locate(number: int, sizes: Iterable[int]) -> tuple[int, int]:
    """With things numbered group after group: the group of this one, and its number there."""
    for group, size in enumerate(sizes):
        if number < size:
            return group, number
        number -= size
    raise IndexError(number)


def _shape(hand: Hand) -> Shape:
    """Each card as the place of its first copy. Many hands share a shape, and so their sums."""
    return tuple(map(hand.index, hand))


@lru_cache(maxsize=2048)
def _offers(shape: Shape, size: int) -> tuple[Shape, ...]:
    return tuple(dict.fromkeys(combinations(shape, size)))


@lru_cache(maxsize=2048)
def _count_offers(shape: Shape) -> tuple[int, ...]:
    ways = [1]
    for copies in Counter(shape).values():
        ways = [sum(ways[max(0, n - copies) : n + 1]) for n in range(len(ways) + copies)]
    return tuple(ways[1:])
