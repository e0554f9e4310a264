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
        return _failed(record, line, "faults.not-so", said=condition)
    given = Condition(condition.ref, "=", (actual,))
    return _failed(record, line, "faults.moves-give", said=condition, actual=given)


def never_holds(record: Record, line: int, condition: Condition) -> Problem:
    return _failed(record, line, "faults.never-holds", said=condition)


def cannot_follow(record: Record, line: int, earlier: Condition, later: Condition) -> Problem:
    return _failed(record, line, "faults.cannot-follow", earlier=earlier, later=later)


def never_together(record: Record, line: int) -> Problem:
    return _failed(record, line, "faults.never-together")


def _failed(record: Record, line: int, key: str, **conditions: Condition) -> Problem:
    def words(narrator: Narrator) -> str:
        return narrator.say(key, **{name: narrator.condition(c) for name, c in conditions.items()})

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
