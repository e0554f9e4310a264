"""Completes a record from its first line on, and takes moves back wherever it gets stuck.

Annealing replays the rest of a record for every change. Where each stretch of play has checks of
its own to meet, it is far cheaper to meet them in order. It can find a match, never rule one out.
"""

from random import Random
from typing import NamedTuple

from replay.analysis.search.completion import Completion, random_setup
from replay.analysis.search.filling import FIRST_HINT_SHARE, GUARDS_PER_MOVE, LISTED_PER_MOVE
from replay.analysis.search.matching import play_line, possible_actors, try_move
from replay.analysis.search.outlook import Outlook, any_broken, idle_gaps, outlooks, size_of
from replay.core import Malformed, Move, State
from replay.record import Check, Gap, MoveLine, Record

# A retreat takes back at least this many moves, and n times as many once in n times.
SHORTEST_RETREAT = 4
# Moves tried at one position before a retreat.
TRIES = 2
# The chance that a gap goes on where it could end.
LINGER = 0.75


class _Step(NamedTuple):
    """A move, the index of its line, how many moves that line now has, and the position after."""

    line: int
    moves: int
    move: Move
    state: State


class Backtracker:
    def __init__(self, record: Record, rng: Random, *, must_finish: bool = True) -> None:
        self.record = record
        self.rng = rng
        self.must_finish = must_finish
        self.outlooks = outlooks(record.lines, record.game.guide.needs)
        self.idle = idle_gaps(record.lines)
        self.path: list[_Step] = []
        self.left = 0

    def search(self, budget: int) -> Completion | None:
        """The budget is counted in moves tried."""
        self.left = budget
        while self.left > 0:
            if end := self._advance():
                moves: list[list[Move]] = [[] for _ in self.record.lines]
                for step in self.path:
                    moves[step.line].append(step.move)
                return Completion(end.setup, tuple(map(tuple, moves)))
            del self.path[-int(SHORTEST_RETREAT * self.rng.paretovariate(1)) :]
        return None

    def _advance(self) -> State | None:
        """Plays on from the last step. The final position, if every line was met."""
        self.left -= 1
        start, made, state = 0, 0, None
        if self.path:
            start, made, _, state = self.path[-1]
        else:
            try:
                state = random_setup(self.record, self.rng).start()
            except Malformed:
                return None
        for index in range(start, len(self.record.lines)):
            line = self.record.lines[index]
            # Every line counts, or a long record of notes would be gone through again for free.
            self.left -= 1 + size_of(line) // GUARDS_PER_MOVE
            if isinstance(line, Check):
                state = state if all(each.holds(state) for each in line.conditions) else None
            elif isinstance(line, MoveLine) and not made:
                state = self._play(index, line, state)
            elif isinstance(line, Gap) and index not in self.idle:
                state = self._fill(index, line, state, made)
            if state is None or self.left < 0:
                return None
            made = 0
        return state if state.over or not self.must_finish else None

    def _play(self, index: int, line: MoveLine, state: State) -> State | None:
        after = state.clone()
        move = play_line(after, line, self.rng, self._listed)
        if not move or (line.is_open and any_broken(self.outlooks[index].guards, after)):
            return None
        self.path.append(_Step(index, 1, move, after))
        return after

    def _fill(self, index: int, gap: Gap, state: State, made: int) -> State | None:
        outlook = self.outlooks[index]
        most = self.record.game.move_cap if gap.most is None else gap.most
        while made < most and not state.over and self.left > 0:
            may_end = self._may_end(state, outlook)
            if may_end and self.rng.random() > LINGER:
                break
            if not (found := self._one_more(state, gap, outlook)):
                return state if may_end else None
            (move, state), made = found, made + 1
            self.path.append(_Step(index, made, move, state))
        return state

    def _may_end(self, state: State, outlook: Outlook) -> bool:
        line = outlook.next_move
        if (self.must_finish and outlook.is_last) or (line and not possible_actors(state, line)):
            return False
        if not all(condition.holds(state) for condition in outlook.due):
            return False
        return not line or bool(play_line(state.clone(), line, self.rng, self._listed))

    def _one_more(self, state: State, gap: Gap, outlook: Outlook) -> tuple[Move, State] | None:
        for _ in range(TRIES):
            self.left -= 1 + (len(outlook.guards) + len(gap.keep)) // GUARDS_PER_MOVE
            move = try_move(after := state.clone(), self._new_move(state, outlook))
            keeps = move and all(ref.read(after) == ref.read(state) for ref in gap.keep)
            if move and keeps and not any_broken(outlook.guards, after):
                return move, after
        return None

    def _new_move(self, state: State, outlook: Outlook) -> Move:
        actor, guide = state.next_mover(self.rng), self.record.game.guide
        # Senseless moves must stay possible.
        if self.rng.random() > FIRST_HINT_SHARE:
            return state.random_move(actor, self.rng)
        aims_ahead = guide.aims_ahead or state.aims_ahead
        return state.aim(actor, self.rng, outlook.later if aims_ahead else outlook.due)

    def _listed(self, count: int) -> None:
        self.left -= count // LISTED_PER_MOVE
