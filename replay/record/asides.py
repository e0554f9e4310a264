"""Reads the cells that give a row's sources, times and notes, and adds them to its lines."""

import re

from replay.core import Malformed
from replay.core.errors import quoted
from replay.core.sentences import say
from replay.record.headings import Column
from replay.record.odd_cells import OddCell
from replay.record.reader import MAX_BYTES, too_large
from replay.record.words import fold

_ONE_KEY = re.compile(r"[@~\w][\w:-]*")
_BETWEEN_KEYS = re.compile(r"[\s,;]+")
_TIME = re.compile(r"[0-9]{1,3}(?::[0-5][0-9]){1,2}")
_BEFORE_TIME = re.compile(rf"(?<=\w)[\s,;@][\s,;@-]*(?={_TIME.pattern})")
LEFT_BLANK = ("", "-")
_NO = ("no", "n", "false", "0", "아니요", "아니오", "아님", *LEFT_BLANK)
_YES = (
    "yes",
    "y",
    "true",
    "1",
    "예",
    "네",
    "맞음",
    "o",
    "○",
    "v",
    "✓",
    "✔",
    "~",
    "deduced",
    "추론",
)


def is_deduced(column: Column, cell: str) -> bool:
    word = fold(cell)
    # An X is “no” in Korean, and often a tick in English.
    if word in _NO or (word in ("x", "×") and not column.name.isascii()):
        return False
    if word in _YES:
        return True
    raise Malformed(
        "bad-cell", *say("tables.yes-or-no", heading=quoted(column.heading), cell=quoted(cell))
    )


def citations(cell: str) -> list[str]:
    if (key := fold(cell)) in (*LEFT_BLANK, "n/a"):
        return []
    if _ONE_KEY.fullmatch(key):
        return [_cited(key)]
    if "/" in cell:
        raise Malformed("unknown-source", *say("tables.declare-source", cell=quoted(cell)))
    keys = _BETWEEN_KEYS.split(_BEFORE_TIME.sub(":", key))
    return [_cited(key) for key in keys if key not in LEFT_BLANK]


def _cited(key: str) -> str:
    if "@" in key or key in ("~", "*"):
        return key
    return f"~@{key[1:]}" if key[0] == "~" else f"@{key}"


def joined(
    words: list[str], checks: list[str], marks: list[str], times: list[str], notes: list[str]
) -> list[str]:
    """A row's lines. A time goes into the one citation that it can belong to, or is a note."""
    cited = [place for place, mark in enumerate(marks) if "@" in mark] if times else []
    for time in times:
        is_clear = _TIME.fullmatch(time) and not isinstance(time, OddCell)
        if is_clear and len(cited) == 1 and ":" not in marks[cited[0]]:
            marks[cited[0]] += f":{time}"
        else:
            notes.append(time)
    lines = [" ".join(words + marks)] if words else []
    # Each check repeats the marks.
    if checks and len(checks) * len(" ".join(marks)) > MAX_BYTES:
        raise too_large()
    for check in checks:
        lines.append(" ".join(["check", check, *marks]))
    lines = lines or [" ".join(["", *marks])]
    if note := " ".join(filter(None, notes)):
        lines[0] = f"{lines[0]} # {note}".strip()
    return lines
