"""Pushes one player's score under a change as low or as high as it will go.

The annealer spreads its changes over everyone and the whole record, and seldom finds these. This
walk changes only that player's filled moves, after the two matches part, so a step is cheap.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain
from random import Random

from replay.analysis.questions.pairs import Pair, play_pair, play_rest, start_rerun
from replay.analysis.questions.question import Asked, Unanswerable
from replay.analysis.questions.rerun import Planned, plan
from replay.analysis.search.completion import Completion
from replay.analysis.search.matching import play_line, try_move
from replay.core import Move, State
from replay.record import Check, Gap, MoveLine, Record

__all__ = ["Walk"]

# A filled move, or None for a new one by the player.
_Moves = tuple[tuple[Move | None, ...], ...]


def _parting_line(asked: Asked, pair: Pair) -> int:
    """The index of the record's line before which the two matches are the same."""
    step, played = pair.part_at(), accumulate(map(len, pair.completion.moves))
    return min(asked.point, sum(count < step for count in played))


class Walk:
    """It keeps any change that fits the record and is no worse. `sign` is -1 to go low."""

    def __init__(
        self, asked: Asked, record: Record, pair: Pair, player: str, sign: int, rng: Random
    ) -> None:
        self.asked, self.record, self.pair = asked, record, pair
        self.player, self.sign, self.rng = player, sign, rng
        self.start = start = _parting_line(asked, pair)
        self.lines = record.lines[start:]
        past = replace(pair.completion, moves=pair.completion.moves[:start])
        planned, self.recorded = plan(replace(record, lines=record.lines[:start]), past)
        rerun = start_rerun(asked, past.setup, 0)
        rerun.follow(list(chain.from_iterable(planned)))
        self.changed = rerun.state
        self.work = 0

    def search(self, budget: int, move_work: int) -> Pair | None:
        """The furthest that it gets, if that is further than where it began."""
        gaps = [index for index, line in enumerate(self.lines) if isinstance(line, Gap)]
        completion, found = self.pair.completion, None
        moves, best = completion.moves[self.start :], self._value(self.pair.changed.state)
        while gaps and self.work < budget:
            self.work += 1
            if not (fitted := self._fit(self._altered(moves, self.rng.choice(gaps)))):
                continue
            planned, recorded = fitted
            rerun = start_rerun(self.asked, completion.setup, 0, self.changed.clone())
            try:
                play_rest(self.asked, rerun, planned, recorded, self.start)
            except Unanswerable:
                continue
            self.work += len(rerun.moves) + move_work * rerun.improvised
            if rerun.state.over and (value := self._value(rerun.state)) >= best:
                moves = tuple(tuple(each.move for each in line) for line in planned)
                if value > best:
                    best, found = value, completion.moves[: self.start] + moves
        if found is None:
            return None
        return play_pair(self.asked, self.record, Completion(completion.setup, found), 0)

    def _value(self, state: State) -> int:
        return self.sign * state.score(self.player)

    def _altered(self, moves: _Moves, gap: int) -> _Moves:
        """With one move of this gap put in, drawn again or taken out."""
        old = moves[gap]
        place = self.rng.randint(0, len(old))
        new, dropped = self.rng.choice((((None,), 0), ((None,), 0), ((None,), 1), ((), 1)))
        return (*moves[:gap], (*old[:place], *new, *old[place + dropped :]), *moves[gap + 1 :])

    def _fit(self, moves: _Moves) -> tuple[list[list[Planned]], State] | None:
        """As `plan` gives it, less the filled moves that have become illegal. None if it no longer
        fits the record."""
        state, planned = self.recorded.clone(), []
        for line, wished in zip(self.lines, moves, strict=True):
            self.work += len(wished)
            played: list[Planned] = []
            if isinstance(line, Check) and not all(c.holds(state) for c in line.conditions):
                return None
            if isinstance(line, Gap):
                kept = [ref.read(state) for ref in line.keep]
                for each in self._fill(state, wished):
                    played.append(each)
                    is_too_long = line.most is not None and len(played) > line.most
                    if is_too_long or kept != [ref.read(state) for ref in line.keep]:
                        return None
            elif isinstance(line, MoveLine):
                assert wished[0]
                before = state.round
                reason = self.record.game.read_facts(state) if line.verb == "forfeit" else None
                if not (move := try_move(state, wished[0]) or play_line(state, line, self.rng)):
                    return None
                played.append(Planned(move, line, before, reason))
            planned.append(played)
        return (planned, state) if state.over == self.pair.recorded.over else None

    def _fill(self, state: State, wished: tuple[Move | None, ...]) -> Iterator[Planned]:
        for wish in wished:
            if state.over:
                return
            if wish or self.player in state.movers():
                before, move = state.round, wish or state.random_move(self.player, self.rng)
                if played := try_move(state, move):
                    yield Planned(played, None, before)
