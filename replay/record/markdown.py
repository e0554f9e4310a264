"""Finds the rows of a Markdown table, as people type one on a forum."""

import re
from collections.abc import Iterator

from replay.core import Problem, Unreadable
from replay.core.sentences import say
from replay.record.words import LINE_BREAK

__all__ = ["has_markdown_table", "markdown_rows"]

# The line under the headings, such as |---|--:|
_UNDERLINE = re.compile(r"(?=.*[|+])(?=.*[-—–])[-—–|+: \t]+")
_BAR = re.compile(r"(?<!\\)\|")
_TIGHT_BAR = re.compile(r"[^\s\\|]\|[^\s|]")
_BOLD = re.compile(r"(?<![\w*])\*\*([^*]+)\*\*")
_WRAPPED = re.compile(r"([*_`]+)([^*_`]+)\1")
_ESCAPED = re.compile(r"\\([|*~#_<>])")


def _lines(text: str) -> list[str]:
    lines = LINE_BREAK.split(text.replace("｜", "|"))
    return [line.lstrip("> \t").rstrip() for line in lines]


def has_markdown_table(text: str) -> bool:
    lines = _lines(text) if "|" in text or "｜" in text else ()
    return any(line[:1] == "|" or ("|" in line and _UNDERLINE.fullmatch(line)) for line in lines)


def markdown_rows(text: str) -> Iterator[list[str]]:
    """One for each line. A line outside the table is one cell. Raises Unreadable."""
    lines = [_BOLD.sub(r"\1", line) for line in _lines(text)]
    width, is_fenced = 0, True
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), start=1):
        cells = _BAR.split(line.removeprefix("|").removesuffix("|"))
        if _UNDERLINE.fullmatch(line):
            yield []
            continue
        if len(cells) > 1 and _UNDERLINE.fullmatch(below):
            width, is_fenced = len(cells), line[0] == "|"
        # Without bars at its edges, a row must not be mistaken for a line such as `bo bet 1|2`.
        if line[:1] != "|" and (is_fenced or (len(cells) != width and " | " not in line)):
            yield [line]
        elif len(cells) > width > 0 or (" | " in line and _TIGHT_BAR.search(line)):
            raise Unreadable(Problem(number, "bad-table", say("tables.stray-bar")))
        else:
            yield [_plain(cell.strip()) for cell in cells]


def _plain(cell: str) -> str:
    """Without italics, code marks and escapes."""
    wrapped = _WRAPPED.fullmatch(cell)
    return _ESCAPED.sub(r"\1", wrapped[2] if wrapped else cell)
