"""Completes a partial record by simulated annealing. It can find a match, never rule one out."""

from bisect import bisect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from math import inf, log, log1p
from random import Random

from replay.analysis.search.completion import Completion, make_setup, option_choices, random_setup
from replay.analysis.search.filling import Filler, GapFiller, Wish
from replay.analysis.search.matching import try_move
from replay.analysis.search.outlook import idle_gaps, outlooks, size_of
from replay.core import Condition, Malformed, Move, Setup, State
from replay.record import Check, Gap, MoveLine, Record

TEMPERATURE = 0.2
UNPLAYABLE = 1.5
UNFINISHED = 1.0
# Keeps the search from drifting into ever longer matches where nothing forces an end.
PER_MOVE = 0.005
USUAL_GAP = 4
RESTART_UNIT = 250
# Counted in moves tried, so that an answer repeats on any machine.
DEFAULT_BUDGET = 1_500_000
OVERRUN = 10_000
# Past this size, merely going through a record counts as work: a move for every few items.
USUAL_SIZE, ITEMS_PER_MOVE = 500, 4
# Changes are tried in at most this many of the lines that come after the match has ended.
MOST_TOO_LATE = 30


@dataclass(slots=True)
class Attempt:
    setup: Setup
    moves: list[tuple[Move, ...]]
    costs: list[float]
    # The position before each line at which there is a choice.
    before: dict[int, State]
    total: float = 0.0
    # With an unknown order: the first recorded actor who is out of turn, and whose turn it is.
    misseated: tuple[str, str] | None = None

    def completion(self) -> Completion:
        return Completion(self.setup, tuple(self.moves))


