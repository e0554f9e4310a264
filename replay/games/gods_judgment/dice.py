"""Dice and their odds. A die is written as its six faces in rising order: `334455`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from typing import TypeAlias

from replay.core import Kind, Malformed, Roster, Text
from replay.core.errors import quoted

Pair: TypeAlias = tuple[str, str]

ORDINARY = "123456"
SPECIAL = ("334455", "445566")
EVERY_DIE = tuple(map("".join, combinations_with_replacement(ORDINARY, 6)))
HIGHEST_MARK = 24
DEPOSIT = 5


class Die(Kind):
    label = "six faces"

    @property
    def in_words(self) -> Text:
        return Text("a die’s six faces, such as 334455", "334455처럼 적은 주사위 눈 여섯 개")

    def parse(self, word: str, roster: Roster) -> str:
        if len(word) != 6 or not set(word) <= set(ORDINARY):
            raise Malformed(
                "bad-die",
                f"{quoted(word)} is not a die. Write its six faces, each 1 to 6, as in 334455.",
                f"주사위가 아닙니다: {quoted(word)}. 334455처럼 눈(1~6) 여섯 개를 적습니다.",
            )
        return "".join(sorted(word))

    def values(self, roster: Roster) -> Sequence[str]:
        return EVERY_DIE


@lru_cache(maxsize=1024)
def throws(pair: Pair) -> tuple[tuple[int, int], ...]:
    """The 36 throws, each read in both orders."""
    faces = [(int(one), int(other)) for one in pair[0] for other in pair[1]]
    return (*faces, *((other, one) for one, other in faces))


@lru_cache(maxsize=4096)
def sums(pair: Pair) -> Counter[int]:
    """How many of the 36 throws give each sum."""
    return Counter(int(one) + int(other) for one in pair[0] for other in pair[1])


def chance_in_36(pair: Pair, marks: Iterable[int]) -> int:
    return sum(sums(pair)[number] for number in set(marks))


def best_marks(pair: Pair) -> tuple[int, int]:
    likeliest = [number for number, _ in sums(pair).most_common(2)]
    return min(likeliest), max(likeliest)


def best_pair(dice: Sequence[str], marks: Sequence[int] = ()) -> Pair:
    """For these marks, or for the best marks if none are placed yet."""
    return max(combinations(dice, 2), key=lambda p: chance_in_36(p, marks or best_marks(p)))
