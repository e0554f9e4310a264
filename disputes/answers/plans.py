"""What the engine does before a question is queued: a look at the position, and a cut into parts.

Both search a little, which must not happen while a transaction holds locks. So both are
remembered for a minute, and whoever asks inside a transaction plans before opening it.
"""

import hashlib
from threading import Lock

from cachetools import TTLCache, cached

from disputes.answers.subjects import Subject
from disputes.answers.validation import as_invalid
from replay.analysis import questions
from replay.analysis.questions import Question
from replay.analysis.questions.question import Json
from replay.core import Malformed

__all__ = ["parts_of", "screen"]

# At most so many stored completions are looked at to refuse a move on the spot.
TRIES = 20
MOST_REMEMBERED = 256
SECONDS = 60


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
        with subject.naming():
            questions.check_answerable(subject.record, question, subject.completions_at_hand(TRIES))
    except Malformed as error:
        return error.code, error.text.en, error.text.ko
    return None


@cached(TTLCache(MOST_REMEMBERED, SECONDS), _key, Lock())
def parts_of(subject: Subject, question: Question) -> list[Json]:
    """Raises Invalid."""
    with as_invalid():
        return questions.split(subject.record, question)
