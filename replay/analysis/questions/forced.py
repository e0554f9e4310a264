"""Can a side get what it wants, whatever the others and chance do?"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from replay.analysis.questions.beliefs import decision, every_position, told, try_narrate
from replay.analysis.questions.effort import nodes_to_spend
from replay.analysis.questions.question import Asked, Json
from replay.analysis.questions.rerun import Rerun
from replay.analysis.questions.starting_points import StartingPoints, with_new_moves
from replay.analysis.search.completion import Completion
from replay.analysis.search.exact import Budget, OverBudget, regular_moves
from replay.core import DEALER, Move, State
from replay.record import MoveLine

BUDGET = 150_000
# In the units of `effort`, if the whole budget is spent.
WORK = BUDGET // 2
MOST_PASTS = 40
SOME_PASTS = 5
DEEPEST = 120

Belief: TypeAlias = tuple[State, ...]


class Side:
    def __init__(self, asked: Asked, budget: Budget) -> None:
        self.members = asked.by
        self.goal = asked.goal
        self.game = asked.game
        self.budget = budget

    def settled(self, state: State) -> bool | None:
        if state.over:
            return all(condition.holds(state) for condition in self.goal)
        return False if any(condition.ruled_out(state) for condition in self.goal) else None

    def moves(self, state: State, own: bool) -> Iterator[Move]:
        """One side's moves, less those that need the consent of someone on the other."""
        for actor in sorted(state.movers(), key=lambda actor: actor != DEALER):
            if (actor in self.members) == own:
                for move in regular_moves(state, self.budget, actor):
                    if all((name in self.members) == own for name in self._consenting(move)):
                        yield move

    def _consenting(self, move: Move) -> Iterator[str]:
        for param, value in zip(self.game.verb_named[move.verb].params, move.args, strict=True):
            if param.consents:
                yield from value if isinstance(value, tuple) else (value,)


class OpenHanded(Side):
    """The search with everything seen, and with the side moving first wherever it may.

    That is more than the side really has, so only its `False` proves anything.
    """

    def __init__(self, asked: Asked, budget: Budget) -> None:
        super().__init__(asked, budget)
        self.known: dict[Any, bool | None] = {}

    def wins(self, state: State, depth: int = 0) -> bool | None:
        """None if a loop or the depth limit leaves it open."""
        if (settled := self.settled(state)) is not None or depth > DEEPEST:
            return settled
        key = (id(state.setup), state.fingerprint())
        if key not in self.known:
            self.known[key] = None
            self.known[key] = self._search(state, depth + 1)
        return self.known[key]

    def _search(self, state: State, depth: int) -> bool | None:
        results = set()
        for move in self.moves(state, own=True):
            results.add(result := self.wins(_after(state, move), depth))
            if result:
                return True
        waiting = set()
        for move in self.moves(state, own=False):
            waiting.add(result := self.wins(_after(state, move), depth))
            if result is False:
                return None if None in results else False
        if waiting == {True}:
            return True
        return False if results == {False} and not waiting else None

    def refuting_move(self, state: State) -> Move | None:
        moves = (*self.moves(state, own=False), *self.moves(state, own=True))
        return next((move for move in moves if self.wins(_after(state, move)) is False), None)


class Unaided(OpenHanded):
    """Every move is taken to be the other side's: a goal that still holds needs no plan."""

    def moves(self, state: State, own: bool) -> Iterator[Move]:
        return iter(()) if own else regular_moves(state, self.budget)


