"""Completes a record: finds legal moves for whatever it leaves unknown.

`exact` follows every way, and `anneal` looks for one when there are too many to follow.
"""

from random import Random

from replay.analysis.search.anneal import DEFAULT_BUDGET, Annealer
from replay.analysis.search.completion import Completion
from replay.analysis.search.exact import Budget, OverBudget, sweep
from replay.record import Record

USUAL_COUNT = 100
LISTING_BUDGET = 2_000


def complete(
    record: Record, seed: int = 0, index: int = 0, *, must_finish: bool = True
) -> Completion | None:
    """Completion number `index`, the same whichever process makes it. None if none is found."""
    annealer = Annealer(record, Random(f"{seed}/{index}"), must_finish=must_finish)
    return annealer.search(DEFAULT_BUDGET)


def every_completion(record: Record, *, prefer_finished: bool = True) -> list[Completion] | None:
    """All of them if they are few, else None. By default, unfinished ones count only if none
    finishes."""
    try:
        result = sweep(record, Budget(LISTING_BUDGET), merge=False)
    except OverBudget:
        return None
    paths = [] if result.problem else result.paths
    finished = [path for path in paths if path.state.over and prefer_finished]
    return [path.completion(result.length) for path in finished or paths]
