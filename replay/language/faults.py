"""What is wrong with a record, in sentences that a narrator can say with any names."""

from collections.abc import Callable

from replay.core import Condition, Problem, Refusal, Text, Value
from replay.core.kinds import YesNo
from replay.language.narration import Narrator
from replay.record import Record
from replay.record.people import names_of


def refused(record: Record, line: int, refusal: Refusal) -> Problem:
    return _problem(record, line, lambda n: n.refusal(refusal), refusal.code, refusal.clause)


def is_otherwise(record: Record, line: int, condition: Condition, actual: Value) -> Problem:
    if isinstance(condition.ref.fact.kind, YesNo):
        text = Text(
            "The record says “{}”, but by the moves that is not so.",
            "기록된 내용은 “{}”인데, 수를 따라가면 그렇지 않습니다.",
        )
        return _failed(record, line, text, condition)
    text = Text(
        "The record says “{}”, but the moves give “{}”.",
        "기록된 내용은 “{}”인데, 수를 따라간 결과는 “{}”입니다.",
    )
    return _failed(record, line, text, condition, Condition(condition.ref, "=", (actual,)))


def never_holds(record: Record, line: int, condition: Condition) -> Problem:
    text = Text(
        "The record says “{}”, which cannot be, however the unrecorded moves went.",
        "기록된 내용은 “{}”인데, 기록되지 않은 수가 어떠했든 그럴 수 없습니다.",
    )
    return _failed(record, line, text, condition)


def cannot_follow(record: Record, line: int, earlier: Condition, later: Condition) -> Problem:
    text = Text(
        "The record says “{}” and later “{}”. The two cannot both be true.",
        "앞의 기록은 “{}”, 뒤의 기록은 “{}”입니다. 둘 다 맞을 수는 없습니다.",
    )
    return _failed(record, line, text, earlier, later)


def never_together(record: Record, line: int) -> Problem:
    text = Text(
        "What the record says here cannot all be true, however the unrecorded moves went.",
        "기록되지 않은 수가 어떠했든 여기에 기록된 내용이 모두 맞을 수는 없습니다.",
    )
    return _failed(record, line, text)


def _failed(record: Record, line: int, template: Text, *conditions: Condition) -> Problem:
    def words(narrator: Narrator) -> str:
        return narrator.term(template).format(*map(narrator.condition, conditions))

    return _problem(record, line, words, "check-failed")


def _problem(
    record: Record,
    line: int,
    words: Callable[[Narrator], str],
    code: str,
    clause: str | None = None,
) -> Problem:
    said = (words(Narrator(record.game, each, names_of(record, each))) for each in Text._fields)
    return Problem(line, code, Text(*said), clause, words=words)
