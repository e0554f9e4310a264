"""The job behind every answer: the engine's parts, shared out among the workers."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.utils import translation
from django.utils.translation import gettext_noop

from disputes.answers.asking import ask
from disputes.answers.models import FIRST_METHOD, Answer
from disputes.answers.plans import parts_of
from disputes.answers.subjects import Subject
from genius_archive.base.refusals import Conflict, Refused
from jobs.kinds import JobError, Payload, Progress
from jobs.models import Job
from replay.analysis import questions
from replay.analysis.questions import Question
from replay.core import Malformed, Unreadable
from replay.language.answers import put_in_words
from replay.language.caveats import Caveats
from replay.language.reasons import Reasons
from replay.language.so_far import SoFar
from replay.record import Record

__all__ = ["OTHER_RULES", "combine", "finish", "interim", "run", "split"]

OTHER_RULES = gettext_noop("The game’s rules changed before this could be worked out.")
_OTHER_METHOD = gettext_noop("The engine was updated before this could be worked out.")


def split(payload: Payload) -> list[Payload]:
    try:
        parts = parts_of(*_read(payload))
    except Malformed as error:
        parts = [as_problem(error)]
    return [{**payload, "part": part} for part in parts]


def run(payload: Payload, progress: Progress) -> dict[str, Any]:
    """It writes only the completions that it makes, which are the same however often it runs."""
    try:
        subject, question = _read(payload)
        _require_same_engine(payload, subject, question)
        if "problem" in payload["part"]:
            return dict(payload["part"])
        if spared := _spared(subject, question, payload["part"]):
            return {"result": spared}
        completions = subject.completions()
        with subject.naming():
            result = questions.answer_part(subject.record, question, payload["part"], completions)
    except Malformed as error:
        return as_problem(error)
    except Unreadable as error:
        raise JobError(OTHER_RULES) from error
    except Conflict as error:
        # A fan's record has changed or gone, and has taken this job with it.
        raise JobError(str(error)) from error
    return {"result": result}


def interim(payload: Payload, chunks: Iterable[Any]) -> dict[str, Any] | None:
    """A what-if's answer so far. Only its words are kept, so nothing can take it for a result."""
    if payload["question"]["kind"] != "whatif":
        return None
    results = [chunk.get("result") for chunk in chunks]
    try:
        subject, question = _read(payload)
    except Conflict:
        return None
    found = all(results) and questions.so_far(subject.record, question, results)
    if not found:
        return None
    words = {code: _words_so_far(subject, question, found, code) for code in ("en", "ko")}
    return {"words": words, "needless": found["needless"]}


def combine(payload: Payload, chunks: list[Any]) -> dict[str, Any]:
    if refused := [chunk for chunk in chunks if "problem" in chunk]:
        return dict(refused[0])
    subject, question = _read(payload)
    results = [chunk["result"] for chunk in chunks]
    try:
        with subject.naming():
            return {"result": questions.combine(subject.record, question, results)}
    except Malformed as error:
        return as_problem(error)


def finish(job: Job) -> None:
    answer = Answer.everything.get(job=job)
    store(answer, job, Subject.of(answer).record)


def store(answer: Answer, job: Job, record: Record) -> None:
    answer.result, answer.problem = job.result.get("result"), job.result.get("problem")
    if answer.result:
        answer.words = {language: _words(answer, record, language) for language in ("en", "ko")}
    answer.save(update_fields=["result", "problem", "words"])


def as_problem(error: Malformed) -> dict[str, Any]:
    return {"problem": {"code": error.code, **error.text._asdict()}}


def _read(payload: Payload) -> tuple[Subject, Question]:
    return Subject.of_job(payload), Question.from_json(payload["question"])


def _spared(subject: Subject, question: Question, part: Payload) -> Payload | None:
    """The answer so far is of parts that are done, with none left out, and so of earlier ones."""
    if "hunt" not in part:
        return None
    jobs = Job.objects.filter(answer=subject.answer_id(question))
    return questions.spared(part, jobs.values_list("interim__needless", flat=True).first() or ())


def _require_same_engine(payload: Payload, subject: Subject, question: Question) -> None:
    """Parts cut under other rules or another method mean nothing to this worker.

    A question that an upgrade overtook is asked afresh, and its link leads to that answer.
    """
    then = (payload["rules_version"], payload.get("method_version", FIRST_METHOD))
    today = (subject.game.version, questions.METHOD_VERSION)
    if then < today:
        with suppress(Refused):
            ask(subject, question, free=True)
    if then != today:
        raise JobError(OTHER_RULES if then[0] != today[0] else _OTHER_METHOD)


def _words(answer: Answer, record: Record, language: str) -> dict[str, Any]:
    with translation.override(language):
        narrator = Subject.of(answer).narrator()
    assert answer.result is not None
    words = put_in_words(answer.asked, answer.result, narrator, record)._asdict()
    if answer.kind != "whatif":
        return words
    reasons = Reasons(answer.asked, answer.result, narrator, record)
    words["why"] = reasons.sentences()
    if sentence := reasons.could_win():
        # Names alone: a count of completions is not a probability.
        people = answer.result["could_win"]
        words["winners_seen"] = narrator.term(people)
        words["could_win"] = {
            "sentence": sentence,
            "people": [[person, narrator.term(person)] for person in people],
            "is_everyone": reasons.is_everyone(),
        }
    return words


def _words_so_far(
    subject: Subject, question: Question, found: dict[str, Any], language: str
) -> dict[str, Any]:
    with translation.override(language):
        narrator = subject.narrator()
    speaker = SoFar(question, found, narrator, subject.record)
    return {
        "tried": found["completions"],
        "sentence": speaker.sentence(),
        "proved": speaker.strength(),
        "why": speaker.sentences(),
        "assumptions": list(Caveats(question, found, narrator, subject.record)),
    }
