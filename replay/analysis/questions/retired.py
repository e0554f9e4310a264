"""The searches of `forced` as they were released. Only `old_names.txt` leads here."""

from collections.abc import Iterable, Iterator
from typing import Any

from replay.analysis.questions import forcing
from replay.analysis.questions.forcing import DEEPEST, Belief
from replay.analysis.questions.question import Asked
from replay.analysis.questions.rerun import Rerun
from replay.analysis.search.exact import Budget
from replay.analysis.search.merging import Merger
from replay.core import Move, State
from replay.kit.lookahead import after


class Side:
    _open_handed = forcing.OpenHanded

    def __init__(self, asked: Asked, budget: Budget) -> None:
        self.members, self.goal, self.game, self.budget = asked.by, asked.goal, asked.game, budget
        self._asked, self._merger = asked, Merger(asked.game, asked.goal)

    def _search(self) -> Any:
        """A new one, since the merger may start again."""
        search = self._open_handed(self._asked, self._merger, 0)
        search.budget = self.budget
        return search

    def settled(self, state: State) -> bool | None:
        found: bool | None = self._merger.run(lambda: self._search().settled(state))
        return found

    def moves(self, state: State, own: bool) -> Iterator[Move]:
        return filter(None, self._search().moves(state, own))


class OpenHanded(Side):
    def wins(self, state: State, depth: int = 0) -> bool | None:
        found: bool | None = self._merger.run(lambda: self._search().wins(state, DEEPEST - depth))
        return found

    def refuting_move(self, state: State) -> Move | None:
        moves = (*self.moves(state, own=False), *self.moves(state, own=True))
        return next((move for move in moves if self.wins(after(state, move)) is False), None)


class Unaided(OpenHanded):
    _open_handed = forcing.Unaided


class Blindfolded(Side):
    def _search(self) -> Any:
        search = forcing.Blindfolded(self._asked, super()._search(), 0)
        search.budget, search.merges = self.budget, False
        return search

    def wins(self, belief: Belief, depth: int = 0) -> bool:
        return bool(self._merger.run(lambda: self._search().wins(belief, DEEPEST - depth)))

    def split(self, played: Iterable[tuple[State, Move]]) -> dict[str, Belief]:
        groups: dict[str, Belief] = self._search()._split(played)
        return groups

    def show(self, timeline: Rerun, belief: Belief) -> None:
        search = self._search()
        search.wins(belief, DEEPEST)
        search.show(timeline, belief, self.budget.left)
        timeline.play_on()
