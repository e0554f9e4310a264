"""Finds choices that a linear program need not weigh, since another move is never worse.

They are sought from the last move backwards, and are often half of all. An equilibrium without
them is one of the whole game.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeAlias

__all__ = ["Cell", "dominated"]

# One of a player's sequences, one of the rival's, and what the player gets if both are made.
Cell: TypeAlias = tuple[int, int, float]
# What a sequence gets against each of the rival's.
_Payoffs: TypeAlias = dict[int, float]


def dominated(
    sets: Sequence[tuple[int, int, int]], cells: Iterable[Cell]
) -> tuple[list[int], list[Cell]]:
    """The player's sequences to leave out, and the game that remains, as the rival's cells.

    Each set is (parent, first, past the last), and parents come first.
    """
    payoffs: dict[int, _Payoffs] = defaultdict(dict)
    for own, rivals, value in cells:
        payoffs[own][rivals] = value
    needless, undecided = list[int](), set[int]()
    for parent, first, end in reversed(sets):
        moves = range(first, end)
        best = max(moves, key=lambda own: sum(payoffs[own].values()))
        others = [own for own in moves if own != best]
        if undecided.isdisjoint(moves) and all(_covers(payoffs[best], payoffs[o]) for o in others):
            needless += others
            # With its choice made, the set is part of the sequence that leads to it.
            for rivals, value in payoffs.pop(best).items():
                payoffs[parent][rivals] = payoffs[parent].get(rivals, 0) + value
            for own in others:
                del payoffs[own]
        else:
            undecided.add(parent)
    left = [(rivals, own, -value) for own in payoffs for rivals, value in payoffs[own].items()]
    return needless, left


def _covers(one: _Payoffs, other: _Payoffs) -> bool:
    return all(one.get(rivals, 0) >= other.get(rivals, 0) for rivals in one.keys() | other.keys())
