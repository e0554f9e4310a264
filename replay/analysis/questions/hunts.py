"""Aims the search at completions in which a what-if ends as none tried so far does."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import log1p
from random import Random
from typing import Any

from replay.analysis.questions.extremes import Walk
from replay.analysis.questions.pairs import Pair, play_pair
from replay.analysis.questions.question import Asked, Unanswerable
from replay.analysis.search.anneal import Annealer
from replay.analysis.search.completion import Completion
from replay.core import Condition, FactRef, Move, State, Trend
from replay.record import Check, Gap, Record

__all__ = ["ILLEGAL_CHANGE_COST", "STRATEGY_MOVE_WORK", "Hunt"]

ILLEGAL_CHANGE_COST = 10.0
# A strategy builds a view for each move, which costs about as much as this many replayed ones.
STRATEGY_MOVE_WORK = 4

# A check that steers the search, and the index of the line that it goes before.
_Lure = tuple[int, Condition]


class Hunt:
    """It starts from one of `pairs`. Each method gives the pair that it found, or none."""

    def __init__(self, asked: Asked, record: Record, pairs: list[Pair], number: int) -> None:
        self.asked, self.record, self.pairs = asked, record, pairs
        self.rng = Random(f"{asked.question.seed}/hunt/{number}")
        self.score = asked.game.fact_named["score"]
        effort = max(asked.game.effort.get(one, 1) for one in asked.strategies)
        self.move_work = STRATEGY_MOVE_WORK * effort

    def other_result(self, name: str, budget: int) -> list[Pair]:
        """Other winners or losers, if all completions so far agree on them."""
        usual, *others = {getattr(pair.changed.state, name) for pair in self.pairs}
        if others or self._is_pointless(name):
            return []

        def distance(pair: Pair) -> float:
            """Nearer is a smaller lead, above all one that the change itself has cut."""
            if getattr(pair.changed.state, name) != usual:
                return 0.0
            lead = _lead(pair.changed.state, usual)
            return 0.1 + 2 * log1p(lead) + (lead >= _lead(pair.recorded, usual))

        found = self._search(distance, budget)
        if found and name == "winners":
            found += self._wins_like(found[0], usual, budget)
        return found

    def _wins_like(self, pair: Pair, usual: tuple[str, ...], budget: int) -> list[Pair]:
        """A rare way to win is often open to others: each takes over the new winner's moves."""
        state = pair.changed.state
        winner = next((player for player in state.winners if player not in usual), None)
        others = [player for player in state.players if player not in (*usual, *state.winners)]
        found: list[Pair] = []
        for player in others if winner else ():
            near = _renamed(pair.completion, {str(winner): player, player: str(winner)})
            found += self._search(partial(_behind, player), budget // len(state.players), near=near)
        return found

    def win(self, player: str, budget: int) -> list[Pair]:
        """A win for this player, alone or shared."""
        if any(player in pair.changed.state.winners for pair in self.pairs):
            return []
        # Where the change leaves the standings alone, `other_result` is the hunt that may pay.
        is_idle = all(_standings(p.recorded) == _standings(p.changed.state) for p in self.pairs)
        if self._is_pointless("winners") or (is_idle and self._is_checked("winners")):
            return []

        lures: list[_Lure | None] = [*self._lures_to_the_top(player), None]
        for lure in lures:
            if found := self._search(partial(_behind, player), budget // len(lures), lure):
                usual = self.pairs[0].recorded.winners
                is_rare = all(pair.changed.state.winners == usual for pair in self.pairs)
                return found + self._wins_like(found[0], usual, budget) if is_rare else found
        return []

    def extreme(self, sign: int, budget: int) -> list[Pair]:
        """A lower score (-1) or a higher (1) for the winner or loser whom the change moves most."""
        recorded = self.pairs[0].recorded
        moved = {
            player: sum(
                abs(p.changed.state.score(player) - p.recorded.score(player)) for p in self.pairs
            )
            for player in (*recorded.winners, *recorded.losers)
        }
        if not any(moved.values()) or not self.pairs[0].changed.state.over:
            return []
        player = max(moved, key=moved.__getitem__)
        pair = max(self.pairs, key=lambda pair: sign * pair.changed.state.score(player))
        walk = Walk(self.asked, self.record, pair, player, sign, self.rng)
        if sign < 0 and self.score.trend is Trend.RISING and (had := walk.changed.score(player)):
            # What was scored before the two matches part is a floor, so that is lowered first.
            lure = (walk.start, Condition(FactRef(self.score, (player,)), "<", (had,)))
            budget -= (share := budget // 3)
            for lower in self._search(lambda pair: 0.0, share, lure):
                walk = Walk(self.asked, self.record, lower, player, sign, self.rng)
        found = walk.search(budget, self.move_work) or walk.pair
        is_further = sign * found.changed.state.score(player) > sign * pair.changed.state.score(
            player
        )
        return [found] if is_further and found.changed.state.over else []

    def _lures_to_the_top(self, player: str) -> list[_Lure]:
        """The search fills a gap towards the check that ends it. So a check of a winning score,
        after the first gap or the last, has this player act far more often than chance would."""
        gaps = [index for index, line in enumerate(self.record.lines) if isinstance(line, Gap)]
        if self.score.trend is not Trend.RISING:
            return []
        states = [pair.changed.state for pair in self.pairs]
        top = min(state.score(leader) for state in states for leader in _leaders(state))
        wanted = Condition(FactRef(self.score, (player,)), ">=", (top,))
        return [(index + 1, wanted) for index in dict.fromkeys(gaps[:1] + gaps[-1:])]

    def _search(
        self,
        distance: Callable[[Pair], float],
        budget: int,
        lure: _Lure | None = None,
        near: Completion | None = None,
    ) -> list[Pair]:
        """For a completion whose distance is 0."""
        asked, record = self.asked, self.record

        def far(pair: Pair) -> float:
            return distance(pair) if pair.changed.state.over else ILLEGAL_CHANGE_COST

        def pair_of(completion: Completion) -> Pair:
            moves = completion.moves
            if lure:
                completion = replace(completion, moves=moves[: lure[0]] + moves[lure[0] + 1 :])
            return play_pair(asked, record, completion, 0)

        def cost(completion: Completion) -> float:
            annealer.work += sum(map(len, completion.moves))
            try:
                pair = pair_of(completion)
            except Unanswerable:
                return ILLEGAL_CHANGE_COST
            annealer.work += self.move_work * pair.changed.improvised
            return far(pair)

        closest = min(self.pairs, key=far)
        searched, near = record, near or closest.completion
        if lure:
            at, lines = lure[0], record.lines
            searched = replace(record, lines=(*lines[:at], Check((lure[1],)), *lines[at:]))
            near = replace(near, moves=(*near.moves[:at], (), *near.moves[at:]))
        annealer = Annealer(searched, self.rng, must_finish=closest.recorded.over, extra_cost=cost)
        completion = annealer.search(budget, near=near)
        return [pair_of(completion)] if completion else []

    def _is_pointless(self, name: str) -> bool:
        """Whether the match does not end, or nothing was changed and a check gives this fact."""
        asked = self.asked
        changes = asked.changes_rulings or asked.new_moves or asked.replaces_line
        is_as_recorded = not changes and asked.question.then == "follow"
        return not self.pairs[0].changed.state.over or (is_as_recorded and self._is_checked(name))

    def _is_checked(self, name: str) -> bool:
        checks = (line for line in self.asked.record.lines if isinstance(line, Check))
        conditions = (condition for check in checks for condition in check.conditions)
        return any(
            (str(c.ref), c.op, len(c.values)) == (name, "=", 1) and c.values[0] for c in conditions
        )


def _behind(player: str, pair: Pair) -> float:
    state = pair.changed.state
    gap = min(map(state.standing, _leaders(state))) - state.standing(player)
    return 0.0 if player in state.winners else 0.1 + log1p(max(0, gap))


def _renamed(completion: Completion, names: dict[str, str]) -> Completion:
    """It may no longer fit the record, which the search then mends."""

    def renamed(value: Any) -> Any:
        return tuple(map(renamed, value)) if isinstance(value, tuple) else names.get(value, value)

    moves = tuple(
        tuple(Move(renamed(move.actor), move.verb, renamed(move.args)) for move in line)
        for line in completion.moves
    )
    return replace(completion, moves=moves)


def _leaders(state: State) -> tuple[str, ...]:
    """Those to catch. The top score may belong to someone who is barred from winning."""
    return state.winners or state.best(state.players)


def _standings(state: State) -> tuple[object, ...]:
    return (state.winners, *map(state.standing, state.players))


def _lead(state: State, named: tuple[str, ...]) -> float:
    """How near the closest of the others stands to those named."""
    others = [state.standing(player) for player in state.players if player not in named]
    return min((abs(state.standing(p) - other) for p in named for other in others), default=0.0)
