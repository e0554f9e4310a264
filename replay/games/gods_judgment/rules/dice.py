"""Dice and their odds. A die is written as its six faces in rising order: `334455`."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import TypeAlias

Pair: TypeAlias = tuple[str, str]

ORDINARY = "123456"
SPECIAL = ("334455", "445566")
EVERY_DIE = tuple(map("".join, combinations_with_replacement(ORDINARY, 6)))


@lru_cache(maxsize=1024)
def throws(pair: Pair) -> tuple[tuple[int, int], ...]:
    """The 36 throws, each read in both orders."""
    faces = [(int(one), int(other)) for one in pair[0] for other in pair[1]]
    return (*faces, *((other, one) for one, other in faces))


@lru_cache(maxsize=1024)
def readings(pair: Pair) -> tuple[tuple[int, int, tuple[str, ...]], ...]:
    """The throws as a record has them: two faces, and the dice."""
    return tuple((*faces, tuple(sorted(pair))) for faces in throws(pair))


@lru_cache(maxsize=4096)
def sums(pair: Pair) -> Counter[int]:
    """How many of the 36 throws give each sum."""
    return Counter(int(one) + int(other) for one in pair[0] for other in pair[1])


def chance_in_36(pair: Pair, marks: Iterable[int]) -> int:
    return sum(sums(pair)[number] for number in set(marks))
