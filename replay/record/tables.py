"""Reads the rows of a CSV, TSV, Markdown or xlsx file."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from zipfile import ZipFile

from replay.core import Problem, Text, Unreadable
from replay.core.deadline import TooLate, require_time
from replay.core.sentences import say
from replay.record.header_rows import HEADER_ROWS, header_names
from replay.record.headings import STEP_HEADINGS, read_columns
from replay.record.markdown import has_markdown_table, markdown_rows
from replay.record.reader import MAX_BYTES, MAX_LINES, too_large, too_many_lines
from replay.record.rows import STEP_CELL, Table, read_rows
from replay.record.words import LINE_BREAK, fold

__all__ = [
    "HEADER_ROWS", "STEP_CELL", "STEP_HEADINGS", "looks_like_table", "read_table", "read_workbook",
    "table_lines", "workbook_lines",
]  # fmt: skip

MAX_UNPACKED_BYTES = 20 * 1024 * 1024
MAX_COLUMNS = 500
DELIMITERS = "\t;,"
DELIMITER_HINT = re.compile(r'(?i)"?sep=([^\r\n"]?)"?[,;\t]*[\r\n]')
GAME_ROW = re.compile(r"""^[\s\d.),;"']*(?:game|게임)["']?\s*[:,;\t][^#]*""")
QUOTED = re.compile(r'"[^"]*"')
_QUOTED_PLAYERS = re.compile(r'(?im)^[\d.),;\t]*"(players|플레이어)|^(players|플레이어):?\t+"')
_EMPTY_CELL = re.compile(r"[^\s]\t\t+[^\s#@~]")


def _first_lines(text: str) -> list[str]:
    return [line[:400] for line in LINE_BREAK.split(text, maxsplit=HEADER_ROWS)[:HEADER_ROWS]]


def _game_row(text: str) -> str:
    found = (GAME_ROW.match(fold(line)) for line in _first_lines(text))
    return next((row[0] for row in found if row), "")


def _delimiter_of_headings(text: str) -> str | None:
    for line in _first_lines(text):
        for mark in (mark for mark in DELIMITERS if mark in line):
            columns = read_columns(line.replace('"', "").split(mark), ())
            leading = {"actor", "verb"} & {column.role for column in columns}
            # Plain text has commas of its own, so there one word is not enough.
            if len(leading) >= (1 if mark == "\t" else 2):
                return None if line.lstrip().startswith("# ") else mark
    return None


def looks_like_table(text: str) -> bool:
    """In plain text, the game's line has no comma and the players' line no quotes.

    Cells pasted from a spreadsheet come with tabs, and two together are an empty cell.
    """
    return (
        any(mark in _game_row(text).strip() for mark in ',;"\t')
        or bool(DELIMITER_HINT.match(text) or _QUOTED_PLAYERS.search(text[:20_000]))
        or bool(_delimiter_of_headings(text) or _EMPTY_CELL.search(text))
        or has_markdown_table(text)
    )


def _delimiter(text: str) -> str:
    hint = DELIMITER_HINT.match(text)
    if named := (hint and hint[1]) or _delimiter_of_headings(text):
        return named
    # The game's row has none of its own; failing that, look outside the quotes.
    if found := [mark for mark in DELIMITERS if mark in _game_row(text)]:
        return found[0]
    if _EMPTY_CELL.search(text):
        return "\t"
    bare = QUOTED.sub("", text[:20_000])
    commonest = max(reversed(DELIMITERS), key=bare.count)
    return commonest if bare.count(commonest) >= bare.count("\n") / 4 else ","


def read_table(text: str) -> Table:
    """CSV, TSV or Markdown. Raises Unreadable."""
    if has_markdown_table(text):
        return read_rows(_within_limits(markdown_rows(text)))
    delimiter, hint = _delimiter(text), DELIMITER_HINT.match(text)
    text = text[hint.end() - 1 :] if hint else text
    csv.field_size_limit(MAX_BYTES + 1)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    rows: list[list[str]] = []
    try:
        for row in reader:
            _add(rows, row)
    except (csv.Error, ValueError):
        words = say("tables.stray-quote")
        raise Unreadable(Problem(len(rows) + 1, "bad-table", words)) from None
    return read_rows(rows)


def _add(rows: list[list[str]], row: list[str]) -> None:
    """Empty rows past the limit do no harm: spreadsheets often end in thousands."""
    require_time()
    if any(row[MAX_COLUMNS:]):
        text = say("tables.too-many-columns", most=MAX_COLUMNS)
        raise Unreadable(Problem(len(rows) + 1, "too-large", text))
    if len(rows) < MAX_LINES:
        rows.append(row[:MAX_COLUMNS] if any(row) else [])
    elif any(row):
        raise too_many_lines()


def table_lines(text: str) -> Iterator[str]:
    yield from _lines(read_table(text))


def workbook_lines(data: bytes) -> list[str]:
    return _lines(read_workbook(data))


def _lines(table: Table) -> list[str]:
    if table.problems:
        raise Unreadable(*table.problems)
    return list(table.original.lines)


def read_workbook(data: bytes) -> Table:
    """The sheet that holds the record. Raises Unreadable."""
    try:
        rows, sheet = _record_sheet(data)
    except (Unreadable, TooLate):
        raise
    except Exception:
        # A damaged workbook can fail in the zip, the XML or the cell layer, each in its own way.
        raise _bad_workbook(say("tables.bad-workbook")) from None
    table = read_rows(rows)
    return table._replace(original=replace(table.original, sheet=sheet))


def _record_sheet(data: bytes) -> tuple[list[list[str]], str | None]:
    # Imported here because openpyxl is slow to load, and most records are plain text.
    from replay.record.xlsx import Workbook

    archive = ZipFile(io.BytesIO(data))
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise _bad_workbook(
            say("tables.large-unpacked"),
            "too-large",
        )
    book = Workbook(archive)
    sheet = book.sheets[0]
    if len(book.sheets) > 1:
        likeness = {one: (*_likeness(book.rows(one)), one.is_visible) for one in book.sheets}
        most = max(likeness.values())
        sheet, *as_good = (one for one in book.sheets if likeness[one] == most)
        if as_good and most[0]:
            names = ", ".join(one.title for one in (sheet, *as_good))
            raise _bad_workbook(say("tables.several-sheets", names=names))
    rows = _within_limits(book.rows(sheet))
    book.fill_merged(rows)
    return _within_limits(rows), sheet.title if len(book.sheets) > 1 else None


def _likeness(sheet: Iterable[list[str]]) -> tuple[bool, ...]:
    """Greater for a sheet that looks more like a record."""
    rows = [row[:MAX_COLUMNS] for row in islice(sheet, HEADER_ROWS)]
    names = header_names(rows)
    return "game" in names, "players" in names, any(map(any, rows))


def _within_limits(sheet: Iterable[list[str]]) -> list[list[str]]:
    rows: list[list[str]] = []
    size = 0
    for row in sheet:
        # Many cells can share one long string, so count before joining them.
        size += sum(map(len, row))
        if size > MAX_BYTES:
            raise too_large()
        _add(rows, row)
    return rows


def _bad_workbook(text: Text, code: str = "bad-workbook") -> Unreadable:
    return Unreadable(Problem(None, code, text))
