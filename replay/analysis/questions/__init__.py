"""The questions: `whatif`, `possible`, `forced`, `odds`, `advise`, `solve` and `review`.

A question is split into short parts, each with its own seed, so that the answer is the same
however many processes share them. Parts, their results and answers are all plain JSON.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from replay.analysis.questions import advise, forced, odds, possible, review, solve, whatif
from replay.analysis.questions.duels import check_asked
from replay.analysis.questions.edge import edge_questions
from replay.analysis.questions.effort import MOST_WORK
from replay.analysis.questions.question import KINDS, Asked, Json, Question, Unanswerable
from replay.analysis.questions.screening import screen
from replay.analysis.search.completion import Completion
from replay.record import Record

__all__ = [
    "KINDS", "METHOD_VERSION", "MOST_WORK", "Question", "Unanswerable", "answer",
    "answer_part", "check_answerable", "combine", "edge_questions", "rough_work", "so_far",
    "spared", "split", "validate", "work",
]  # fmt: skip

# Rises whenever a strategy, a search or the cut into parts can change an answer.
METHOD_VERSION = 5
# What a question that says nothing of its size usually comes to.
USUAL_WORK, USUAL_RUNS = 500_000, 100

_IN_PARTS = {
    "whatif": whatif,
    "odds": odds,
    "advise": advise,
    "possible": possible,
    "solve": solve,
    "review": review,
}
Stored = Sequence[Completion] | None


def validate(record: Record, question: Question) -> None:
    """Raises Malformed at once for a question that makes no sense for this record."""
    check_asked(Asked(record, question))


def check_answerable(record: Record, question: Question, completions: Stored = None) -> None:
    """Also raises Unanswerable if a quick look at the position shows that there is no answer.

    `completions` are any of the whole record, to save the search.
    """
    check_asked(asked := Asked(record, question))
    screen(asked, completions or ())


def work(record: Record, question: Question) -> int:
    """What the parts of `split` cost in all, in the units of `effort`."""
    return min(MOST_WORK, sum(int(part["work"]) for part in split(record, question)))


def rough_work(record: Record, question: Question) -> int:
    """A guess at `work` that needs no search."""
    run = Asked(record, question).playout_work + len(record.lines)
    choices = advise.MOST_CHOICES if question.kind in ("advise", "solve") else 1
    return min(MOST_WORK, max(USUAL_WORK, (question.runs or USUAL_RUNS) * choices * run))


def split(record: Record, question: Question, completions: Stored = None) -> list[Json]:
    """For a queue: where the runs asked for would pass MOST_WORK, there are fewer."""
    return _split(Asked(record, question, most_work=MOST_WORK), completions or ())


def answer_part(record: Record, question: Question, part: Json, completions: Stored = None) -> Json:
    """`completions` may hold the record's first completions under seed 0, to save the search."""
    return next(_results(Asked(record, question), [part], completions or ()))


def combine(record: Record, question: Question, results: list[Json]) -> Json:
    if question.kind == "forced":
        return results[0]
    combined: Json = _IN_PARTS[question.kind].combine(Asked(record, question), results)
    return combined


def so_far(record: Record, question: Question, results: list[Json]) -> Json | None:
    """From the results of the first parts, with none left out. Only a what-if has such an answer.

    It has the keys of a final one, and must never be stored or shown as one.
    """
    return whatif.so_far(Asked(record, question), results) if question.kind == "whatif" else None


def spared(part: Json, needless: Sequence[str]) -> Json | None:
    """The result of a part that need not run, given `needless` of the parts before it."""
    return {"hunt": part["hunt"]} if part.get("hunt") in needless else None


def answer(record: Record, question: Question, completions: Stored = None) -> Json:
    """Raises Malformed for a bad question, and its subclass Unanswerable for an impossible one."""
    asked, stored, results = Asked(record, question), completions or (), []
    for result in _results(asked, _split(asked, stored), stored):
        results.append(result)
        if result.get("settles"):
            break
    return combine(record, question, results)


def _split(asked: Asked, stored: Sequence[Completion]) -> list[Json]:
    check_asked(asked)
    kind = asked.question.kind
    if kind == "forced":
        # Its search remembers positions, and would repeat most of its work if it were cut.
        return [{"work": forced.WORK}]
    parts: list[Json] = _as_json(_IN_PARTS[kind].split(asked, stored))
    return parts


def _results(asked: Asked, parts: list[Json], stored: Sequence[Completion]) -> Iterator[Json]:
    kind = asked.question.kind
    if kind == "forced":
        yield forced.answer(asked, stored)
    else:
        yield from map(_as_json, _IN_PARTS[kind].answer_parts(asked, parts, stored))


def _as_json(data: Any) -> Any:
    """The same lists and strings that a job queue would hand back."""
    return json.loads(json.dumps(data))
