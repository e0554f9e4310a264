"""Names the lines of a record that cannot all be true."""

from contextlib import suppress
from dataclasses import replace

from replay.analysis.search.exact import Budget, OverBudget, sweep
from replay.analysis.search.outlook import size_of
from replay.core import Condition, Problem, Trend
from replay.language.faults import cannot_follow
from replay.record import Check, Gap, Line, MoveLine, Record
from replay.record.model import UNKNOWN

NARROWING_BUDGET = 60_000


def clash_between_checks(record: Record) -> Problem | None:
    """Two checks that no moves could reconcile, found without playing any."""
    # For each fact, its latest exact check, and whether a move may have changed it since.
    known: dict[str, tuple[Condition, int]] = {}
    unchanged: set[str] = set()
    for line in record.lines:
        if isinstance(line, MoveLine):
            unchanged.clear()
        elif isinstance(line, Gap):
            unchanged = unchanged.intersection(map(str, line.keep))
        elif isinstance(line, Check):
            for condition in sorted(line.conditions, key=lambda c: c.op != "="):
                name = str(condition.ref)
                if name in known and _excludes(known[name][0], condition, name in unchanged):
                    earlier, number = known[name]
                    problem = cannot_follow(record, line.number, earlier, condition)
                    return replace(problem, clashes_with=(number,))
                if condition.op == "=":
                    known[name] = (condition, line.number)
                    unchanged.add(name)
    return None


def _excludes(earlier: Condition, later: Condition, unchanged: bool) -> bool:
    if unchanged:
        return not any(map(later.accepts, earlier.values))
    return later.ref.fact.trend is not Trend.FREE and all(map(later.out_of_reach, earlier.values))


def with_clashing_lines(record: Record, problem: Problem, pruned_by: set[int]) -> Problem:
    """Loosens the other lines one by one, and names those that the contradiction needs.

    A line that the budget does not reach stays named: the list may be long, never short.
    """
    last = max([problem.line or 0, *pruned_by])
    lines = [line for line in record.lines if line.number <= last]
    suspects = [
        index
        for index, line in enumerate(lines)
        if isinstance(line, Check | MoveLine) and line.number != problem.line
    ]
    needed, left = [], NARROWING_BUDGET
    size = sum(map(size_of, lines))
    for index in reversed(suspects):
        if size > min(left, NARROWING_BUDGET // 6):
            needed.append(lines[index].number)
            continue
        looser = [*lines[:index], _loosened(lines[index]), *lines[index + 1 :]]
        budget = Budget(allowed := min(left, NARROWING_BUDGET // 6))
        still_wrong = False
        with suppress(OverBudget):
            budget.spend(size)
            still_wrong = sweep(replace(record, lines=tuple(looser)), budget).problem is not None
        left -= allowed - max(0, budget.left)
        if still_wrong:
            lines = looser
        else:
            needed.append(lines[index].number)
    return replace(problem, clashes_with=tuple(sorted(needed)))


def _loosened(line: Line) -> Line:
    if isinstance(line, MoveLine):
        return replace(line, args=(UNKNOWN,) * len(line.args))
    return Check((), number=line.number)
