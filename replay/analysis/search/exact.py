"""Follows every way in which a record could have gone. Only this can prove it wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from replay.analysis.search.completion import Completion, count_setups, every_setup
from replay.analysis.search.matching import (
    candidates,
    checked,
    lists_every_fit,
    possible_actors,
    try_move,
)
from replay.analysis.search.merging import Merger
from replay.analysis.search.outlook import (
    Outlook,
    TrendGuard,
    any_broken,
    idle_gaps,
    outlooks,
    size_of,
)
from replay.core import Condition, Malformed, Move, Problem, Refusal, State
from replay.core.deadline import require_time
from replay.language.faults import is_otherwise, never_holds, never_together, refused
from replay.record import Check, Gap, Line, MoveLine, Note, Record

# Positions held at once, whatever the budget. Each takes a kilobyte or two.
MOST_POSITIONS = 60_000
# A line costs a node for each position, and one more for each time that it is this large.
USUAL_LINE = 16


class OverBudget(Exception):
    """The search would take more than its budget, or the moves cannot all be listed."""


class Budget:
    def __init__(self, nodes: int) -> None:
        self.left = nodes

    def spend(self, nodes: int = 1) -> None:
        require_time()
        self.left -= nodes
        if self.left < 0:
            raise OverBudget


class Path(NamedTuple):
    """A position, and the moves that led to it as nested (earlier, line index, move)."""

    state: State
    trail: Any = None

    def completion(self, length: int) -> Completion:
        moves: list[list[Move]] = [[] for _ in range(length)]
        trail = self.trail
        while trail:
            trail, index, move = trail
            moves[index].append(move)
        return Completion(self.state.setup, tuple(tuple(reversed(line)) for line in moves))


@dataclass(slots=True)
class Sweep:
    """With a `problem`, `paths` are those that were still alive just before its line."""

    paths: list[Path]
    length: int
    problem: Problem | None = None
    pruned_by: set[int] = field(default_factory=set)


def sweep(
    record: Record, budget: Budget, *, merge: bool = True, merger: Merger | None = None
) -> Sweep:
    """Raises OverBudget. With `merge`, ways that reach the same state count as one.

    With a `merger`, within whose `run` it must be called, so do those whose pasts differ only
    in what neither a later line nor the merger's goal can tell.
    """
    budget.spend(count_setups(record) - 1)
    paths, error = [], None
    for setup in every_setup(record):
        try:
            paths.append(Path(setup.start()))
        except Malformed as malformed:
            error = malformed
    if error and not paths:
        return Sweep([], 0, Problem(None, error.code, error.text))
    ahead, idle = outlooks(record.lines), idle_gaps(record.lines)
    pruned: set[int] = set()
    for index, line in enumerate(record.lines):
        if index in idle or isinstance(line, Note):
            continue
        weight = 1 + size_of(line) // USUAL_LINE if len(paths) > 1 or index in ahead else 1
        # One position through the whole record is free: that much is only reading it.
        budget.spend((len(paths) - 1) * weight)
        if isinstance(line, Check):
            if merger:
                for path in paths:
                    merger.watch(path.state, line.conditions)
            alive = [path for path in paths if all(c.holds(path.state) for c in line.conditions)]
        elif isinstance(line, MoveLine) and not line.is_open:
            tried = ((path, try_move(path.state, line.move)) for path in paths)
            alive = [Path(path.state, (path.trail, index, move)) for path, move in tried if move]
        else:
            assert isinstance(line, MoveLine | Gap)
            branch = _Branching(index, ahead[index], budget, merge, pruned)
            if merger:
                branch.merger, branch.to_be_read = merger, _to_be_read(record.lines[index:])
            alive = branch.gap(paths, line) if isinstance(line, Gap) else branch.move(paths, line)
            if not alive and (guard := branch.first_pruned):
                return Sweep(paths, index, never_holds(record, guard.line, guard.condition), pruned)
        if not alive:
            return Sweep(paths, index, _diagnose(record, paths, index, bool(pruned)), pruned)
        paths = alive
    return Sweep(paths, len(record.lines))


def _to_be_read(lines: Sequence[Line]) -> tuple[Condition, ...]:
    """A fact that a gap keeps is given as a condition that is never settled."""
    checked = (c for line in lines if isinstance(line, Check) for c in line.conditions)
    kept = (ref for line in lines if isinstance(line, Gap) for ref in line.keep)
    return (*checked, *(Condition(ref, "=", ()) for ref in kept))


class _Branching:
    """The positions that one gap or one open move can lead to."""

    def __init__(
        self,
        index: int,
        outlook: Outlook,
        budget: Budget,
        merge: bool,
        pruned: set[int],
    ) -> None:
        self.index, self.outlook, self.budget, self.merge = index, outlook, budget, merge
        self.pruned = pruned
        self.first_pruned: TrendGuard | None = None
        self.seen: set[Any] = set()
        self.admitted = 0
        self.merger: Merger | None = None
        self.to_be_read: tuple[Condition, ...] = ()

    def move(self, paths: list[Path], line: MoveLine) -> list[Path]:
        found: list[Path] = []
        for path in paths:
            if possible_actors(path.state, line) and not lists_every_fit(path.state, line):
                raise OverBudget
            for move in candidates(path.state, line):
                self.budget.spend()
                if move and (played := try_move(state := path.state.clone(), move)):
                    found += self._admit(Path(state, (path.trail, self.index, played)))
        return found

    def gap(self, paths: list[Path], gap: Gap) -> list[Path]:
        level = [kept for path in paths for kept in self._admit(path)]
        found, depth = list(level), 0
        while level and depth != gap.most:
            level = [reached for path in level for reached in self._one_more(path, gap)]
            found += level
            depth += 1
        return found

    def _one_more(self, path: Path, gap: Gap) -> Iterator[Path]:
        before = path.state
        kept = [ref.read(before) for ref in gap.keep]
        for move in regular_moves(before, self.budget):
            self.budget.spend(len(kept) // USUAL_LINE)
            state = before.clone()
            state.apply(move)
            if self.merger and kept:
                self.merger.watch(state, self.to_be_read)
            if kept == [ref.read(state) for ref in gap.keep]:
                yield from self._admit(Path(state, (path.trail, self.index, move)))

    def _admit(self, path: Path) -> Iterator[Path]:
        if self.merger:
            self.budget.spend(len(self.to_be_read) // USUAL_LINE)
            self.merger.watch(path.state, self.to_be_read)
        if guard := any_broken(self.outlook.guards, path.state):
            self.first_pruned = self.first_pruned or guard
            self.pruned.add(guard.line)
            return
        if self.merge:
            if self.merger:
                key = self.merger.key(path.state, self.to_be_read)
            else:
                key = (id(path.state.setup), path.state.fingerprint())
            if key in self.seen:
                return
            self.seen.add(key)
        self.admitted += 1
        if self.admitted > MOST_POSITIONS:
            raise OverBudget
        yield path


def regular_moves(state: State, budget: Budget, actor: str | None = None) -> Iterator[Move]:
    """Every regular move in a position, or one mover's. Raises OverBudget."""
    verbs = state.setup.game.verb_named
    for mover in () if state.over else (actor,) if actor else state.movers():
        for move in state.legal_moves(mover):
            budget.spend()
            if verbs[move.verb].open_ended:
                raise OverBudget
            yield move


