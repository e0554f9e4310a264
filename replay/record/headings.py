"""What a table's column headings say that each column holds."""

import re
from collections.abc import Collection, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from replay.record.words import fold, tidy


class Role(IntEnum):
    STEP = auto()
    ACTOR = auto()
    VERB = auto()
    # A whole line, or whatever comes next in it.
    WORDS = auto()
    # Arguments by position, and one by its name.
    VALUE = auto()
    ARGUMENT = auto()
    CHECK = auto()
    SOURCE = auto()
    TIME = auto()
    DEDUCED = auto()
    NOTE = auto()
    UNKNOWN = auto()


class Column(NamedTuple):
    role: Role
    heading: str = ""
    name: str = ""


STEP_HEADINGS = ("step", "no", "no.", "#", "번호", "단계")
# Where a table has two for the actor or the verb, the earlier word here is the one.
_SPELLINGS = {
    Role.STEP: " ".join(STEP_HEADINGS) + " n id index number turn round 순번 연번 턴 라운드",
    Role.ACTOR: "actor 행위자 who 누가 name 이름 참가자 player 플레이어",
    Role.VERB: "verb action 행동 동작 move 수",
    Role.WORDS: "line record text word col column 줄 기록 내용 열",
    Role.VALUE: "value arg argument 인자 값",
    Role.CHECK: "check 확인",
    Role.SOURCE: "source citation 출처 근거",
    Role.TIME: "time timestamp 시간 시각",
    Role.DEDUCED: "deduced 추론",
    Role.NOTE: "note comment memo remark description date 비고 메모 설명 코멘트 주석 날짜",
}
HEADINGS = {role: words.split() for role, words in _SPELLINGS.items()}
_ROLE_OF = {word: role for role, words in HEADINGS.items() for word in words}
_UNIT = re.compile(r"\s*\(.*\)$|:$")
_NUMBERED = re.compile(r"(.*?)[ _]?([0-9]*)")
_LONGEST = 40


def read_columns(cells: Sequence[str], arguments: Collection[str]) -> list[Column]:
    """The columns, if this row were their headings. `arguments` are the game's names for its."""
    columns = [_column(tidy(cell[:_LONGEST]), arguments) for cell in cells]
    for role in (Role.ACTOR, Role.VERB):
        rivals = [index for index, column in enumerate(columns) if column.role is role]
        rivals.sort(key=lambda index: HEADINGS[role].index(columns[index].name))
        for index in rivals[1:]:
            is_argument = columns[index].name in arguments
            other = Role.STEP if role is Role.VERB else Role.UNKNOWN
            columns[index] = columns[index]._replace(role=Role.ARGUMENT if is_argument else other)
    roles = [column.role for column in columns]
    if Role.ACTOR not in roles:
        return columns
    start, has_two_counts = roles.index(Role.ACTOR), roles.count(Role.STEP) > 1
    for index, column in enumerate(columns):
        if index < start and column.name in ("", "line", "줄"):
            columns[index] = column._replace(role=Role.STEP)
        elif column.role is Role.STEP and column.name in arguments and (index or has_two_counts):
            columns[index] = column._replace(role=Role.ARGUMENT)
    return columns


def with_actor_and_verb(columns: list[Column]) -> list[Column]:
    """Beside one of the two, a heading that we do not know is taken for the other."""
    roles = [column.role for column in columns]
    for known, missing, offset in ((Role.VERB, Role.ACTOR, -1), (Role.ACTOR, Role.VERB, 1)):
        if known in roles and missing not in roles:
            index = roles.index(known) + offset
            if 0 <= index < len(roles) and roles[index] is Role.UNKNOWN:
                columns[index] = columns[index]._replace(role=missing)
    return columns


def place_among_values(column: Column) -> int:
    """2 for `arg2`, and 0 for a heading with no number."""
    found = _NUMBERED.fullmatch(column.name)
    return int(found[2] or 0) if found else 0


def _column(heading: str, arguments: Collection[str]) -> Column:
    name = _UNIT.sub("", fold(heading))
    role = _ROLE_OF.get(name)
    if name in arguments and role not in (Role.STEP, Role.ACTOR):
        return Column(Role.ARGUMENT, heading, name)
    if role or not name:
        return Column(role or Role.WORDS, heading, name)
    found = _NUMBERED.fullmatch(name)
    role = _ROLE_OF.get(found[1].removesuffix("s") if found else "")
    # `player1` is somebody's name, or his score.
    is_known = role and role not in (Role.ACTOR, Role.VERB, Role.STEP)
    return Column(role if role and is_known else Role.UNKNOWN, heading, name)
