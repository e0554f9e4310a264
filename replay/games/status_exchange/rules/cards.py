"""The status cards, and what an official exchange of them is worth."""

from typing import NamedTuple

CITIZEN, NOBLE, CONDEMNED, FAKE = "citizen", "noble", "condemned", "fake"
POINTS_FOR_A_CITIZEN = {NOBLE: 1, CONDEMNED: 2}


class Card(NamedTuple):
    status: str
    # Whether the holder has seen it under the black light.
    known: bool
    damaged: bool = False
    # Planted on its holder, who does not know that it is there.
    planted: bool = False


def points(gives: str, gets: str) -> int:
    return POINTS_FOR_A_CITIZEN.get(gives, 0) if gets == CITIZEN else 0
