"""Gives a question its one spelling, and refuses any part of it that its answer would ignore."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.utils.translation import gettext as _

from archive.games import say
from disputes.answers.subjects import Subject, broken_record
from disputes.answers.words import RESULT_FACTS
from genius_archive.base.refusals import Invalid
from genius_archive.base.text import clean_text
from replay.analysis.questions import Question
from replay.analysis.questions.duels import DUELS_ONLY, check_asked
from replay.analysis.questions.question import Asked
from replay.core import Malformed, Unreadable
from replay.record import Check, Record
from replay.record.words import fold

__all__ = [
    "MOST_CHARACTERS",
    "MOST_RUNS",
    "MOST_SEED",
    "as_invalid",
    "check_question",
    "require_one_each",
]

MOST_RUNS = 20_000
MOST_SEED = 2**31 - 1
MOST_CHARACTERS = 4_000
_IGNORED = {
    "whatif": ("goal", "by", "seat"),
    "possible": ("by", "runs", "seat", "then", "strategies"),
    "forced": ("runs", "seat", "then", "strategies"),
    "odds": ("by",),
    "advise": ("by",),
    "solve": DUELS_ONLY["solve"],
    # The page shows the match as recorded, so it takes no other rulings.
    "review": (*DUELS_ONLY["review"], "rulings"),
}


@contextmanager
def as_invalid() -> Iterator[None]:
    try:
        yield
    except Malformed as error:
        raise Invalid(error.code, say(error.text)) from error


def check_question(subject: Subject, question: Question) -> Question:
    """The question in its one spelling. Raises Invalid."""
    try:
        return check_on_record(subject.record, question)
    except Unreadable as error:
        raise broken_record() from error


def check_on_record(record: Record, question: Question) -> Question:
    for name, value in question.as_json().items():
        for word in value if isinstance(value, list) else [value]:
            clean_text(str(word), field=name, most=MOST_CHARACTERS)
    if (question.runs or 0) > MOST_RUNS:
        message = _("The site simulates at most %(most)d matches for one question.")
        raise Invalid("bad-runs", message % {"most": MOST_RUNS}, field="runs")
    if not 0 <= question.seed <= MOST_SEED:
        message = _("The shuffle number must be from 0 to %(most)d.")
        raise Invalid("bad-seed", message % {"most": MOST_SEED}, field="seed")
    with as_invalid():
        require_all_used(asked := Asked(record, question))
        check_asked(asked)
    return replace(
        question,
        rulings=tuple(sorted(question.rulings, key=lambda word: word.partition("=")[0])),
        by=tuple(sorted(set(question.by))),
        instead=question.instead and " ".join(question.instead.split()),
        assume=" ".join(question.assume.split()),
        goal=" ".join(question.goal.split()),
    )


def require_all_used(asked: Asked) -> None:
    question, plain = asked.question, Question()
    ignored = _IGNORED[question.kind]
    if question.kind != "whatif" and question.then == "stop":
        ignored += ("then",)
    for name in ignored:
        if getattr(question, name) != getattr(plain, name):
            message = _("This kind of question does not use this. Leave it out.")
            raise Invalid("unused", message, field=name)
    if question.kind == "possible" and asked.named_as_told is not None:
        message = _("What is possible does not depend on who was told. Leave that out.")
        raise Invalid("unused", message, field="assume")
    voids = question.instead is not None and not question.instead.strip("; \n\t")
    if voids and not asked.replaces_line:
        raise Invalid("not-a-move", _("Choose the move that never happens."), field="line")
    if question.kind == "whatif":
        _require_change(asked)
    require_one_each(question.rulings, field="rulings")
    afresh = [question.then] if question.then in asked.game.strategies else []
    require_one_each([*afresh, *question.strategies], field="strategies")


def _require_change(asked: Asked) -> None:
    """A step alone changes nothing, and nor does playing on after the end."""
    question = asked.question
    if question.rulings or question.last or question.assume or question.instead is not None:
        return
    if question.line and question.then == "follow":
        raise Invalid("no-change", _("Choose something to change: a move or a ruling."))
    checks = (line for line in asked.record.lines if isinstance(line, Check))
    ends = any(one.ref.fact.name in RESULT_FACTS for check in checks for one in check.conditions)
    if ends and not question.line and question.then != "follow":
        raise Invalid("no-change", _("Choose the step at which play changes."), field="line")


def require_one_each(words: Iterable[str], *, field: str) -> None:
    """Each word is `name=value`, or a value alone."""
    chosen: dict[str, str] = {}
    for word in words:
        name, _sign, value = fold(word).replace(" ", "").rpartition("=")
        if chosen.setdefault(name, value) != value:
            message = _("Two different choices are given for one thing. Keep one.")
            raise Invalid("given-twice", message, field=field)
