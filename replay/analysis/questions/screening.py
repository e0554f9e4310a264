"""A quick look at the position, to refuse an impossible question before any work is queued."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from replay.analysis.questions.advise import mover_of
from replay.analysis.questions.question import Asked, Unanswerable
from replay.analysis.questions.rerun import Rerun
from replay.analysis.questions.starting_points import StartingPoints
from replay.analysis.search.anneal import Annealer
from replay.analysis.search.completion import Completion

SEARCH_BUDGET = 5_000
MOST_TRIED = 12
FEWEST_TO_AGREE = 3
# A few completions show whose turn it is, but not that nobody could have held some card.
PLAIN_FAULTS = frozenset(
    {"out-of-turn", "wrong-actor", "out-of-range", "match-over"}
    | {"no-mover", "several-movers", "no-goal"}
)


def screen(asked: Asked, stored: Sequence[Completion]) -> None:
    if not asked.new_moves and not asked.draws.conditions and asked.question.kind != "advise":
        return
    points, faults = StartingPoints(asked, loosely=True), []
    listed = points.completions.listed
    tried = islice(listed or _some_completions(asked, points, stored), MOST_TRIED)
    certain = listed is not None and len(listed) <= MOST_TRIED
    for index, completion in enumerate(tried):
        rerun = points.rerun_of(completion, index)
        certain &= rerun.is_certain
        try:
            _try_in(rerun, asked)
        except Unanswerable as fault:
            faults.append(fault)
        else:
            return
    # Another draw for a `?` may suit the moves that follow it.
    certain &= not any(line.is_open for line in asked.new_moves[:-1])
    agreed = len(faults) >= FEWEST_TO_AGREE and {fault.code for fault in faults} <= PLAIN_FAULTS
    if certain or agreed:
        raise faults[0]


def _some_completions(
    asked: Asked, points: StartingPoints, stored: Sequence[Completion]
) -> Iterator[Completion]:
    if not asked.all_assumed:
        length = len(points.completions.record.lines)
        whole = (one for one in stored if len(one.moves) == len(asked.record.lines))
        yield from (Completion(one.setup, one.moves[:length]) for one in whole)
    to_the_end = points.completions.to_the_end
    annealer = Annealer(points.completions.record, Random("screen"), must_finish=to_the_end)
    while annealer.work < SEARCH_BUDGET and (found := annealer.search(SEARCH_BUDGET)):
        yield found


def _try_in(rerun: Rerun, asked: Asked) -> None:
    moves = asked.new_moves
    if asked.question.kind == "whatif" and asked.question.line is None:
        # These penalties are given before the first move.
        penalties, moves = moves[: len(asked.question.last)], moves[len(asked.question.last) :]
        Rerun(rerun.state.setup, asked.lineup, rerun.rng).suppose(penalties)
    rerun.suppose(moves)
    if asked.question.kind == "advise":
        mover_of(asked, rerun.state)
