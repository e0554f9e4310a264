"""Could it happen, if the others help? A record with the goal as its last check says."""

from collections.abc import Sequence
from dataclasses import replace

from replay.analysis.anneal import DEFAULT_BUDGET
from replay.analysis.completion import Completion
from replay.analysis.questions.pasts import Pasts, with_new_moves
from replay.analysis.questions.question import Asked, Json
from replay.analysis.questions.timeline import Timeline
from replay.analysis.verify import Verdict, verify
from replay.core import Condition, FactRef
from replay.record import Check, Gap, Record, write_text

BUDGET = DEFAULT_BUDGET // 3
# In the units of `effort`, if the whole budget is spent.
WORK = BUDGET // 2
MOST_PASTS = 8


def answer(asked: Asked, stored: Sequence[Completion]) -> Json:
    pasts = Pasts(asked, stored)
    timelines, exhaustive = pasts.some(MOST_PASTS if asked.changes_rulings else 1)
    if asked.changes_rulings:
        records = [_as_record(asked, timeline) for timeline in timelines]
    else:
        # The unknowns of the past are searched together with the future.
        records, exhaustive = [asked.with_assumptions(asked.point)], True
    if asked.new_moves:
        # An illegal supposed move is a fault in the question, not an answer of no.
        with_new_moves(asked, pasts.some(MOST_PASTS)[0])
    verdicts = []
    for past in records:
        verdicts.append(verdict := _reach(asked, past, BUDGET // len(records)))
        if verdict.holds and verdict.record and verdict.completion:
            witness = replace(verdict.completion.as_record(verdict.record), origin="completed")
            return _answer("yes", pasts) | {"record": write_text(witness)}
    refuted = exhaustive and all(verdict.name == "contradicted" for verdict in verdicts)
    return _answer("no" if refuted else "undecided", pasts) | {"record": None}


def _answer(word: str, pasts: Pasts) -> Json:
    strength = "none" if word == "undecided" else "proved"
    return {"answer": word, "strength": strength, "rests_on_filled": pasts.rest_on_filled}


def _as_record(asked: Asked, timeline: Timeline) -> Record:
    record = Record.of(timeline.state.setup, timeline.as_lines())
    return replace(record, sources=asked.record.sources)


def _reach(asked: Asked, past: Record, budget: int) -> Verdict:
    over = Condition(FactRef(asked.game.fact_named["over"]), "=", (True,))
    supposed = (replace(line, filled=True) for line in asked.new_moves)
    lines = (*past.lines, *supposed, Gap(), Check((over, *asked.goal)))
    return verify(
        replace(past, lines=lines), seed=asked.question.seed, budget=budget, explain=False
    )
