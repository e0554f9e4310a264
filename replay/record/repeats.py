"""Reads each different move of a table once, however its step numbers, sources and notes vary.

This is only a quicker way to the lines that `Cells` gives. A row in any doubt is left to that.
"""

from collections.abc import Callable, Collection, Sequence
from itertools import chain, compress, repeat
from typing import NamedTuple

from replay.core import Malformed
from replay.record.asides import LEFT_BLANK, citations, is_deduced, joined
from replay.record.cells import ASIDE, OPERATOR, SIGNS, Cells, Row, holds_a_fact
from replay.record.headings import PLAIN, Column
from replay.record.lines import GAP_MARK
from replay.record.odd_cells import OddCell
from replay.record.words import fold

__all__ = ["Repeats"]


class _Reading(NamedTuple):
    """Of a row's own cells, without its asides."""

    cells: Cells
    words: list[str]
    # Whether a cell under an unknown heading could be one of the move's arguments.
    lacks_arguments: bool


class Repeats:
    """For the rows under one row of headings. `read` is the full reading of a row."""

    def __init__(
        self, columns: Sequence[Column], facts: Collection[str], read: Callable[[Row], Cells]
    ) -> None:
        self._read, self._columns = read, columns
        self._is_aside = [
            c.role in ASIDE and c.role != "check" and not holds_a_fact(c, facts) for c in columns
        ]
        self._is_own = [
            column.role != "step" and not is_aside
            for column, is_aside in zip(columns, self._is_aside, strict=True)
        ]
        self._roles = [column.role for column in columns]
        self._first_aside = next((n for n, role in enumerate(self._roles) if role in ASIDE), None)
        self._asides = list(compress(columns, self._is_aside))
        self._readings: dict[tuple[str, ...], _Reading | None] = {}

    def lines(self, cells: list[str]) -> list[str] | None:
        """None if the row needs its full reading. Its cells must each be on one line, and its
        step numbers only numbers."""
        own = (*compress(cells, self._is_own), *cells[len(self._columns) :])
        if OddCell in map(type, own):
            return None
        if own not in self._readings:
            if SIGNS.search("".join(own)):
                return None
            self._readings[own] = self._reading(cells)
        reading, asides = self._readings[own], list(compress(cells, self._is_aside))
        if reading is None:
            return None
        try:
            return self._with_asides(reading, asides)
        except Malformed:
            return None

    def _reading(self, cells: list[str]) -> _Reading | None:
        pairs = zip(chain(self._columns, repeat(PLAIN)), cells, strict=False)
        row = list(compress(pairs, chain(self._is_own, repeat(True))))
        full = {column.role: cell for column, cell in row if cell}
        if "actor" in self._roles[len(cells) :]:
            return None
        try:
            read = self._read(row)
            words = read.words()
        except Malformed:
            return None
        # Unless the columns for a move hold one, the line may have begun in an aside.
        is_move = "actor" in full and fold(full.get("verb", "")) in read.verbs
        leads = any(compress(cells[: self._first_aside], self._is_own))
        if not (is_move or leads) or read.opening == GAP_MARK or read.marks or read.notes:
            return None
        verb = read.verb if "unknown" in self._roles else None
        lacks = verb and (read.has_strays or read.free_params(verb, words))
        return _Reading(read, words, bool(lacks))

    def _with_asides(self, reading: _Reading, asides: list[str]) -> list[str] | None:
        marks: list[str] = []
        notes: list[str] = []
        times: list[str] = []
        unknown: list[str] = []
        has_operator = OPERATOR.search(fold(" ".join(asides)))
        for column, cell in compress(zip(self._asides, asides, strict=False), asides):
            is_word = cell.isalnum() and not has_operator
            if not is_word and reading.cells.has_run_on(column, cell):
                return None
            role = column.role
            if role == "note":
                notes.append(cell if is_word else cell.removeprefix("#").strip())
            elif role == "time":
                times.append(cell)
            elif role != "unknown" and isinstance(cell, OddCell):
                return None
            elif role == "source":
                marks += citations(cell)
            elif role == "deduced":
                marks += ["~"] * is_deduced(column, cell)
            elif not (is_word or isinstance(cell, OddCell)) and _may_be_notation(cell):
                return None
            elif not reading.cells.verb or fold(cell) not in LEFT_BLANK:
                unknown.append(f"{column.heading}: {cell}")
        if unknown and reading.lacks_arguments:
            return None
        return joined(reading.words, reading.cells.checks, marks, times, notes + unknown)


def _may_be_notation(cell: str) -> bool:
    return bool(SIGNS.search(cell) or OPERATOR.search(fold(cell)))
