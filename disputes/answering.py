"""The job behind an answer: the engine's parts, fanned out over the stored completions."""

from typing import Any

from django.utils import translation
from django.utils.translation import gettext_noop

from archive.models import Report, Revision
from archive.reports import add_completions, check_revision, rules_version
from archive.viewer.stakes import stakes_of
from disputes.models import Answer
from disputes.models.answers import FIRST_METHOD, StoredAnswer
from disputes.stored_completions import StoredCompletions
from disputes.words import narrator_for
from jobs.kinds import JobError, Payload, Progress
from jobs.models import Job
from replay.analysis import questions
from replay.analysis.questions import Question
from replay.analysis.search import USUAL_COUNT
from replay.core import Malformed
from replay.language.answers import put_in_words
from replay.language.narration import Stakes
from replay.record import Record

ANSWER = "answer"
BATCH = 2
OTHER_RULES = gettext_noop("The game’s rules changed before this could be worked out.")
_OTHER_METHOD = gettext_noop("The engine was updated before this could be worked out.")


def split(payload: Payload) -> list[Payload]:
    """Missing completions come first, in short chunks, so that others' jobs get their turn."""
    revision, question = _read(payload)
    parts = questions.split(revision.record, question)
    missing: list[int] = []
    if stops := [part["stop"] for part in parts if _uses_stored(question, part)]:
        report = revision.reports.filter(rules_version=payload["rules_version"]).first()
        stored = set(report.completions.values_list("number", flat=True)) if report else set()
        missing = [n for n in range(1, min(USUAL_COUNT, max(stops))) if n not in stored]
    batches = (missing[first : first + BATCH] for first in range(0, len(missing), BATCH))
    return [
        *({**payload, "complete": numbers} for numbers in batches),
        *({**payload, "part": part} for part in parts),
    ]


def run(payload: Payload, progress: Progress) -> dict[str, Any]:
    revision, question = _read(payload)
    require_same_engine(payload, rules_version(revision))
    report = check_revision(revision=revision)
    if "complete" in payload:
        # The one write in a chunk. It stores the same rows however often it runs.
        if report.verdict == Report.Verdict.CONSISTENT:
            add_completions(report=report, numbers=payload["complete"])
        return {}
    part, stored = payload["part"], None
    if report.verdict == Report.Verdict.CONSISTENT and _uses_stored(question, part):
        stored = StoredCompletions(report, own_first=part["start"] == 0)
    try:
        result = questions.answer_part(revision.record, question, part, stored)
    except Malformed as error:
        return as_problem(error)
    return {"result": result}


def combine(payload: Payload, chunks: list[Any]) -> dict[str, Any]:
    revision, question = _read(payload)
    if refused := [chunk for chunk in chunks if "problem" in chunk]:
        return dict(refused[0])
    try:
        results = [chunk["result"] for chunk in chunks if chunk]
        return {"result": questions.combine(revision.record, question, results)}
    except Malformed as error:
        return as_problem(error)


def finish(job: Job) -> None:
    answer = Answer.objects.get(job=job)
    store(answer, job, answer.revision.record, stakes_of(answer.revision.match))


def store(answer: StoredAnswer, job: Job, record: Record, stakes: Stakes | None = None) -> None:
    answer.result, answer.problem = job.result.get("result"), job.result.get("problem")
    if answer.result:
        answer.words = {
            language: _words(answer, record, language, stakes) for language in ("en", "ko")
        }
    answer.save()


def _read(payload: Payload) -> tuple[Revision, Question]:
    revision = Revision.objects.select_related("match").get(pk=payload["revision"])
    return revision, Question.from_json(payload["question"])


def require_same_engine(payload: Payload, version: int) -> None:
    """Parts cut under other rules or another method mean nothing to this worker."""
    if version != payload["rules_version"]:
        raise JobError(OTHER_RULES)
    if payload.get("method_version", FIRST_METHOD) != questions.METHOD_VERSION:
        raise JobError(_OTHER_METHOD)


def _uses_stored(question: Question, part: Payload) -> bool:
    """Other parts complete a shorter record, or under another seed or an assumption."""
    plain = question.kind == "whatif" and question.seed == 0 and not question.assume
    return plain and "start" in part and not part["listed"]


def as_problem(error: Malformed) -> dict[str, Any]:
    return {"problem": {"code": error.code, **error.text._asdict()}}


def _words(
    answer: StoredAnswer, record: Record, language: str, stakes: Stakes | None
) -> dict[str, Any]:
    with translation.override(language):
        narrator = narrator_for(record, stakes)
    assert answer.result is not None
    words = put_in_words(answer.asked, answer.result, narrator, record)._asdict()
    if answer.kind == "whatif" and "winners" in answer.result["varies"]:
        # Names alone: a count of completions is not a probability.
        seen = {name for winners in answer.result["outcomes"]["winners"] for name in winners}
        words["winners_seen"] = narrator.term(sorted(seen))
    return words
