"""The ways in which a match may have reached the point that a question starts from."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from itertools import chain
from random import Random

from replay.analysis.questions.question import Asked, Unanswerable
from replay.analysis.questions.rerun import Rerun, plan
from replay.analysis.search import complete, every_completion
from replay.analysis.search.anneal import Annealer
from replay.analysis.search.completion import Completion
from replay.analysis.search.exact import Budget, OverBudget, sweep
from replay.analysis.search.merging import Merger
from replay.analysis.verify import Verdict, verify
from replay.core.sentences import say
from replay.record import Check, Gap, MoveLine, Record, write_text
from replay.record.model import is_free

# For a record that a question has cut short or added to, and which may have no completion at all.
# Only the first search for one gets the whole budget.
SHORT_SEARCH = 40_000
UNSUITED_COST = 0.3
SUITING_WORK = 30
MOST_MERGED = 500
# Records whose completions proved too many to list. Every part of a question would try again.
_TOO_MANY: deque[bytes] = deque(maxlen=256)


class Completions:
    """A record's completions by number: all of them if they are few, else found on demand."""

    def __init__(
        self,
        record: Record,
        seed: int,
        to_the_end: bool = True,
        suits: Callable[[Completion], bool] | None = None,
    ) -> None:
        """`suits` is a test of them that no line of a record can make."""
        self.suits = suits
        self.record = record
        self.seed = seed
        self.stored: Sequence[Completion] = ()
        self.found: dict[int, Completion | None] = {}
        self.to_the_end = to_the_end
        # Whether a list leaves out the unfinished ones, if any finishes.
        self.prefers_finished = to_the_end
        # A check with no line is the question's own.
        self.has_assumption = any(isinstance(x, Check) and not x.number for x in record.lines)

    @cached_property
    def listed(self) -> list[Completion] | None:
        digest = sha256(write_text(self.record).encode()).digest()
        if digest in _TOO_MANY:
            return None
        listed = every_completion(self.record, prefer_finished=self.prefers_finished)
        if listed is None:
            _TOO_MANY.append(digest)
        if listed == []:
            self.require_sound()
        if listed and self.suits and not (listed := list(filter(self.suits, listed))):
            raise Unanswerable("contradicted", *say("questions.assumption-unmet"))
        return listed

    @cached_property
    def must_finish(self) -> bool:
        if self.stored:
            return self.stored[0].final_state().over
        if not self.to_the_end:
            return False
        if not self.has_assumption:
            return self.require_sound()
        verdict = verify(self.record, seed=self.seed, budget=SHORT_SEARCH, explain=False)
        if verdict.name == "contradicted":
            raise self._unsound(verdict)
        return verdict.name != "unfinished"

    def require_sound(self, record: Record | None = None) -> bool:
        """Whether the record reaches the end of its match. Raises if it cannot be completed."""
        verdict = verify(record or self.record, seed=self.seed, explain=False)
        if verdict.problem:
            raise self._unsound(verdict)
        return verdict.holds

    def _unsound(self, verdict: Verdict) -> Unanswerable:
        if verdict.name != "contradicted":
            return nothing_found()
        if self.has_assumption:
            return Unanswerable(verdict.name, *say("questions.assumption-unmet"))
        assert verdict.problem
        why = verdict.problem.text
        return Unanswerable(verdict.name, *say("questions.record-fails", why=why))

    def get(self, index: int) -> Completion | None:
        if index < len(self.stored):
            return self.stored[index]
        if self.listed:
            return self.listed[index % len(self.listed)]
        if index not in self.found:
            self.found[index] = self._search(index)
        return self.found[index]

    def _search(self, index: int) -> Completion | None:
        if suits := self.suits:

            def cost(completion: Completion) -> float:
                annealer.work += SUITING_WORK
                return 0.0 if suits(completion) else UNSUITED_COST

            rng = Random(f"{self.seed}/{index}")
            annealer = Annealer(self.record, rng, must_finish=self.must_finish, extra_cost=cost)
            return annealer.search(SHORT_SEARCH)
        if index and (self.has_assumption or not self.to_the_end):
            rng = Random(f"{self.seed}/{index}")
            return Annealer(self.record, rng, must_finish=self.must_finish).search(SHORT_SEARCH)
        found = complete(self.record, self.seed, index, must_finish=self.must_finish)
        if not found and not self.to_the_end:
            self.require_sound(replace(self.record, lines=(*self.record.lines, Gap())))
        return found


def _suiting_draws(asked: Asked) -> Callable[[Completion], bool] | None:
    def suits(completion: Completion) -> bool:
        past = replace(completion, moves=completion.moves[: asked.point])
        return asked.draws.suit(past.final_state())

    return suits if asked.draws.conditions else None


