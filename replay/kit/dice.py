"""What a pair of dice can show. A die is written as its six faces, as in `113355`."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import TypeAlias

Pair: TypeAlias = tuple[str, str]


def throws(pair: Pair) -> tuple[tuple[int, int], ...]:
    """The 36 throws, each read in both orders."""
    faces = tuple(product(map(int, pair[0]), map(int, pair[1])))
    return (*faces, *[(other, one) for one, other in faces])


@lru_cache(maxsize=256)
def rolls(pair: Pair) -> tuple[tuple[int, int, tuple[str, ...]], ...]:
    """The throws as a record has them: two faces, and the dice."""
    dice = tuple(sorted(pair))
    return tuple([(first, second, dice) for first, second in throws(pair)])


@lru_cache(maxsize=256)
def totals(pair: Pair) -> tuple[int, ...]:
    return tuple([first + second for first, second in throws(pair)[:36]])


def chance_in_36(pair: Pair, marks: Iterable[int]) -> int:
    return sum(map(totals(pair).count, set(marks)))
