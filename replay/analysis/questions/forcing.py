"""Searches for a way in which a side gets its goal, whatever the others and chance do.

Each gives True or False only where it has a proof, and otherwise None.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, Generic, TypeAlias, TypeVar

from replay.analysis.questions.beliefs import decision, told, try_narrate
from replay.analysis.questions.question import Asked
from replay.analysis.questions.rerun import Rerun
from replay.analysis.search.exact import Budget, OverBudget
from replay.analysis.search.merging import Merger, holds_for_good
from replay.core import DEALER, Move, State
from replay.core.state import MOST_SENSIBLE_MOVES
from replay.kit.lookahead import after
from replay.record import MoveLine

__all__ = ["Belief", "Blindfolded", "OpenHanded", "Unaided"]

DEEPEST = 120
FIRST_SHARE = 500
# Nodes of the budget that go on listing moves without playing them.
LISTED_IN_A_NODE = 8

Belief: TypeAlias = tuple[State, ...]
Node = TypeVar("Node", State, Belief)


class _Search(Generic[Node]):
    def __init__(self, asked: Asked, merger: Merger, nodes: int) -> None:
        self.members, self.goal, self.draws = asked.by, asked.goal, asked.draws
        self.game = asked.game
        self.merger = merger
        self.nodes = nodes
        self.budget = Budget(0)
        self.known: dict[Any, bool] = {}
        # The move that proved each: the side's where it wins, and the others' where it fails.
        self.plan: dict[Any, Move] = {}
        # How many moves deep each was searched without a result.
        self._tried: dict[Any, int] = {}

    def decide(self, node: Node) -> bool | None:
        """It takes turns at following lines to their end, and at looking only so far ahead.

        The first can lose itself in a long line, such as overtime, and the second among a
        great many moves. Both keep what they have proved. The shares double.
        """
        near, share = 1, FIRST_SHARE
        while self.nodes > 0:
            proved = len(self.known)
            if (result := self._within(share, node, DEEPEST)) is not None:
                return result
            if self.budget.left >= 0:
                if len(self.known) == proved:
                    break
                # A position that was left open for a loop may be settled by now.
                self._tried.clear()
            left = share
            while left > 0 and near < DEEPEST:
                if (result := self._within(left, node, near)) is not None:
                    return result
                left = self.budget.left
                near += left >= 0
            share *= 2
        return None

    def _within(self, nodes: int, node: Node, depth: int) -> bool | None:
        self.budget = Budget(nodes := min(nodes, self.nodes))
        result = None
        with suppress(OverBudget):
            result = self.wins(node, depth)
        self.nodes -= nodes - max(0, self.budget.left)
        return result

    def wins(self, node: Node, depth: int) -> bool | None:
        raise NotImplementedError

    def _search(self, node: Node, key: Any, depth: int) -> bool | None:
        raise NotImplementedError

    def _recall(self, node: Node, key: Any, depth: int) -> bool | None:
        before = self._tried.get(key, 0)
        if key in self.known or depth <= before:
            return self.known.get(key)
        # Met again further down this line, it is a loop, and stays open.
        self._tried[key] = depth
        try:
            result = self._search(node, key, depth - 1)
        except OverBudget:
            self._tried[key] = before
            raise
        if result is not None:
            self.known[key] = result
        return result

    def settled(self, state: State) -> bool | None:
        self.merger.watch(state)
        if self.draws.are_broken(state):
            # The question is not about such a match.
            return True
        if state.over:
            return all(condition.holds(state) for condition in self.goal)
        if any(condition.ruled_out(state) for condition in self.goal):
            return False if self.draws.suit(state) else None
        return all(holds_for_good(condition, state) for condition in self.goal) or None

    def moves(self, state: State, own: bool) -> Iterator[Move | None]:
        """One side's moves, less those that need the consent of someone on the other.

        A None stands for moves that the game cannot list.
        """
        for actor in sorted(state.movers(), key=lambda actor: actor != DEALER):
            if (actor in self.members) == own:
                for move in self._likely_first(state, actor):
                    if move is None or all(
                        (name in self.members) == own for name in self._consenting(move)
                    ):
                        yield move

    def _likely_first(self, state: State, actor: str) -> Iterator[Move | None]:
        legal = state.legal_moves(actor)
        first = list(islice(legal, MOST_SENSIBLE_MOVES + 1))
        self.budget.spend(len(first) // LISTED_IN_A_NODE)
        is_long = len(first) > MOST_SENSIBLE_MOVES and actor != DEALER
        likely = dict.fromkeys(state.sensible_moves(actor) if is_long else ())
        for move in chain(likely, (move for move in chain(first, legal) if move not in likely)):
            self.budget.spend()
            yield move
            if self.game.verb_named[move.verb].open_ended:
                yield None

    def _consenting(self, move: Move) -> Iterator[str]:
        for param, value in zip(self.game.verb_named[move.verb].params, move.args, strict=True):
            if param.consents:
                yield from value if isinstance(value, tuple) else (value,)

    def _any_move(self, state: State, own: bool) -> Move | None:
        """For an example, in which the draws must be as assumed."""
        moves = filter(None, self.moves(state, own))
        return next((move for move in moves if self.draws.suit(after(state, move))), None)


class OpenHanded(_Search[State]):
    """The search with everything seen, and with the side moving first wherever it may.

    That may be more than the side really has, and then only its False proves anything.
    """

    # Whether it has met a position in which several could move.
    raced = False

    def wins(self, state: State, depth: int) -> bool | None:
        settled = self.settled(state)
        return self._recall(state, self.merger.key(state), depth) if settled is None else settled

    def _search(self, state: State, key: Any, depth: int) -> bool | None:
        self.raced |= len(state.movers()) > 1
        results: set[bool | None] = set()
        for move in self.moves(state, own=True):
            results.add(result := move and self.wins(after(state, move), depth))
            if move and result:
                self.plan[key] = move
                return True
        waiting: set[bool | None] = set()
        for move in self.moves(state, own=False):
            waiting.add(result := move and self.wins(after(state, move), depth))
            if move and result is False:
                if None in results:
                    return None
                self.plan[key] = move
                return False
        if waiting == {True}:
            return True
        return False if results == {False} and not waiting else None

    def show(self, timeline: Rerun, nodes: int) -> None:
        """Plays what was proved against one line of resistance, until the goal is settled."""
        state, self.budget = timeline.state, Budget(nodes)
        while self.settled(state) is None:
            key = self.merger.key(state)
            move = self.plan.get(key) or self._any_move(state, own=not self.known[key])
            if move is None:
                break
            timeline.suppose((MoveLine.of(move),))


class Unaided(OpenHanded):
    """Every move is taken to be the other side's: a goal that still holds needs no plan."""

    def moves(self, state: State, own: bool) -> Iterator[Move | None]:
        for actor in () if own else state.movers():
            yield from self._likely_first(state, actor)


