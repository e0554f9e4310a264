"""Questions about simulated matches: the same quota, cache and job as for real ones."""

import hashlib
import json
from functools import cache
from typing import Any

from django.db import transaction

from archive.viewer.timelines import sample_timeline
from disputes.answering import as_problem, require_same_engine, store
from disputes.answers import as_invalid, charge, check_on_record
from disputes.lab.models import SampleAnswer
from genius_archive.accounts.access import Visitor
from genius_archive.accounts.models import User
from jobs.kinds import Payload, Progress
from jobs.models import Job, Status
from jobs.queue import submit
from replay.analysis import questions
from replay.analysis.questions import Question
from replay.core import Malformed
from replay.record import Record, read_text, write_text

SAMPLE_ANSWER = "sample-answer"


@cache
def sample_text(slug: str) -> str:
    return write_text(sample_timeline(slug).record)


@transaction.atomic
def ask_sample(*, text: str, question: Question, user: Visitor) -> SampleAnswer:
    """The answer, ready or on its way. Only new work needs an account, and spends its quota."""
    payload = _payload(text, question)
    stored = _stored(payload)
    account = user if isinstance(user, User) and user.is_active else None
    if stored and stored.job.status != Status.CANCELLED:
        if stored.job.is_finished or account is None:
            return stored
    else:
        charge(*_read(payload), user=user)
    return _queue(payload, user)


@transaction.atomic
def ask_sample_for_site(
    *, text: str, question: Question, on_behalf_of: Visitor | None = None
) -> SampleAnswer:
    return _queue(_payload(text, question), on_behalf_of)


def find_sample_answer(*, text: str, question: Question) -> SampleAnswer | None:
    """What is stored under today's rules, in whatever state. Starts nothing."""
    return _stored(_payload(text, question))


def _payload(text: str, question: Question) -> Payload:
    record = read_text(text)
    if record.origin != "simulated":
        raise ValueError("Only a simulated match can be asked about without a revision.")
    question = check_on_record(record, question)
    versions = {"rules_version": record.game.version, "method_version": questions.METHOD_VERSION}
    return {"text": text, "question": question.as_json(), **versions}


def _answer_id(payload: Payload) -> str:
    return hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()[:20]


def _stored(payload: Payload) -> SampleAnswer | None:
    return SampleAnswer.objects.select_related("job").filter(pk=_answer_id(payload)).first()


def _queue(payload: Payload, visitor: Visitor | None) -> SampleAnswer:
    record, question = _read(payload)
    asker = visitor if isinstance(visitor, User) else None
    with as_invalid():
        job = submit(
            kind=SAMPLE_ANSWER,
            payload=payload,
            requested_by=asker,
            background=visitor is None,
            on_behalf_of=visitor,
        )
    columns = {"game": record.game.slug, "kind": question.kind, "seed": question.seed, **payload}
    columns |= {"job": job, "asked_by": asker}
    return SampleAnswer.objects.get_or_create(pk=_answer_id(payload), defaults=columns)[0]


def _read(payload: Payload) -> tuple[Record, Question]:
    return read_text(payload["text"]), Question.from_json(payload["question"])


def split(payload: Payload) -> list[Payload]:
    return [{**payload, "part": part} for part in questions.split(*_read(payload))]


def run(payload: Payload, progress: Progress) -> dict[str, Any]:
    record, question = _read(payload)
    require_same_engine(payload, record.game.version)
    try:
        return {"result": questions.answer_part(record, question, payload["part"])}
    except Malformed as error:
        return as_problem(error)


def combine(payload: Payload, chunks: list[Any]) -> dict[str, Any]:
    if refused := [chunk for chunk in chunks if "problem" in chunk]:
        return dict(refused[0])
    try:
        return {"result": questions.combine(*_read(payload), [c["result"] for c in chunks])}
    except Malformed as error:
        return as_problem(error)


def finish(job: Job) -> None:
    answer = SampleAnswer.objects.get(job=job)
    store(answer, job, answer.record)