def _diagnose(record: Record, paths: list[Path], index: int, pruned: bool) -> Problem:
    line, state = record.lines[index], paths[0].state
    alone = len(paths) == 1 and not pruned
    if isinstance(line, Check):
        if not alone:
            never = (c for c in line.conditions if not any(c.holds(p.state) for p in paths))
            if condition := next(never, None):
                return never_holds(record, line.number, condition)
            return never_together(record, line.number)
        failed = next(c for c in line.conditions if not c.holds(state))
        return is_otherwise(record, line.number, failed, failed.ref.read(state))
    assert isinstance(line, MoveLine)
    refusals = [_refusal(path.state, line) for path in paths[:50]]
    refusal = refusals[0]
    if any(other.code != refusal.code for other in refusals):
        refusal = Refusal("no-such-move", record.game.verb_named[line.verb].clause)
    return refused(record, line.number, refusal)


def _refusal(state: State, line: MoveLine) -> Refusal:
    """Why the line cannot be played: the one reason if all its readings share it."""
    readings = zip(candidates(state, line), range(20), strict=False)
    moves = [move for move, _ in readings if move] if line.is_open else [line.move]
    refusals = []
    for move in moves:
        try:
            state.clone().apply(checked(state, move))
        except Refusal as refusal:
            refusals.append(refusal)
    if len({refusal.code for refusal in refusals}) == 1 and len(moves) == 1:
        return refusals[0]
    clauses = {refusal.clause for refusal in refusals}
    verb = state.setup.game.verb_named[line.verb]
    return Refusal("no-such-move", clauses.pop() if len(clauses) == 1 else verb.clause)
