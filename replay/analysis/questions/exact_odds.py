"""Odds that are counted and not simulated, where few positions are left."""

from itertools import islice
from typing import Any, NamedTuple

from replay.analysis.questions.question import Asked
from replay.analysis.search.exact import Budget, OverBudget, regular_moves
from replay.core import DEALER, State

__all__ = ["Chances", "RandomPlay", "mean"]

DEEPEST = 150


class Chances(NamedTuple):
    goal: float
    # The part of it in which the win was shared.
    shared: float


class RandomPlay:
    """The exact chance of the goal, where everyone who still moves does so at random."""

    def __init__(self, asked: Asked, nodes: int) -> None:
        self.asked = asked
        self.budget = Budget(nodes)
        self.known: dict[Any, Chances | None] = {}

    def value(self, state: State, depth: int = 0) -> Chances:
        goal = self.asked.goal
        if state.over or any(condition.ruled_out(state) for condition in goal):
            hit = state.over and all(condition.holds(state) for condition in goal)
            return Chances(float(hit), float(hit and len(state.winners) > 1))
        key = (id(state.setup), state.fingerprint())
        if key not in self.known and depth < DEEPEST:
            self.known[key] = None
            movers = state.movers()
            urges = {actor: state.urge(actor) if len(movers) > 1 else 1.0 for actor in movers}
            after = [(self._after(state, actor, depth + 1), urge) for actor, urge in urges.items()]
            self.known[key] = mean(after)
        value = self.known.get(key)
        if value is None:
            raise OverBudget
        return value

    def _after(self, state: State, actor: str, depth: int) -> Chances:
        chooses = actor != DEALER and self.asked.lineup.name_of(actor) != "random"
        moves = list(islice(regular_moves(state, self.budget, actor), 2 if chooses else None))
        if chooses and (len(moves) > 1 or len(state.movers()) > 1):
            raise OverBudget
        weighed = []
        for move in moves:
            after = state.clone()
            after.apply(move)
            weighed.append((self.value(after, depth), state.chance(move) if actor == DEALER else 1))
        return mean(weighed)


def mean(weighed: list[tuple[Chances, float]]) -> Chances:
    goal = shared = total = 0.0
    for chances, weight in weighed:
        goal += weight * chances.goal
        shared += weight * chances.shared
        total += weight
    return Chances(goal / total, shared / total)
