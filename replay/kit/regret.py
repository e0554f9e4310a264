"""Regret matching (predictive CFR+) for a duel in which each player knows one private thing,
such as a card, and every move is open. It finds the mixtures of moves that a rival cannot read.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

__all__ = ["Array", "Edge", "mixtures"]

Array: TypeAlias = NDArray[Any]
# Every move is made at least this often, so that there is a sensible answer to a mistake.
TREMBLE = 1e-4


class Edge(NamedTuple):
    """One move of the tree. It is listed after `parent`, which is -1 for a first move."""

    parent: int
    is_ours: bool
    # For a last move: what we get, by our private thing and then the rival's, times its chance.
    payoff: Array | None = None
    # For a rival's move: how often they make it, by habit and then by their private thing.
    habits: Array | None = None


class _Side:
    def __init__(self, edges: Sequence[Edge], below: Array, is_ours: bool, kinds: int) -> None:
        self.own = [n for n, edge in enumerate(edges) if edge.is_ours == is_ours]
        ends = [n for n, edge in enumerate(edges) if edge.payoff is not None]
        parents = np.array([edges[n].parent for n in self.own])
        self.ends_below = below[self.own][:, ends]
        self.above = below[self.own][:, self.own].T
        self.siblings = (parents[:, None] == parents).astype(float)
        self.regret = np.zeros((len(self.own), kinds))
        self._play(self.regret)

    def _play(self, wish: Array) -> None:
        wish = np.maximum(wish, 1e-30)
        self.mixture = wish / (self.siblings @ wish) + TREMBLE
        self.mixture /= self.siblings @ self.mixture
        logs = np.log(self.mixture)
        self.to_move, self.to_end = np.exp(self.above @ logs), np.exp(self.ends_below.T @ logs)

    def learn(self, gains: Array) -> None:
        """`gains` is what each end is worth, times how often chance and the rival allow it."""
        values = self.ends_below @ (gains * self.to_end) / self.to_move
        missed = values - self.siblings @ (values * self.mixture)
        self.regret = np.maximum(self.regret + missed, 0)
        self._play(self.regret + missed)


def mixtures(edges: Sequence[Edge], passes: int, trust: Sequence[float] = ()) -> dict[int, Array]:
    """For each of our moves, how often to make it, by our private thing.

    `trust` is the chance that the rival keeps to each habit. Otherwise they play their best
    against us, so with no trust the result approaches an equilibrium.
    """
    below = np.eye(len(edges))
    for number, edge in enumerate(edges):
        if edge.parent >= 0:
            below[:, number] += below[:, edge.parent]
    payoffs = np.array([edge.payoff for edge in edges if edge.payoff is not None])
    ours = _Side(edges, below, True, payoffs.shape[1])
    theirs = _Side(edges, below, False, payoffs.shape[2])
    by_habit = np.zeros_like(theirs.to_end)
    for habit, share in enumerate(trust):
        made = [habits[habit] for n in theirs.own if (habits := edges[n].habits) is not None]
        logs = np.log(np.maximum(np.reshape(made, theirs.mixture.shape), 1e-12))
        by_habit += share * np.exp(theirs.ends_below.T @ logs)
    total = np.zeros_like(ours.to_move)
    for number in range(1, passes + 1):
        allowed = by_habit + (1 - sum(trust)) * theirs.to_end
        ours.learn((payoffs @ allowed[:, :, None])[:, :, 0])
        theirs.learn(-(ours.to_end[:, None, :] @ payoffs)[:, 0, :])
        total += number**2 * ours.to_move
    return dict(zip(ours.own, total / (ours.siblings @ total), strict=True))
