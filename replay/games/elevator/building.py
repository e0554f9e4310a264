"""The building's elevators, and what a vote is worth in it."""

import re
from collections.abc import Callable
from math import comb
from random import Random

from replay.core import Code, Malformed, Text
from replay.core.errors import quoted

TOP = 100
# Ours: no source gives the show's.
ASSUMED_LINKS = (
    "5-25", "12-33", "21-42", "37-58", "47-66", "55-76", "69-88", "72-93",
    "29-8", "45-24", "62-43", "74-53", "86-67", "98-79",
)  # fmt: skip


def _read_link(word: str) -> str:
    found = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", word)
    start, end = map(int, found.groups()) if found else (0, 0)
    if not (1 < start < TOP and 1 <= end <= TOP and start != end):
        raise Malformed(
            "bad-link",
            f"{quoted(word)} is not an elevator. Write 5-25: from a room of 2 to 99, to another.",
            f"엘리베이터가 아닙니다: {quoted(word)}. 5-25처럼 적고 타는 방은 2~99호입니다.",
        )
    return f"{start}-{end}"


LINK = Code("from-to", _read_link, Text("two rooms, such as 5-25", "5-25처럼 적은 두 방"))


def read_links(words: tuple[str, ...], marks: int) -> dict[int, int]:
    """From each boarding room to where its elevator goes."""
    links = {int(start): int(end) for start, end in (word.split("-") for word in words)}
    if len(links) < len(words) or set(links) & set(links.values()):
        raise Malformed(
            "crossed-links",
            "An elevator cannot be boarded where another is boarded or ends.",
            "다른 엘리베이터를 타거나 내리는 방에서는 엘리베이터를 탈 수 없습니다.",
        )
    if TOP - len(links) < marks:
        raise Malformed(
            "too-many-links",
            f"The elevators leave too few rooms for the {marks} marks.",
            f"엘리베이터가 너무 많아 표식 {marks}개를 놓을 방이 모자랍니다.",
        )
    return links


def better_vote(voters: int, worth: Callable[[int], float], rng: Random) -> int:
    """0 or 1, by the worth of each number of steps if the others' votes were coin tosses."""
    worths = [worth(steps) for steps in range(voters + 1)]
    gain = sum(comb(voters - 1, n) * (worths[n + 1] - worths[n]) for n in range(voters))
    # Some noise keeps a voter from being read, and a piece from riding one loop for ever.
    return int(gain / 2 ** (voters - 1) + rng.gauss(0, 1) > 0)