def whole_matches(
    asked: Asked, stored: Sequence[Completion], *, finished: bool = True
) -> Completions:
    """Stored completions are those of the plain record under seed 0."""
    usable = not asked.all_assumed and asked.question.seed == 0 and asked.record.has_unknowns
    completions = Completions(
        asked.with_assumptions(), asked.question.seed, suits=_suiting_draws(asked)
    )
    completions.prefers_finished = finished
    # A broken record's stored completion stops short of its last line.
    if usable and stored and len(stored[0].moves) == len(asked.record.lines):
        completions.stored = () if completions.listed else stored
    return completions


class StartingPoints:
    """Reruns up to the question's point, under its rulings."""

    def __init__(
        self, asked: Asked, stored: Sequence[Completion] = (), *, loosely: bool = False
    ) -> None:
        """`loosely`, they need fit no later line. There are then more, and they come cheaper."""
        self.asked = asked
        lines = asked.record.lines
        self.length = asked.point + bool(asked.assumed)
        past = asked.with_assumptions(asked.point)
        is_proof = asked.question.kind in ("possible", "forced")
        if asked.point == len(lines) and not (lines and isinstance(lines[-1], Gap)):
            # Unless the record says that the match ended, a proof must allow that it did not.
            self.completions = self._so_far = whole_matches(asked, stored, finished=not is_proof)
            return
        # The next move still says when the point is: a gap before it runs until it can be played.
        if (
            past.has_unknowns
            and asked.point < len(lines)
            and isinstance(lines[asked.point], MoveLine)
        ):
            past = asked.with_assumptions(asked.point + 1)
        self.completions = self._so_far = Completions(
            past, asked.question.seed, to_the_end=False, suits=_suiting_draws(asked)
        )
        # Only the later lines say how long a gap was. A proof is safer for covering every length.
        has_gap = any(isinstance(line, Gap) for line in lines[: asked.point])
        if has_gap and not (loosely or is_proof or asked.all_assumed):
            # A record that goes wrong later on can still be asked about.
            with suppress(Unanswerable):
                whole = whole_matches(asked, stored)
                if whole.listed != []:
                    self.completions = whole

    @property
    def rest_on_filled(self) -> bool:
        record = self.asked.record
        past = replace(record, lines=record.lines[: self.asked.point])
        return past.has_unknowns or past.has_filled

    def get(self, index: int) -> Rerun | None:
        try:
            completion = self.completions.get(index)
        except Unanswerable:
            if self.completions is self._so_far:
                raise
            self.completions = self._so_far
            completion = self.completions.get(index)
        return self.rerun_of(completion, index) if completion else None

    def some(self, count: int) -> tuple[list[Rerun], bool]:
        """Up to `count` different starting points, and whether there can be no others."""
        listed = self.completions.listed
        found = filter(None, map(self.get, range(min(count, len(listed)) if listed else count)))
        distinct = {(t.state.players, str(t.state.setup.options), *t.moves): t for t in found}
        reruns = list(distinct.values())
        if not reruns:
            raise nothing_found()
        are_all = listed is not None and len(listed) <= count
        return reruns, are_all and all(rerun.is_certain for rerun in reruns)

    def every_position(self, merger: Merger, budget: Budget) -> list[Rerun] | None:
        """One past for each position that the record allows at the point, if those are few."""
        completions = self.completions
        # Another ruling may part pasts that end alike, and an open move after the point may
        # join positions that differ at it.
        if self.asked.changes_rulings or any(map(is_free, completions.record.lines[self.length :])):
            return None
        try:
            found = sweep(completions.record, budget, merger=merger)
        except OverBudget:
            return None
        if found.problem or len(found.paths) > MOST_MERGED:
            return None
        pasts = filter(completions.suits, (path.completion(found.length) for path in found.paths))
        return [self.rerun_of(past, index) for index, past in enumerate(pasts)]

    def rerun_of(self, completion: Completion, index: int) -> Rerun:
        asked = self.asked
        planned, _ = plan(self.completions.record, completion)
        setup = replace(completion.setup, rulings=asked.rulings)
        rerun = Rerun(setup, asked.lineup, Random(f"{asked.question.seed}/past/{index}"))
        rerun.follow(list(chain.from_iterable(planned[: self.length])))
        return rerun


def with_new_moves(asked: Asked, timelines: list[Rerun]) -> list[Rerun]:
    """Those in which the question's own moves are legal, with them played. Raises if none."""
    playable, errors = [], []
    for rerun in timelines:
        try:
            rerun.suppose(asked.new_moves)
            playable.append(rerun)
        except Unanswerable as error:
            errors.append(error)
    if not playable:
        raise errors[0]
    return playable


def nothing_found() -> Unanswerable:
    return Unanswerable("undecided", *say("questions.nothing-found"))
