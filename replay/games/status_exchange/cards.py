"""The status cards, and what an official exchange of them is worth."""

from typing import NamedTuple

from replay.core import Word

CITIZEN, NOBLE, CONDEMNED, FAKE = "citizen", "noble", "condemned", "fake"
STATUS = Word({CITIZEN: "시민", NOBLE: "귀족", CONDEMNED: "사형수", FAKE: "가짜"})
POINTS_FOR_A_CITIZEN = {NOBLE: 1, CONDEMNED: 2}
LAST_EXCHANGE_BONUS = 3
POINTS_PER_GARNET = 3


class Card(NamedTuple):
    status: str
    # Whether the holder has seen it under the black light.
    known: bool
    damaged: bool = False
    # Planted on its holder, who does not know that it is there.
    planted: bool = False


def points(gives: str, gets: str) -> int:
    return POINTS_FOR_A_CITIZEN.get(gives, 0) if gets == CITIZEN else 0