class Blindfolded(Side):
    """The search for one plan that works in every position the side cannot tell apart."""

    def __init__(self, asked: Asked, budget: Budget) -> None:
        super().__init__(asked, budget)
        self.known: dict[Any, bool] = {}
        self.plan: dict[Any, Move] = {}

    def wins(self, belief: Belief, depth: int = 0) -> bool:
        settled = [self.settled(state) for state in belief]
        if False in settled or depth > DEEPEST:
            return False
        belief = tuple(state for state in belief if not state.over)
        key = _key(belief)
        if belief and key not in self.known:
            # Met again on the same path, it is a loop that the others can keep up for ever.
            self.known[key] = False
            self.known[key] = self._search(belief, key, depth + 1)
        return not belief or self.known[key]

    def _search(self, belief: Belief, key: Any, depth: int) -> bool:
        replies = [(state, move) for state in belief for move in self.moves(state, own=False)]
        if not all(self.wins(group, depth) for group in self.split(replies).values()):
            return False
        due = [state for state in belief if not self._may_wait(state)]
        if not due:
            return bool(replies)
        for move in dict.fromkeys(decision(due[0], m) for m in self.moves(due[0], own=True)):
            groups = self.split((state, move) for state in due)
            if groups and all(self.wins(group, depth) for group in groups.values()):
                self.plan[key] = move
                return True
        return False

    def _may_wait(self, state: State) -> bool:
        movers = state.movers()
        if self.game.free_order and DEALER in movers:
            return True
        return not any(actor in self.members for actor in movers)

    def split(self, played: Iterable[tuple[State, Move]]) -> dict[str, Belief]:
        """The positions reached, by what the side is told. Empty if any move is illegal."""
        groups: dict[str, dict[Any, State]] = defaultdict(dict)
        for state, move in played:
            self.budget.spend()
            outcome = try_narrate(state, move)
            if outcome is None:
                return {}
            groups[told(outcome[1], self.members)][outcome[0].fingerprint()] = outcome[0]
        return {story: tuple(group.values()) for story, group in groups.items()}

    def show(self, timeline: Rerun, belief: Belief) -> None:
        """Plays the plan out against one line of resistance."""
        while not (state := timeline.state).over:
            belief = tuple(other for other in belief if not other.over)
            move = None if self._may_wait(state) else self.plan[_key(belief)]
            played = [(other, move) for other in belief if move and not self._may_wait(other)]
            if move is None:
                move = next(self.moves(state, own=False))
                played = [(other, m) for other in belief for m in self.moves(other, own=False)]
            story = told(state.clone().narrate(state.spell_out(move)), self.members)
            belief = self.split(played)[story]
            timeline.suppose((MoveLine.of(move),))


def _key(belief: Belief) -> frozenset[Any]:
    return frozenset((id(state.setup), state.fingerprint()) for state in belief)


def _after(state: State, move: Move) -> State:
    after = state.clone()
    after.apply(move)
    return after


def answer(asked: Asked, stored: Sequence[Completion]) -> Json:
    points = StartingPoints(asked, stored)
    reruns, exhaustive = points.some(MOST_PASTS if points.completions.listed else SOME_PASTS)
    reruns = with_new_moves(asked, reruns)
    exhaustive &= all(rerun.is_certain for rerun in reruns)
    result: Json = {"answer": "undecided", "strength": "none", "record": None, "why": "too-large"}
    result |= {"rests_on_filled": points.rest_on_filled, "completions": len(reruns)}
    nodes = nodes_to_spend(BUDGET, reruns[0].state, asked.goal)
    seeing = OpenHanded(asked, Budget(nodes))
    outcomes: set[bool | None] = {None}
    with suppress(OverBudget):
        outcomes = {seeing.wins(rerun.state) for rerun in reruns}
    if outcomes == {False}:
        seeing.budget = Budget(nodes)
        strength = "proved" if exhaustive else "all-tried"
        record = _counter_example(asked, seeing, reruns[0])
        return result | {"answer": "no", "strength": strength, "record": record, "why": None}
    if False in outcomes or (outcomes == {True} and not exhaustive):
        return result | {"why": "unrecorded-moves"}
    if outcomes != {True}:
        return result
    with suppress(OverBudget):
        unaided = Unaided(asked, Budget(nodes))
        if all(unaided.wins(rerun.state) for rerun in reruns):
            reruns[0].play_on()
            return result | _yes(asked, reruns[0])
    with suppress(OverBudget):
        planner = Blindfolded(asked, Budget(nodes))
        beliefs = [_belief(asked, rerun, planner.budget) for rerun in reruns]
        if all(map(planner.wins, beliefs)):
            planner.budget = Budget(nodes)
            planner.show(reruns[0], beliefs[0])
            return result | _yes(asked, reruns[0])
        return result | {"why": "only-with-all-seen"}
    return result | {"why": "works-with-all-seen"}


def _yes(asked: Asked, played: Rerun) -> Json:
    return {
        "answer": "yes",
        "strength": "proved",
        "record": played.as_text(asked.record),
        "why": None,
    }


def _belief(asked: Asked, rerun: Rerun, budget: Budget) -> Belief:
    if rerun.state.over:
        return (rerun.state,)
    positions = every_position(rerun.state.setup, rerun.moves, asked.by, budget)
    return tuple(state for state, _ in positions)


def _counter_example(asked: Asked, seeing: OpenHanded, rerun: Rerun) -> str:
    state = rerun.state
    with suppress(OverBudget):
        while seeing.settled(state) is None and (move := seeing.refuting_move(state)):
            rerun.suppose((MoveLine.of(move),))
    rerun.play_on()
    return rerun.as_text(asked.record)
