"""Proves how a what-if ends, by following a game's traces through every gap of the record.

It carries the set of (recorded, changed) values down the lines, as `rerun` would play them. The
record's checks and `keep` filter the recorded side. A fact that is the same in every changed
value at the end holds in every completion.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product
from math import prod
from typing import Any, NamedTuple, TypeVar

from replay.analysis.questions.pairs import opening_penalties
from replay.analysis.questions.question import Asked
from replay.analysis.search.completion import count_setups, every_setup
from replay.analysis.search.exact import Budget, OverBudget
from replay.analysis.search.matching import FEW_COMBINATIONS
from replay.core import DEALER, Condition, Malformed, Move, Setup, Trace, Value
from replay.record import Check, Gap, Line, MoveLine

__all__ = ["prove"]

# In values looked at, each a few microseconds. Past it nothing is proved.
BUDGET = 50_000
MOST_SETUPS = 8
# An argument with more values than this is not listed.
MOST_VALUES = 64
_FOR_EACH = {"winners": "won", "losers": "lost"}

T = TypeVar("T")


class _Both(NamedTuple):
    recorded: Hashable
    changed: Hashable
    # Whether nothing has told the two matches apart yet, so that they are playing alike.
    in_step: bool


def prove(asked: Asked, *, finished: bool = True) -> dict[str, Any]:
    """The facts with which the changed match ends in every completion, unless it is cut off.

    With `finished`, the completions are those in which the recorded match reaches its end.
    """
    record = asked.record
    if not asked.game.traces or count_setups(record) > MOST_SETUPS:
        return {}
    try:
        budget = Budget(BUDGET)
        return _agreed([_prove(asked, setup, finished, budget) for setup in every_setup(record)])
    except Malformed:
        return {}


def _prove(asked: Asked, setup: Setup, finished: bool, budget: Budget) -> dict[str, Any]:
    assert asked.game.traces
    named = [
        Move(
            str(line.actor.value),
            line.verb,
            tuple(None if p.is_open else p.value for p in line.args),
        )
        for line in asked.record.lines
        if isinstance(line, MoveLine) and not line.actor.is_open
    ]
    both = (asked.game.traces(one, named) for one in (setup, replace(setup, rulings=asked.rulings)))
    proved: dict[str, Any] = {}
    # What the earlier traces have proved still stands.
    with suppress(OverBudget):
        for recorded, changed in zip(*both, strict=True):
            walk = _Walk(asked, _Side(recorded, budget), _Side(changed, budget), budget)
            proved |= _agreed(list(map(walk.changed.facts, walk.endings(finished))))
    for whole, each in _FOR_EACH.items():
        verdicts = {player: proved.get(f"{each}.{player}") for player in setup.roster.players}
        if None not in verdicts.values():
            proved[whole] = tuple(sorted(filter(verdicts.get, verdicts)))
    return proved


def _agreed(many: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Of none at all nothing is claimed: the record has no completion."""
    return dict(set.intersection(*(set(one.items()) for one in many))) if many else {}


class _Side:
    """A trace that remembers its answers."""

    def __init__(self, trace: Trace[Any, Any], budget: Budget) -> None:
        self.trace, self.budget = trace, budget
        self.start = trace.read(trace.setup.start())
        self.facts = cache(self._facts)
        self.moves = cache(self._moves)
        self._after = cache(lambda value, move: tuple(trace.after(value, move)))

    def _facts(self, value: Hashable) -> dict[str, Any]:
        self.budget.spend(len(self.trace.players))
        facts = dict(self.trace.facts(value))
        for whole, each in _FOR_EACH.items():
            if not facts["over"]:
                facts[whole] = ()
            if whole in facts:
                facts |= {f"{each}.{p}": p in facts[whole] for p in self.trace.players}
        return facts

    def _moves(self, value: Hashable) -> tuple[Move, ...]:
        return () if self.is_over(value) else tuple(self.trace.moves(value))

    def is_over(self, value: Hashable) -> bool:
        return bool(self.facts(value)["over"])

    def after(self, value: Hashable, moves: Iterable[Move]) -> set[Hashable]:
        found: set[Hashable] = set()
        for move in () if self.is_over(value) else moves:
            values = self._after(value, move)
            self.budget.spend(1 + len(values))
            found.update(values)
        return found

    def reach(self, value: Hashable, also: Sequence[Move] = ()) -> set[Hashable]:
        """Wherever any number of regular moves, and of these, can lead."""
        return _closure({value}, lambda one: self.after(one, (*self.moves(one), *also)))

    def may_meet(self, value: Hashable, condition: Condition) -> bool:
        self.budget.spend()
        facts, name = self.facts(value), str(condition.ref)
        if name in facts:
            return condition.accepts(facts[name])
        if name not in _FOR_EACH or condition.op != "=":
            return True
        known = {p: facts.get(f"{_FOR_EACH[name]}.{p}") for p in self.trace.players}
        return any(
            all(is_one in (None, p in people) for p, is_one in known.items())
            for people in condition.values
            if isinstance(people, tuple)
        )


