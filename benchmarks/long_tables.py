"""Tables at the limits of rows, columns, cells and bytes, in the shapes that cost most to read."""

import csv
import io
from collections.abc import Callable, Sequence

from openpyxl import Workbook

from benchmarks.long_records import six_columns
from replay.record.rows import MAX_WORDS_TRIED

Rows = Sequence[Sequence[str | int]]
MOST_ROWS = 19_900
BETS: Rows = [["game", "sun-moon-star"], ["players", "a", "b"]]


def as_csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def as_workbook(rows: Rows) -> bytes:
    book, packed = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(list(row))
    book.save(packed)
    return packed.getvalue()


def without_headings() -> Rows:
    rows = six_columns(MOST_ROWS)
    return [*rows[:3], *([*row[:4], f"@{row[4]}", f"# {row[5]}"] for row in rows[4:])]


def no_two_alike() -> Rows:
    bets: Rows = [
        [n, "ab"[n % 2], "bet", n % 27, n // 27 % 27, n // 729] for n in range(1, MOST_ROWS)
    ]
    return [*BETS, ["step", "player", "move", "sun", "star", "moon"], *bets]


def most_cells() -> Rows:
    rows = six_columns(MOST_ROWS)
    moves = ([*row[:4], "tv", *[n % 10] * 10] for n, row in enumerate(rows[4:]))
    return [*rows[:3], [*rows[3][:5], *["note"] * 10], *moves]


def with_notes(note: str, count: int) -> Rows:
    rows = no_two_alike()
    return [
        *rows[:2],
        [*rows[2], *["note"] * count],
        *([*row, *[note] * count] for row in rows[3:]),
    ]


def widest() -> Rows:
    """The comment in each bet keeps its row from the quick way of reading."""
    bets = [["ab"[n % 2], "bet", f"{n % 9} #x", *["z"] * 400] for n in range(1_200)]
    return [*BETS, ["player", "move", "sun", *["note"] * 400], *bets]


def most_tries() -> Rows:
    """Each bet leaves out arguments, so the words under the unknown heading are tried as those."""
    bets: Rows = [["ab"[n % 2], "bet", n % 9, "so"] for n in range(MAX_WORDS_TRIED // 3)]
    return [*BETS, ["player", "move", "sun", "mood"], *bets]


FILES: dict[str, Callable[[], bytes]] = {
    "CSV": lambda: as_csv(six_columns(MOST_ROWS)),
    "a workbook": lambda: as_workbook(six_columns(MOST_ROWS)),
    "CSV without headings": lambda: as_csv(without_headings()),
    "CSV with no two moves alike": lambda: as_csv(no_two_alike()),
    "CSV of 400 columns": lambda: as_csv(widest()),
    "CSV with an unknown heading": lambda: as_csv(most_tries()),
    "CSV of dashes": lambda: as_csv(with_notes("-", 11)),
    "a workbook of 300,000 cells": lambda: as_workbook(most_cells()),
    "a workbook of formulas": lambda: as_workbook(with_notes("=1", 7)),
}
