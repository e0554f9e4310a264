"""Could it happen, if the others help? A record with the goal as its last check says."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from replay.analysis.questions.effort import PART_WORK, nodes_to_spend
from replay.analysis.questions.question import Asked, Json, Unanswerable
from replay.analysis.questions.rerun import Rerun
from replay.analysis.questions.starting_points import StartingPoints, nothing_found, with_new_moves
from replay.analysis.search.anneal import DEFAULT_BUDGET, Annealer
from replay.analysis.search.completion import Completion
from replay.analysis.search.exact import Budget, OverBudget, sweep
from replay.analysis.search.merging import Merger
from replay.analysis.verify import PROOF_SHARE, verify
from replay.core import Condition, FactRef
from replay.record import Check, Gap, Record, write_text

# Shared between so many searches, each from a new start.
BUDGET = DEFAULT_BUDGET // 3
SEARCHES = 20
MOST_PASTS = 8


class _IfDrawn(Condition):
    """A match that ends before an assumed draw fits the assumption."""

    def accepts(self, actual: Any) -> bool:
        return actual in (None, ()) or super().accepts(actual)


def split(asked: Asked, stored: Sequence[Completion]) -> list[Json]:
    """A first look, which settles most questions; a longer try at a proof; then searches."""
    searches = ({"step": "search", "number": number} for number in range(SEARCHES))
    parts: list[Json] = [{"step": "look"}, {"step": "prove"}, *searches]
    return [part | {"work": PART_WORK} for part in parts]


def answer_parts(asked: Asked, parts: list[Json], stored: Sequence[Completion]) -> Iterator[Json]:
    points = StartingPoints(asked, stored)
    for part in parts:
        if part["step"] == "search":
            found = _search(asked, points, part["number"])
        else:
            found = _look(asked, points) if part["step"] == "look" else _prove(asked, points)
        yield found | {"settles": True} if found else {}


def combine(asked: Asked, results: list[Json]) -> Json:
    found = next(filter(None, results), {"answer": "undecided", "record": None})
    return {
        "answer": found["answer"],
        "strength": "none" if found["answer"] == "undecided" else "proved",
        "rests_on_filled": StartingPoints(asked).rest_on_filled,
        "record": found["record"],
        "may_be_a_tie": asked.counts_a_tie and len(found.get("winners") or ()) > 1,
    }


def answer(asked: Asked, stored: Sequence[Completion]) -> Json:
    results = answer_parts(asked, split(asked, stored), stored)
    return combine(asked, [next(filter(None, results), {})])


def _look(asked: Asked, points: StartingPoints) -> Json | None:
    _require_legal(asked, points)
    records, exhaustive = _goal_records(asked, points)
    budget = BUDGET // SEARCHES // len(records)
    for record in records:
        verdict = verify(record, seed=asked.question.seed, budget=budget, explain=False)
        if verdict.holds and verdict.completion:
            return _yes(record, verdict.completion)
        exhaustive &= verdict.name == "contradicted"
    return {"answer": "no", "record": None} if exhaustive else None


def _require_legal(asked: Asked, points: StartingPoints) -> None:
    """An illegal supposed move is a fault in the question, not an answer of no."""
    faults = []
    for rerun in filter(None, map(points.get, range(MOST_PASTS))):
        try:
            with_new_moves(asked, [rerun])
        except Unanswerable as fault:
            faults.append(fault)
        else:
            return
    raise faults[0] if faults else nothing_found()


def _prove(asked: Asked, points: StartingPoints) -> Json | None:
    records, exhaustive = _goal_records(asked, points)
    start = points.some(1)[0][0].state
    budget = Budget(nodes_to_spend(BUDGET // PROOF_SHARE, start, asked.goal))
    merger = Merger(asked.game)
    with suppress(OverBudget):
        for record in records:
            found = merger.run(partial(sweep, record, budget, merger=merger))
            if not found.problem:
                return _yes(record, found.paths[0].completion(found.length))
        if exhaustive:
            return {"answer": "no", "record": None}
    return None


def _search(asked: Asked, points: StartingPoints, number: int) -> Json | None:
    past = asked.with_assumptions(asked.point)
    if asked.changes_rulings:
        if (rerun := points.get(number)) is None:
            return None
        past = _as_record(asked, rerun)
    record = _with_goal(asked, past)
    annealer = Annealer(record, Random(f"{asked.question.seed}/possible/{number}"))
    completion = annealer.search(BUDGET // SEARCHES)
    return _yes(record, completion) if completion else None


def _goal_records(asked: Asked, points: StartingPoints) -> tuple[list[Record], bool]:
    """Records that hold if the goal can be reached, and whether it can be in no other way."""
    if not asked.changes_rulings:
        # The unknowns of the past are searched together with the future.
        return [_with_goal(asked, asked.with_assumptions(asked.point))], True
    reruns, exhaustive = points.some(MOST_PASTS if points.completions.listed else 1)
    return [_with_goal(asked, _as_record(asked, rerun)) for rerun in reruns], exhaustive


def _as_record(asked: Asked, rerun: Rerun) -> Record:
    record = Record.of(rerun.state.setup, rerun.as_lines())
    return replace(record, sources=asked.record.sources)


def _with_goal(asked: Asked, past: Record) -> Record:
    over = Condition(FactRef(asked.game.fact_named["over"]), "=", (True,))
    supposed = (replace(line, filled=True) for line in asked.new_moves)
    drawn = (_IfDrawn(c.ref, c.op, c.values) for c in asked.draws.conditions)
    goal = Check((over, *asked.goal, *drawn))
    return replace(past, lines=(*past.lines, *supposed, Gap(), goal))


def _yes(record: Record, completion: Completion) -> Json:
    witness = completion.as_record(record)
    *lines, goal = witness.lines
    assert isinstance(goal, Check)
    goal = Check(tuple(c for c in goal.conditions if not isinstance(c, _IfDrawn)))
    witness = replace(witness, lines=(*lines, goal), origin="completed")
    winners = completion.final_state().winners
    return {"answer": "yes", "record": write_text(witness), "winners": winners}
