"""Finds a record's header among a table's rows, whatever columns its cells stand in."""

import re
from collections.abc import Sequence
from contextlib import suppress

from replay.core import Game, Malformed
from replay.core.errors import quoted
from replay.core.registry import get_game
from replay.core.sentences import say
from replay.record.cells import Row
from replay.record.header import HeaderLine, as_header
from replay.record.odd_cells import OddCell
from replay.record.words import bare_line, fold, split_comment

HEADER_ROWS = 200
_SETTINGS = re.compile(r"[^\s=]+=\S+(?: [^\s=]+=\S+)*")


def header_names(rows: Sequence[Sequence[str]]) -> set[str]:
    """Which headers the first rows seem to give."""
    cells = (header_in(cell[:200]) for row in rows[:HEADER_ROWS] for cell in row if cell)
    return {found.name for found in cells if found}


def header_in(text: str) -> HeaderLine | None:
    return as_header(bare_line(text), 0)


def game_of(rows: Sequence[Sequence[str]]) -> Game | None:
    for row in rows:
        for index, cell in enumerate(row):
            if cell and (found := header_in(cell)) and found.name == "game":
                rest = split_comment(" ".join([found.value, *row[index + 1 :]]))[0]
                for name in (rest, found.value, *row):
                    with suppress(Malformed):
                        return get_game(fold(name))
                break
    return None


def header_line(found: HeaderLine, row: Row) -> str:
    """Its words may run on under any heading, so only a cell that stands apart is a note."""
    words: list[str] = []
    notes: list[str] = []
    apart = has_value = False
    for column, cell in row:
        is_prose = " " in cell and "," not in cell and "=" not in cell and found.name != "source"
        is_aside = column.role in ("note", "unknown", "source", "time")
        if cell and is_aside and not has_value:
            has_value = bool((so_far := header_in(" ".join(words[:8]))) and so_far.value)
        # One word is all that these take, or one cell.
        is_full = has_value and found.name in ("format", "order", "origin")
        is_full |= has_value and found.name == "game" and column.role == "note"
        is_setting = found.name in ("options", "rulings") and _SETTINGS.fullmatch(cell)
        if cell and is_aside and has_value and not is_setting and (apart or is_prose or is_full):
            notes.append(cell)
        elif isinstance(cell, OddCell) and (found.name != "source" or cell.is_struck):
            raise cell.error
        elif cell:
            words.append(cell)
        apart = bool(words) and (not cell or bool(notes))
    if found.name in ("players", "helpers") and len(words) > 2:
        _refuse_spaced_names(words[1:])
    return " ".join(words if found.name == "source" or not notes else [*words, "#", *notes])


def _refuse_spaced_names(cells: list[str]) -> None:
    """With a name a cell, `Hong Jin-ho` is one person and not two."""
    for cell in cells:
        name, comment = split_comment(cell)
        if " " in name and "," not in name:
            raise Malformed("bad-name", *say("tables.bad-name", name=quoted(name)))
        if comment or not name:
            return
