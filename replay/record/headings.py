"""What a table's column headings say that each column holds."""

import re
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeAlias

from replay.record.words import fold, tidy

# Not an Enum, whose members are slow to look up for every cell of a long table.
Role: TypeAlias = Literal[
    "step",
    "actor",
    "verb",
    # A whole line, or whatever comes next in it.
    "words",
    # Arguments by position, and one by its name.
    "value",
    "argument",
    "check",
    "source",
    "time",
    "deduced",
    "note",
    "unknown",
]


class Column(NamedTuple):
    role: Role
    heading: str = ""
    name: str = ""


# Of a cell with no heading above it.
PLAIN = Column("words")
STEP_HEADINGS = ("step", "no", "no.", "#", "번호", "단계")
# Where a table has two for the actor or the verb, the earlier word here is the one.
_SPELLINGS: dict[Role, str] = {
    "step": " ".join(STEP_HEADINGS) + " n id index number turn round 순번 순서 연번 턴 라운드",
    "actor": "actor 행위자 who 누가 name 이름 참가자 player 플레이어",
    "verb": "verb action 행동 동작 move 수",
    "words": "line record text word col column 줄 기록 내용 열",
    "value": "value arg argument 인자 값",
    "check": "check 확인",
    "source": "source citation 출처 근거",
    "time": "time timestamp 시간 시각",
    "deduced": "deduced 추론",
    "note": "note comment memo remark description date 비고 메모 설명 코멘트 주석 날짜",
}
HEADINGS = {role: words.split() for role, words in _SPELLINGS.items()}
_ROLE_OF = {word: role for role, words in HEADINGS.items() for word in words}
_MAY_BE_VALUES = ("number", "n", "id", "index")
_UNIT = re.compile(r"\s*\(.*\)$|:$")
_NUMBERED = re.compile(r"(.*?)[ _]?([0-9]*)")
_LONGEST = 40
_NEIGHBOURS: list[tuple[Role, Role, int]] = [("verb", "actor", -1), ("actor", "verb", 1)]


def read_columns(cells: Sequence[str], arguments: Collection[str]) -> list[Column]:
    """The columns, if this row were their headings. `arguments` are the game's names for its."""
    columns = [_column(tidy(cell[:_LONGEST]), arguments) for cell in cells]
    for role in ("actor", "verb"):
        rivals = [index for index, column in enumerate(columns) if column.role == role]
        # Of two that also name arguments, such as 플레이어 and 참가자, it is the one further left.
        if not all(columns[index].name in arguments for index in rivals):
            rivals.sort(key=lambda index: HEADINGS[role].index(columns[index].name))
        for index in rivals[1:]:
            is_argument = columns[index].name in arguments
            other: Role = "step" if role == "verb" else "unknown"
            columns[index] = columns[index]._replace(role="argument" if is_argument else other)
    roles = [column.role for column in columns]
    if "actor" not in roles:
        return columns
    start, has_two_counts = roles.index("actor"), roles.count("step") > 1
    verb_at = roles.index("verb") if "verb" in roles else start + 1
    for index, column in enumerate(columns):
        if index < start and column.name in ("", "line", "줄"):
            columns[index] = column._replace(role="step")
        elif column.role == "step" and column.name in arguments and (index or has_two_counts):
            columns[index] = column._replace(role="argument")
        elif column.role == "step" and index > verb_at and column.name in _MAY_BE_VALUES:
            # Under `player,move,number`, it is more likely the number played than that of the row.
            columns[index] = column._replace(role="unknown")
    return columns


def with_actor_and_verb(columns: list[Column]) -> list[Column]:
    """Beside one of the two, a heading that we do not know is taken for the other."""
    roles = [column.role for column in columns]
    for known, missing, offset in _NEIGHBOURS:
        if known in roles and missing not in roles:
            index = roles.index(known) + offset
            if 0 <= index < len(roles) and roles[index] == "unknown":
                columns[index] = columns[index]._replace(role=missing)
    return columns


def verb_and_values(columns: Sequence[Column]) -> range:
    """The verb's column and those of its values, if all go by position. Otherwise it is empty."""
    roles = [column.role for column in columns]
    if "verb" not in roles or "argument" in roles:
        return range(0)
    start = end = roles.index("verb")
    while roles[end + 1 : end + 2] in (["value"], ["words"]):
        end += 1
    return range(0) if {"value", "actor"} & {*roles[end + 1 :]} else range(start, end + 1)


def place_among_values(column: Column) -> int:
    """2 for `arg2`, and 0 for a heading with no number."""
    found = _NUMBERED.fullmatch(column.name)
    return int(found[2] or 0) if found else 0


def _column(heading: str, arguments: Collection[str]) -> Column:
    name = _UNIT.sub("", fold(heading))
    role = _ROLE_OF.get(name)
    if name in arguments and role not in ("step", "actor"):
        return Column("argument", heading, name)
    if role == "value" and (about := fold(heading).removeprefix(name).strip(" ():")):
        # In `value (star)` the brackets hold no unit, but say which value it is.
        return Column("argument" if about in arguments else "unknown", heading, about)
    if role or not name:
        return Column(role or "words", heading, name)
    found = _NUMBERED.fullmatch(name)
    role = _ROLE_OF.get(found[1].removesuffix("s") if found else "")
    # `player1` is somebody's name, or his score.
    is_known = role and role not in ("actor", "verb", "step")
    return Column(role if role and is_known else "unknown", heading, name)
