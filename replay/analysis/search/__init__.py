"""Completes a record: finds legal moves for whatever it leaves unknown.

`exact` follows every way. When there are too many to follow, `backtrack` looks for one quickly, and
`anneal` doggedly.
"""

from random import Random

from replay.analysis.search.anneal import DEFAULT_BUDGET, Annealer
from replay.analysis.search.backtrack import Backtracker
from replay.analysis.search.completion import Completion
from replay.analysis.search.exact import Budget, OverBudget, sweep
from replay.record import Check, Record

USUAL_COUNT = 100
LISTING_BUDGET = 2_000
BACKTRACKING_BUDGET = 4_000


def complete(
    record: Record, seed: int = 0, index: int = 0, *, must_finish: bool = True
) -> Completion | None:
    """Completion number `index`, the same whichever process makes it. None if none is found."""
    rng = Random(f"{seed}/{index}")
    if not _checks_a_fragile_fact(record):
        backtracker = Backtracker(record, rng, must_finish=must_finish)
        if found := backtracker.search(BACKTRACKING_BUDGET):
            return found
    return Annealer(record, rng, must_finish=must_finish).search(DEFAULT_BUDGET)


def _checks_a_fragile_fact(record: Record) -> bool:
    """What spoils one lies far behind the line that fails, where backtracking seldom looks."""
    checks = (line for line in record.lines if isinstance(line, Check))
    fragile = record.game.guide.fragile
    return any(each.ref.fact.name in fragile for check in checks for each in check.conditions)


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
