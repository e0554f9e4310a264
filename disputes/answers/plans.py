"""What the engine does before a question is queued: a look at the position, and a cut into parts.

Both search, which must not happen while a transaction holds locks. So both are remembered for a
minute, and whoever asks inside a transaction plans before opening it. What a request has no time
for is left to the job.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import Lock
from time import thread_time

from cachetools import TTLCache, cached
from django.conf import settings

from disputes.answers.subjects import Subject
from disputes.answers.validation import as_invalid
from replay.analysis import questions
from replay.analysis.questions import Question
from replay.analysis.questions.question import Json
from replay.core import Malformed
from replay.core.deadline import TooLate, require_time, until

__all__ = ["parts_of", "planning", "screen", "work_of"]

# At most so many stored completions are looked at to refuse a move on the spot.
TRIES = 20
MOST_REMEMBERED = 256
SECONDS = 60
_END: ContextVar[float | None] = ContextVar("end of planning", default=None)


@contextmanager
def planning() -> Iterator[float]:
    """All the work within it, such as reading a record, shares one allowance. Gives its end."""
    end = _END.get() or thread_time() + settings.PLANNING_SECONDS
    token = _END.set(end)
    try:
        yield end
    finally:
        _END.reset(token)


def _key(subject: Subject, question: Question) -> bytes:
    return hashlib.sha256(ascii((subject.text, subject.job_payload(question))).encode()).digest()


def screen(subject: Subject, question: Question) -> None:
    """Raises Invalid if the position plainly allows no answer. Otherwise only the job can tell."""
    if fault := _fault(subject, question):
        with as_invalid():
            raise Malformed(*fault)


@cached(TTLCache(MOST_REMEMBERED, SECONDS), _key, Lock())
def _fault(subject: Subject, question: Question) -> tuple[str, str, str] | None:
    try:
        with suppress(TooLate), planning() as end, until(end), subject.naming():
            require_time()
            questions.check_answerable(subject.record, question, subject.completions_at_hand(TRIES))
    except Malformed as error:
        return error.code, error.text.en, error.text.ko
    return None


@cached(TTLCache(MOST_REMEMBERED, SECONDS), _key, Lock())
def work_of(subject: Subject, question: Question) -> int | None:
    """Of all its parts, or None if there was no time to cut them. Raises Invalid."""
    with as_invalid(), suppress(TooLate), planning() as end, until(end):
        require_time()
        return sum(int(part["work"]) for part in parts_of(subject, question))
    return None


@cached(TTLCache(MOST_REMEMBERED, SECONDS), _key, Lock())
def parts_of(subject: Subject, question: Question) -> list[Json]:
    """Raises Malformed."""
    with subject.naming():
        return questions.split(subject.record, question)
