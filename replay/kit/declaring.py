"""Parts of a declaration that many games have."""

from collections.abc import Callable
from typing import Any

from replay.core import INTEGERS, PLAYER, Fact, Kind, Param, Trend

__all__ = ["EACH", "PARTNER", "WHO", "tally", "trade_of"]

# The keys of a fact that has a value for each player.
EACH = (PLAYER,)
WHO = Param("player", PLAYER, "플레이어")
PARTNER = Param("partner", PLAYER, "상대", consents=True)


def trade_of(kind: Kind, *, implied: bool = False) -> tuple[Param, ...]:
    """The arguments of a trade: `PARTNER gives=… gets=…`."""
    return (
        PARTNER,
        Param("gives", kind, "줌", implied=implied, named=True),
        Param("gets", kind, "받음", implied=implied, named=True),
    )


def tally(name: str, read: Callable[[Any, str], int]) -> Fact:
    """A number for each player that never falls, such as a prize."""
    return Fact(name, INTEGERS, read, EACH, Trend.RISING)
