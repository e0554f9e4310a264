"""Parts of a declaration that many games have."""

from collections.abc import Callable
from typing import Any

from replay.core import INTEGERS, PLAYER, Fact, Param, Trend

__all__ = ["EACH", "WHO", "tally"]

# The keys of a fact that has a value for each player.
EACH = (PLAYER,)
WHO = Param("player", PLAYER, "플레이어")


def tally(name: str, read: Callable[[Any, str], int]) -> Fact:
    """A number for each player that never falls, such as a prize."""
    return Fact(name, INTEGERS, read, EACH, Trend.RISING)