class Annealer:
    """`extra_cost` judges a whole attempt, fitting or not, and is 0 for a wanted one."""

    def __init__(
        self,
        record: Record,
        rng: Random,
        *,
        must_finish: bool = True,
        extra_cost: Callable[[Completion], float] | None = None,
    ) -> None:
        self.record = record
        self.rng = rng
        self.must_finish = must_finish
        self.extra_cost = extra_cost
        self.outlooks = outlooks(record.lines, record.game.guide.needs)
        for index in idle_gaps(record.lines):
            del self.outlooks[index]
        self.free = sorted(self.outlooks)
        self.overhead = max(0, sum(map(size_of, record.lines)) - USUAL_SIZE) // ITEMS_PER_MOVE
        self.allowance = inf
        self.work = 0
        self.best: Attempt | None = None

    def search(
        self, budget: int = DEFAULT_BUDGET, near: Completion | None = None, overrun: int = OVERRUN
    ) -> Completion | None:
        """An attempt that has begun may take `overrun` moves more than the budget."""
        self.allowance = budget + overrun + self.overhead
        # Going back to a given start would only throw progress away.
        for steps in [budget] if near else _luby():
            setup = near.setup if near else random_setup(self.record, self.rng)
            wishes = {index: self._first_wishes(index, near) for index in self.free}
            current = self._replay(setup, None, wishes, inf)
            # Each swap seats one recorded actor. Random ones would seldom find a row of five.
            for _ in setup.roster.players:
                if current and current.misseated:
                    current = self._reseated(current, inf) or current
            for _ in range(steps * RESTART_UNIT if current else 0):
                assert current
                if self.best is None or current.total < self.best.total:
                    self.best = current
                if not current.total:
                    return current.completion()
                if self.work >= budget:
                    break
                current = self._neighbour(current) or current
            if current and not current.total:
                return current.completion()
            if self.work >= budget:
                break
        return None

    def _first_wishes(self, index: int, near: Completion | None) -> list[Wish]:
        """A gap starts with a few moves, or all completions would leave an unneeded one empty."""
        if near:
            return list(near.moves[index])
        return [None] * int(self.rng.expovariate(1 / USUAL_GAP))

    def _neighbour(self, current: Attempt) -> Attempt | None:
        # Drawing the Metropolis threshold first lets a bad replay stop early.
        limit = current.total - TEMPERATURE * log(1 - self.rng.random())
        if current.misseated and self.rng.random() < 0.3:
            return self._reseated(current, limit)
        if self.record.has_open_setup and (not self.free or self.rng.random() < 0.15):
            wishes = {index: list[Wish](current.moves[index]) for index in self.free}
            return self._replay(self._changed_setup(current.setup), None, wishes, limit)
        if not self.free:
            self.work += DEFAULT_BUDGET
            return None
        return self._replay(current.setup, current, self._changed_moves(current), limit)

    def _reseated(self, current: Attempt, limit: float) -> Attempt | None:
        assert current.misseated
        near = current.completion().reseated(*current.misseated)
        wishes = {index: list[Wish](near.moves[index]) for index in self.free}
        return self._replay(near.setup, None, wishes, limit)

    def _changed_setup(self, setup: Setup) -> Setup:
        players, options = list(setup.roster.players), dict(setup.options)
        open_options = [name for name, part in self.record.options.items() if part.is_open]
        if self.record.order == "unknown" and (not open_options or self.rng.random() < 0.5):
            one, other = self.rng.sample(range(len(players)), 2)
            players[one], players[other] = players[other], players[one]
        else:
            name = self.rng.choice(open_options)
            options[name] = self.rng.choice(option_choices(self.record)[name])
        return make_setup(self.record, tuple(players), options)

    def _pick_place(self, current: Attempt) -> tuple[int, int]:
        """A line and an offset in it: half the time shortly before the first failure."""
        rng = self.rng
        failure = next((i for i, cost in enumerate(current.costs) if cost), len(current.costs))
        in_play = bisect(self.free, False, key=lambda index: current.before[index].over)
        free = self.free[: in_play + MOST_TOO_LATE]
        earlier = [index for index in free if index <= failure] or free
        if rng.random() < 0.5:
            index = earlier[max(0, len(earlier) - 1 - int(rng.expovariate(1.0)))]
            size = len(current.moves[index])
            return index, max(0, size - int(rng.expovariate(1 / (2 + size / 8))))
        among = earlier if rng.random() < 0.5 else free
        index = rng.choices(among, [1 + len(current.moves[index]) for index in among])[0]
        return index, rng.randint(0, len(current.moves[index]))

    def _changed_moves(self, current: Attempt) -> dict[int, list[Wish]]:
        rng = self.rng
        index, place = self._pick_place(current)
        wishes = list[Wish](current.moves[index])
        changed = {index: wishes}
        last = min(place, len(wishes) - 1)
        roll = rng.random()
        if roll < 0.15 and wishes:
            self._trade_arguments(current, changed, index, last)
        elif not isinstance(self.record.lines[index], Gap):
            wishes.clear()
        elif roll < 0.5 and wishes:
            wishes[last] = current.moves[index][last].actor
        elif roll < 0.65 and wishes:
            del wishes[last : last + 1 + int(rng.expovariate(1.5))]
        elif roll < 0.85:
            wishes[place:place] = [None] * (1 + int(rng.expovariate(1.0)))
        else:
            wishes[place:] = [None] * int(rng.expovariate(1 / (2 + len(wishes) - place)))
        return changed

    def _trade_arguments(
        self, current: Attempt, changed: dict[int, list[Wish]], index: int, place: int
    ) -> None:
        """Two like moves trade their last argument: the only small change to a finished deal."""
        move = current.moves[index][place]
        alike = [
            (other_index, other_place, other)
            for other_index in self.free
            for other_place, other in enumerate(current.moves[other_index])
            if other[:2] == move[:2] and other.args[-1:] != move.args[-1:]
        ]
        if not alike:
            changed[index][place] = move.actor
            return
        other_index, other_place, other = self.rng.choice(alike)
        others = changed.setdefault(other_index, list(current.moves[other_index]))
        changed[index][place] = move._replace(args=move.args[:-1] + other.args[-1:])
        others[other_place] = other._replace(args=other.args[:-1] + move.args[-1:])

    def _replay(
        self, setup: Setup, old: Attempt | None, changed: dict[int, list[Wish]], limit: float
    ) -> Attempt | None:
        """Replays softly from the first changed line. None if it costs more than `limit`, or
        takes more work than is allowed."""
        self.work += 1 + self.overhead
        if old:
            start = min(changed)
            state = old.before[start]
            attempt = Attempt(setup, old.moves[:start], old.costs[:start], dict(old.before))
            attempt.total = sum(attempt.costs)
            attempt.misseated = old.misseated if attempt.total else None
        else:
            try:
                start, state, attempt = 0, setup.start(), Attempt(setup, [], [], {})
            except Malformed:
                self.work += 100
                return None
        for index in range(start, len(self.record.lines)):
            line, cost = self.record.lines[index], 0.0
            moves: tuple[Move, ...] = ()
            if index in self.outlooks:
                attempt.before[index] = state
                # Once it is over nothing changes the position, so all later lines can share it.
                if not state.over:
                    wishes = changed.get(index, list[Wish](old.moves[index]) if old else [])
                    state, moves = self._fill(index, state, wishes)
            elif isinstance(line, MoveLine):
                self.work += 1
                moves = (played,) if (played := try_move(state, line.move)) else ()
            elif isinstance(line, Check):
                cost = sum(shortfall(condition, state) for condition in line.conditions)
            if isinstance(line, MoveLine) and not moves:
                cost = UNPLAYABLE
                if self.record.order == "unknown" and not attempt.total:
                    attempt.misseated = _misseated(line, state)
            attempt.moves.append(moves)
            attempt.costs.append(cost)
            attempt.total += cost
            if attempt.total > limit or self.work > self.allowance:
                return None
        attempt.total += UNFINISHED * (self.must_finish and not state.over)
        if self.extra_cost:
            attempt.total += self.extra_cost(attempt.completion())
        if attempt.total and self.record.game.free_order:
            attempt.total += PER_MOVE * sum(map(len, attempt.moves))
        return attempt if attempt.total <= limit else None

    def _fill(self, index: int, state: State, wishes: list[Wish]) -> tuple[State, tuple[Move, ...]]:
        line, outlook = self.record.lines[index], self.outlooks[index]
        filler: Filler
        if isinstance(line, Gap):
            filler = GapFiller(state, line, outlook, self.rng, self.allowance - self.work)
            filler.fill(wishes, self.must_finish)
        else:
            assert isinstance(line, MoveLine)
            filler = Filler(state, outlook, self.rng)
            filler.fill_line(line, wishes)
        self.work += filler.effort
        # The position before this line is kept for later replays, so play on in a copy.
        return (filler.state.clone() if filler.state is state else filler.state), tuple(
            filler.moves
        )


def _misseated(line: MoveLine, state: State) -> tuple[str, str] | None:
    actor, movers = line.actor.value, () if state.over else state.movers()
    if actor in state.players and actor not in movers:
        return next(((str(actor), mover) for mover in movers if mover in state.players), None)
    return None


def shortfall(condition: Condition, state: State) -> float:
    """The cost of a condition. A wrong result costs less the nearer the standings come to it."""
    distance: float = condition.distance(state)
    if not distance:
        return 0.0
    name, keys, wanted = condition.ref.fact.name, condition.ref.keys, condition.values[0]
    if name in ("winners", "losers", "won", "lost") and condition.op in ("=", ">="):
        named = wanted if isinstance(wanted, tuple) else keys if wanted else ()
        standings = {player: state.standing(player) for player in state.players}
        edge = (max if name in ("winners", "won") else min)(standings.values())
        distance += sum(log1p(abs(edge - standings[str(player)])) for player in named)
    return log1p(distance)


def _luby() -> Iterator[int]:
    """1, 1, 2, 1, 1, 2, 4, …: restart lengths that are never far from the best fixed one."""
    for block in count(1):
        length = 1
        while length <= block & -block:
            yield length
            length *= 2
