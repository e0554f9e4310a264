"""Could it happen, if the others help? A record with the goal as its last check says."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from replay.analysis.anneal import DEFAULT_BUDGET, Annealer
from replay.analysis.completion import Completion
from replay.analysis.exact import Budget, TooLarge, sweep
from replay.analysis.questions.effort import PART_WORK, nodes_to_spend
from replay.analysis.questions.pasts import Pasts, nothing_found, with_new_moves
from replay.analysis.questions.question import Asked, Json, Unanswerable
from replay.analysis.questions.timeline import Timeline
from replay.analysis.verify import PROOF_SHARE, verify
from replay.core import Condition, FactRef
from replay.record import Check, Gap, Record, write_text

# Shared between so many searches, each from a new start.
BUDGET = DEFAULT_BUDGET // 3
SEARCHES = 20
MOST_PASTS = 8


def split(asked: Asked, stored: Sequence[Completion]) -> list[Json]:
    """A first look, which settles most questions; a longer try at a proof; then searches."""
    searches = ({"step": "search", "number": number} for number in range(SEARCHES))
    parts: list[Json] = [{"step": "look"}, {"step": "prove"}, *searches]
    return [part | {"work": PART_WORK} for part in parts]


def answer_parts(asked: Asked, parts: list[Json], stored: Sequence[Completion]) -> Iterator[Json]:
    pasts = Pasts(asked, stored)
    for part in parts:
        if part["step"] == "search":
            found = _search(asked, pasts, part["number"])
        else:
            found = _look(asked, pasts) if part["step"] == "look" else _prove(asked, pasts)
        yield found | {"settles": True} if found else {}


def combine(asked: Asked, results: list[Json]) -> Json:
    found = next(filter(None, results), {"answer": "undecided", "record": None})
    return {
        "answer": found["answer"],
        "strength": "none" if found["answer"] == "undecided" else "proved",
        "rests_on_filled": Pasts(asked).rest_on_filled,
        "record": found["record"],
    }


def answer(asked: Asked, stored: Sequence[Completion]) -> Json:
    results = answer_parts(asked, split(asked, stored), stored)
    return combine(asked, [next(filter(None, results), {})])


def _look(asked: Asked, pasts: Pasts) -> Json | None:
    _require_legal(asked, pasts)
    records, exhaustive = _goal_records(asked, pasts)
    budget = BUDGET // SEARCHES // len(records)
    for record in records:
        verdict = verify(record, seed=asked.question.seed, budget=budget, explain=False)
        if verdict.holds and verdict.completion:
            return _yes(record, verdict.completion)
        exhaustive &= verdict.name == "contradicted"
    return {"answer": "no", "record": None} if exhaustive else None


def _require_legal(asked: Asked, pasts: Pasts) -> None:
    """An illegal supposed move is a fault in the question, not an answer of no."""
    faults = []
    for timeline in filter(None, map(pasts.get, range(MOST_PASTS))):
        try:
            with_new_moves(asked, [timeline])
        except Unanswerable as fault:
            faults.append(fault)
        else:
            return
    raise faults[0] if faults else nothing_found()


def _prove(asked: Asked, pasts: Pasts) -> Json | None:
    records, exhaustive = _goal_records(asked, pasts)
    start = pasts.some(1)[0][0].state
    budget = Budget(nodes_to_spend(BUDGET // PROOF_SHARE, start, asked.goal))
    with suppress(TooLarge):
        for record in records:
            found = sweep(record, budget)
            if not found.problem:
                return _yes(record, found.paths[0].completion(found.length))
        if exhaustive:
            return {"answer": "no", "record": None}
    return None


def _search(asked: Asked, pasts: Pasts, number: int) -> Json | None:
    past = asked.with_assumptions(asked.point)
    if asked.changes_rulings:
        if (timeline := pasts.get(number)) is None:
            return None
        past = _as_record(asked, timeline)
    record = _with_goal(asked, past)
    annealer = Annealer(record, Random(f"{asked.question.seed}/possible/{number}"))
    completion = annealer.search(BUDGET // SEARCHES)
    return _yes(record, completion) if completion else None


def _goal_records(asked: Asked, pasts: Pasts) -> tuple[list[Record], bool]:
    """Records that hold if the goal can be reached, and whether it can be in no other way."""
    if not asked.changes_rulings:
        # The unknowns of the past are searched together with the future.
        return [_with_goal(asked, asked.with_assumptions(asked.point))], True
    timelines, exhaustive = pasts.some(MOST_PASTS if pasts.completions.listed else 1)
    return [_with_goal(asked, _as_record(asked, timeline)) for timeline in timelines], exhaustive


def _as_record(asked: Asked, timeline: Timeline) -> Record:
    record = Record.of(timeline.state.setup, timeline.as_lines())
    return replace(record, sources=asked.record.sources)


def _with_goal(asked: Asked, past: Record) -> Record:
    over = Condition(FactRef(asked.game.fact_named["over"]), "=", (True,))
    supposed = (replace(line, filled=True) for line in asked.new_moves)
    return replace(past, lines=(*past.lines, *supposed, Gap(), Check((over, *asked.goal))))


def _yes(record: Record, completion: Completion) -> Json:
    witness = replace(completion.as_record(record), origin="completed")
    return {"answer": "yes", "record": write_text(witness)}