def _closure(start: set[T], onward: Callable[[T], Iterable[T]]) -> set[T]:
    found, waiting = set(start), list(start)
    while waiting:
        new = set(onward(waiting.pop())) - found
        found |= new
        waiting += new
    return found


class _Walk:
    """One trace down one record. `endings` takes the same steps as a what-if's replay."""

    def __init__(self, asked: Asked, recorded: _Side, changed: _Side, budget: Budget) -> None:
        self.asked, self.recorded, self.changed, self.budget = asked, recorded, changed, budget
        self.game, self.roster = asked.game, asked.record.roster
        one, other = recorded.trace.setup, changed.trace.setup
        self.ruled = {n for n in self.game.ruling_named if one.ruling(n) != other.ruling(n)}
        self.pairs = {_Both(recorded.start, changed.start, recorded.start == changed.start)}
        self.move_was_changed = False

    def endings(self, finished: bool) -> set[Hashable]:
        asked, then = self.asked, self.asked.question.then
        lines, point = asked.with_assumptions().lines, asked.point + bool(asked.assumed)
        first = opening_penalties(asked)
        self._suppose(asked.new_moves[:first])
        self._follow(lines[:point])
        self._suppose(asked.new_moves[first:])
        self.move_was_changed = asked.changes_a_move
        if self.move_was_changed:
            self._part()
        resume = point + asked.replaces_line if then == "follow" else len(lines)
        self._pass_over(lines[point:resume])
        self._follow(lines[resume:])
        found: set[Hashable] = set()
        for ended, value in {(self.recorded.is_over(p.recorded), p.changed) for p in self.pairs}:
            if finished and not ended:
                continue
            if then == "stop" or (then == "follow" and not ended):
                found.add(value)
            else:
                found.update(filter(self.changed.is_over, self.changed.reach(value)))
        return found

    def _part(self) -> None:
        self.pairs = {pair._replace(in_step=False) for pair in self.pairs}

    def _suppose(self, lines: Sequence[MoveLine]) -> None:
        """A completion in which a supposed move is illegal is left out of the answer."""
        for moves in map(self._moves_of, lines):
            self.pairs = {
                _Both(pair.recorded, value, False)
                for pair in self.pairs
                for value in self.changed.after(pair.changed, moves)
            }

    def _pass_over(self, lines: Sequence[Line]) -> None:
        """Lines that only the recorded match plays. They still rule completions out."""
        if any(isinstance(line, MoveLine | Gap) for line in lines):
            self._part()
        for line in lines:
            self._line(line, replayed=False)

    def _follow(self, lines: Sequence[Line]) -> None:
        for line in lines:
            self._line(line, replayed=self.game.free_order)
        if self.game.free_order or not any(isinstance(line, MoveLine | Gap) for line in lines):
            return
        # In a game of turns, a match that has parted from the record may replace, reorder or
        # add moves. So it was left standing where it parted, and now goes anywhere that it can.
        acts = [
            move
            for line in lines
            if isinstance(line, MoveLine) and not self._is_regular(line.verb)
            for move in self._moves_of(line)
            if not self.move_was_changed
        ]
        reach = cache(lambda value: self.changed.reach(value, acts))
        pairs = {pair for pair in self.pairs if pair.in_step}
        for pair in self.pairs - pairs:
            self.budget.spend(len(reach(pair.changed)))
            pairs.update(pair._replace(changed=value) for value in reach(pair.changed))
        self.pairs = pairs

    def _line(self, line: Line, *, replayed: bool) -> None:
        """Unless it is `replayed`, a changed match that is out of step stands still."""
        if isinstance(line, Check):
            meets = self.recorded.may_meet
            self.pairs = {
                pair for pair in self.pairs if all(meets(pair.recorded, c) for c in line.conditions)
            }
        elif isinstance(line, Gap):
            self.pairs = self._gap(line, replayed=replayed)
        elif isinstance(line, MoveLine):
            moves = self._moves_of(line)
            self.pairs = {
                reached
                for pair in self.pairs
                for move in moves
                for reached in self._play(pair, move, replayed, line, moves)
            }

    def _gap(self, gap: Gap, *, replayed: bool) -> set[_Both]:
        recorded, names = self.recorded, [str(ref) for ref in gap.keep]

        @cache
        def keeps(before: Hashable, after: Hashable) -> bool:
            was, now = recorded.facts(before), recorded.facts(after)
            return all(was[name] == now[name] for name in names if name in was and name in now)

        @cache
        def open_moves(value: Hashable, other: Hashable) -> list[Move]:
            """Of the moves that matter to either side, those that the gap may hold."""
            moves = {*recorded.moves(value), *(self.changed.moves(other) if replayed else ())}
            return [m for m in moves if any(keeps(value, v) for v in recorded.after(value, (m,)))]

        @cache
        def alone(value: Hashable) -> set[Hashable]:
            return recorded.after(value, recorded.moves(value))

        def onward(pair: _Both) -> list[_Both]:
            if pair.in_step or replayed:
                moves = open_moves(pair.recorded, pair.changed)
                reached = [one for move in moves for one in self._play(pair, move, replayed)]
            else:
                reached = [_Both(value, pair.changed, False) for value in alone(pair.recorded)]
                self.budget.spend(len(reached))
            return [one for one in reached if keeps(pair.recorded, one.recorded)]

        return _closure(self.pairs, onward)

    def _play(
        self,
        pair: _Both,
        move: Move,
        replayed: bool,
        line: MoveLine | None = None,
        fitting: Sequence[Move] = (),
    ) -> list[_Both]:
        """The recorded match plays the move. `fitting` are all those that its line could mean."""
        if not (values := self.recorded.after(pair.recorded, (move,))):
            return []
        if pair.in_step and not self._parts_at(pair.recorded, move):
            return [_Both(value, value, True) for value in values]
        changed = self._replay(pair.changed, move, line, fitting) if replayed else {pair.changed}
        self.budget.spend(len(values) * len(changed))
        return [_Both(one, other, False) for one in values for other in changed]

    def _parts_at(self, value: Hashable, move: Move) -> bool:
        if not self.ruled:
            return False
        # A forfeit is replayed only if every fact is as it was, and a ruling can alter one.
        return move.verb == "forfeit" or not self.ruled.isdisjoint(
            self.recorded.trace.consults(value, move)
        )

    def _replay(
        self, value: Hashable, move: Move, line: MoveLine | None, fitting: Sequence[Move]
    ) -> set[Hashable]:
        """The move is tried as it was, then as any other that fits its line, or else dropped."""
        is_reaction = self.move_was_changed and not self._is_regular(move.verb)
        if is_reaction or self.changed.is_over(value):
            return {value}
        allows = self.changed.trace.allows
        if move.verb != "forfeit" and None not in move.args and allows(value, move):
            return self.changed.after(value, (move,))
        found = self.changed.after(value, fitting or (move,))
        if line and move.verb != "forfeit" and _is_matched_in_full(line, fitting):
            pairs = zip(line.args, move.args, strict=True)
            if allows(value, move._replace(args=tuple(a if p.choices else None for p, a in pairs))):
                return found
        return found | {value}

    def _is_regular(self, verb: str) -> bool:
        return self.game.verb_named[verb].regular

    def _moves_of(self, line: MoveLine) -> list[Move]:
        verb = self.game.verb_named[line.verb]
        able = (DEALER,) if verb.by_dealer else self.roster.people
        actors = list(filter(line.actor.fits, able))
        domains: list[Collection[Value]] = []
        for param, part in zip(verb.params, line.args, strict=True):
            if part.choices and None not in part.choices:
                domains.append(part.choices)
            else:
                values = param.kind.values(self.roster)
                domains.append(values if values and len(values) <= MOST_VALUES else (None,))
        self.budget.spend(len(actors) * prod(map(len, domains)))
        return [Move(actor, line.verb, args) for actor in actors for args in product(*domains)]


def _is_matched_in_full(line: MoveLine, fitting: Sequence[Move]) -> bool:
    """Whether a replay tries every move that fits, and so finds a legal one if there is any."""
    is_listed = len(fitting) <= FEW_COMBINATIONS and None not in fitting[0].args
    return is_listed and all(part.choices != (None,) for part in line.args)
