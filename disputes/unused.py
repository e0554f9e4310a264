"""Refuses any part of a question that its answer would ignore."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from disputes.words import RESULT_FACTS
from genius_archive.base.refusals import Invalid
from replay.analysis.questions import Question
from replay.analysis.questions.question import Asked
from replay.record import Check
from replay.record.words import fold

_IGNORED = {
    "whatif": ("goal", "by", "seat"),
    "possible": ("by", "runs", "seat", "then", "strategies"),
    "forced": ("runs", "seat", "then", "strategies"),
    "odds": ("by",),
    "advise": ("by",),
}


def require_all_used(asked: Asked) -> None:
    question, plain = asked.question, Question()
    ignored = _IGNORED[question.kind]
    if question.kind != "whatif" and question.then == "stop":
        ignored += ("then",)
    for name in ignored:
        if getattr(question, name) != getattr(plain, name):
            message = _("This kind of question does not use this. Leave it out.")
            raise Invalid("unused", message, field=name)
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
