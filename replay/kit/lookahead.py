"""Choosing a move by playing it on a copy of the position, and asking the game's `evaluation`."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import count
from math import inf
from random import Random
from typing import Generic, TypeVar

from replay.core import Move, Refusal, State

__all__ = ["AlphaBeta", "after", "one_of_best"]

S = TypeVar("S", bound=State)
T = TypeVar("T")
# What a win loses by coming one move later, so that the search takes the shortest way.
DELAY = 1e-3


def after(state: S, move: Move) -> S:
    twin = state.clone()
    twin.apply(move)
    return twin


def one_of_best(values: Mapping[T, float], rng: Random, within: float = 1e-9) -> T:
    """By lot among those that are as good as the best, or nearly."""
    enough = max(values.values()) - within
    return rng.choice([option for option, value in values.items() if value >= enough])


class _Spent(Exception):
    pass


class AlphaBeta(Generic[S]):
    """For a duel in which the two move in turn, with no secrets and no dealer.

    `replies` gives the moves to try below the first, and the rules may refuse some of them.
    `budget` counts positions. Every first move is looked at, however small it is.
    """

    def __init__(self, replies: Callable[[S], Iterable[Move]], budget: int) -> None:
        self.replies, self.left = replies, budget
        # By depth, the moves that have refuted another line, latest first.
        self.refutations: dict[int, list[Move]] = {}

    def best_move(self, state: S, rng: Random, noise: float = 0.0) -> Move:
        """`noise` is the most that chance adds to a move's value, so that play varies."""
        (player,) = state.movers()
        children = {move: after(state, move) for move in state.legal_moves(player)}
        luck = {move: noise * rng.random() for move in children}
        values = {move: child.evaluation(player) + luck[move] for move, child in children.items()}
        order = sorted(children, key=lambda move: -values[move])
        if children[order[0]].over:
            return order[0]
        self.left -= len(children)
        with suppress(_Spent):
            for depth in count(1):
                best = -inf
                for move in order.copy():
                    value = self._value(children[move], player, depth, best - luck[move], inf)
                    if value + luck[move] > best + 1e-12:
                        best = value + luck[move]
                        order.remove(move)
                        order.insert(0, move)
                self._spend()
        return order[0]

    def _spend(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise _Spent

    def _value(self, state: S, moved: str, depth: int, least: float, most: float) -> float:
        """To the player who has just moved. Outside `least` to `most` it is only a bound."""
        if state.over or not depth:
            value = state.evaluation(moved)
            return value + (2 * value - 1) * DELAY * depth
        (mover,) = state.movers()
        known = self.refutations.setdefault(depth, [])
        worst = inf
        for move in dict.fromkeys([*known[:2], *self.replies(state)]):
            try:
                child = after(state, move)
            except Refusal:
                continue
            self._spend()
            reply = self._value(child, mover, depth - 1, 1 - min(most, worst), 1 - least)
            worst = min(worst, 1 - reply)
            if worst <= least:
                self.refutations[depth] = list(dict.fromkeys([move, *known[:2]]))
                break
        return state.evaluation(moved) if worst == inf else worst
