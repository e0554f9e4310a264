"""A bag, a deck or a hand is a tuple with an entry for each piece. So is a list of rounds."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from replay.core import History

__all__ = ["bag_of", "nth", "without", "without_all"]

T = TypeVar("T")


def bag_of(counts: Mapping[T, int]) -> tuple[T, ...]:
    return tuple(piece for piece, count in counts.items() for _ in range(count))


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Takes out one of these, which must be there."""
    place = items.index(item)
    return items[:place] + items[place + 1 :]


def without_all(hand: tuple[T, ...], cards: tuple[T, ...]) -> tuple[T, ...] | None:
    """What is left of a hand once these are out, or None if it lacks any of them."""
    left = list(hand)
    for card in cards:
        if card not in left:
            return None
        left.remove(card)
    return tuple(left)


def nth(items: Sequence[T] | History[T], number: int) -> T | None:
    """Counting from 1, as rounds do. None if it has not happened yet."""
    return items[number - 1] if number <= len(items) else None