class Blindfolded(_Search[Belief]):
    """The search for one plan that works in every position the side cannot tell apart."""

    def __init__(self, asked: Asked, seeing: OpenHanded, nodes: int) -> None:
        super().__init__(asked, seeing.merger, nodes)
        self.seeing = seeing
        # Whether positions with different pasts may count as one. See `_check_story`.
        self.merges = bool(self.merger.history)
        self._start: State | None = None

    def decide(self, node: Belief) -> bool | None:
        try:
            return super().decide(node)
        except _ToldOfThePast:
            self.merges = False
            self.known, self.plan, self._tried = {}, {}, {}
            return super().decide(node)

    def wins(self, belief: Belief, depth: int) -> bool | None:
        live = self._live(belief)
        if live is None:
            return False
        return self._recall(tuple(live.values()), frozenset(live), depth) if live else True

    def _live(self, belief: Belief) -> dict[Any, State] | None:
        """The positions that still need a plan. None if one is lost even with all cards seen."""
        live = {}
        for state in belief:
            if (settled := self.settled(state)) is None:
                key = self.merger.key(state)
                live[key if self.merges else (id(state.setup), state.fingerprint())] = state
                settled = self.seeing.known.get(key)
            if settled is False:
                return None
        return live

    def _search(self, belief: Belief, key: Any, depth: int) -> bool | None:
        replies = [(state, move) for state in belief for move in self.moves(state, own=False)]
        listed = [(state, move) for state, move in replies if move]
        waiting = self._wins_all(self._split(listed), depth) if listed else True
        if waiting is False:
            return False
        is_safe = waiting and len(listed) == len(replies)
        due = [state for state in belief if not self._may_wait(state)]
        if not due:
            return bool(replies) if is_safe else None
        results: set[bool | None] = set()
        for move in self._decisions(due[0]):
            groups = self._split((state, move) for state in due) if move else None
            results.add(result := None if groups is None else self._wins_all(groups, depth))
            if move and result:
                self.plan[key] = move
                return is_safe or None
        return None if None in results else False

    def _wins_all(self, groups: dict[str, Belief], depth: int) -> bool | None:
        results: set[bool | None] = set()
        # A small group is the quickest to refute.
        for group in sorted(groups.values(), key=len):
            results.add(self.wins(group, depth))
            if False in results:
                return False
        return None if None in results else bool(groups)

    def _decisions(self, state: State) -> Iterator[Move | None]:
        """First the one that works here with all cards seen."""
        key, seen = self.merger.key(state), set()
        first = [self.seeing.plan.get(key)] if self.seeing.known.get(key) else []
        for move in chain(filter(None, first), self.moves(state, own=True)):
            if (choice := move and decision(state, move)) not in seen:
                seen.add(choice)
                yield choice

    def _may_wait(self, state: State) -> bool:
        movers = state.movers()
        if self.game.free_order and DEALER in movers:
            return True
        return not any(actor in self.members for actor in movers)

    def _split(self, played: Iterable[tuple[State, Move]]) -> dict[str, Belief]:
        """The positions reached, by what the side is told. Empty if any move is illegal."""
        groups: dict[str, list[State]] = defaultdict(list)
        for state, move in played:
            self.budget.spend()
            outcome = try_narrate(state, move)
            if outcome is None:
                return {}
            story = told(outcome[1], self.members)
            self._check_story(state, move, story)
            groups[story].append(outcome[0])
        return {story: tuple(group) for story, group in groups.items()}

    def _check_story(self, state: State, move: Move, story: str) -> None:
        """Where what is told depends on history, a merged past could seem to give a clue."""
        if not self.merges:
            return
        twin, opening = state.clone(), self._opening(state)
        for name in self.merger.history:
            setattr(twin, name, getattr(opening, name))
        outcome = try_narrate(twin, move)
        if outcome is None or told(outcome[1], self.members) != story:
            raise _ToldOfThePast

    def _opening(self, state: State) -> State:
        if self._start is None or self._start.setup is not state.setup:
            self._start = state.setup.start()
        return self._start

    def show(self, timeline: Rerun, belief: Belief, nodes: int) -> None:
        """Plays the plan against one line of resistance, until the goal is settled."""
        state, self.budget = timeline.state, Budget(nodes)
        while self.settled(state) is None and (live := self._live(belief)):
            others = live.values()
            if self._may_wait(state):
                move = self._any_move(state, own=False)
                played = [(one, m) for one in others for m in self.moves(one, own=False) if m]
            else:
                move = self.plan[frozenset(live)]
                played = [(one, move) for one in others if not self._may_wait(one)]
            if move is None:
                break
            story = told(state.clone().narrate(state.spell_out(move)), self.members)
            belief = self._split(played)[story]
            timeline.suppose((MoveLine.of(move),))


class _ToldOfThePast(Exception):
    """Something that the side is told depends on a slot of history."""
