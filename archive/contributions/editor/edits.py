"""Edits to a record's text. Each leaves every other line exactly as it was."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Self

from django.utils.translation import gettext as _

from archive.contributions.inputs import lines_of
from genius_archive.base.refusals import Invalid
from replay.core import Malformed, Unreadable
from replay.record import Check, Citation, Gap, Line, MoveLine, Record, read_text, write_line
from replay.record.header import as_header
from replay.record.lines import LineReader
from replay.record.model import is_free
from replay.record.words import fold, split_comment, tidy, without_step_number

SOURCE_KEY = re.compile(r"\w[\w-]{0,38}")
TIME = re.compile(r"[0-9]{1,3}(:[0-5][0-9]){1,2}")
# A phone's number pad has no colon, so 1234 is 12:34 and 10234 is 1:02:34.
BARE_TIME = re.compile(r"([0-9]{1,2}?)??([0-9]{1,2})([0-9]{2})")
_SEARCHED_FOR_A_GAP = 2_000


@dataclass(frozen=True)
class Stamp:
    """What vouches for the lines being written."""

    citation: Citation | None = None
    deduced: bool = False

    @classmethod
    def read(cls, source: str, time: str, deduced: bool) -> Self:
        typed = re.sub(r"[. ]+", ":", fold(time).strip())
        if bare := BARE_TIME.fullmatch(typed):
            typed = ":".join(filter(None, bare.groups()))
        if typed and not TIME.fullmatch(typed):
            raise Invalid("bad-time", _("Write the time as 12:34 or 1:02:34."), field="time")
        if typed and not source:
            raise Invalid("no-source", _("Choose the source that the time is in."), field="source")
        return cls(Citation(source, typed or None) if source else None, deduced)

    @property
    def has_time(self) -> bool:
        return bool(self.citation and self.citation.time)

    def on(self, line: Line | None) -> Line:
        """The line with this source, in place of any earlier citation of it."""
        if not isinstance(line, MoveLine | Check | Gap):
            raise Invalid("not-a-claim", _("Only a move, a check or a gap can cite a source."))
        citations, new = line.citations, self.citation
        # Citing the same source again without a time must not take its time away.
        if new and (new.time or all(cited.key != new.key for cited in citations)):
            citations = (*(cited for cited in citations if cited.key != new.key), new)
        return replace(line, citations=citations, deduced=line.deduced or self.deduced)

    def __str__(self) -> str:
        return "~" * self.deduced + (f"@{self.citation}" if self.citation else "")


@dataclass(frozen=True)
class Sheet:
    """A text with a cursor, which stands after that many lines and never inside the header."""

    lines: tuple[str, ...]
    cursor: int

    @classmethod
    def of(cls, text: str, cursor: int | None = None) -> "Sheet":
        """Without a cursor, it goes where the first gap begins, or else to the first unknown."""
        sheet = cls(tuple(lines_of(text)), 0)
        if cursor is None:
            read = list(enumerate(map(sheet.read, sheet.lines[:_SEARCHED_FOR_A_GAP])))
            gaps = (index for index, line in read if isinstance(line, Gap))
            unknowns = (index + 1 for index, line in read if line and is_free(line))
            cursor = next(chain(gaps, unknowns), len(sheet.lines))
        return sheet.at(cursor)

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    @cached_property
    def header_end(self) -> int:
        end = 0
        for number, line in enumerate(self.lines, start=1):
            line = without_step_number(tidy(line))
            if as_header(line, number):
                end = number
            elif end and split_comment(line)[0]:
                break
        return end

    @cached_property
    def header(self) -> Record | None:
        with suppress(Unreadable):
            return read_text("\n".join(self.lines[: self.header_end]))
        return None

    @cached_property
    def _reader(self) -> LineReader | None:
        header = self.header
        return LineReader(header.game, header.roster, header.sources) if header else None

    @cached_property
    def stops(self) -> list[int]:
        """The numbers of the body's lines, but for blank ones."""
        numbers = range(self.header_end + 1, len(self.lines) + 1)
        return [number for number in numbers if self.lines[number - 1].strip()]

    @property
    def selected(self) -> int | None:
        """The number of the line just above the cursor."""
        return max((number for number in self.stops if number <= self.cursor), default=None)

    def read(self, text: str) -> Line | None:
        if self._reader:
            with suppress(Malformed):
                return self._reader.line(without_step_number(tidy(text)))
        return None

    def at(self, cursor: int) -> "Sheet":
        """The cursor passes blank lines, so that new ones join the line below."""
        cursor = min(max(cursor, self.header_end), len(self.lines))
        while cursor < len(self.lines) and not self.lines[cursor].strip():
            cursor += 1
        return Sheet(self.lines, cursor)

    def up(self) -> "Sheet":
        return self.at((self.selected or 1) - 1)

    def down(self) -> "Sheet":
        return self.at(self.cursor + 1)

    def insert(self, typed: str, stamp: Stamp) -> "Sheet":
        return self._spliced(self.cursor, self.cursor, self._stamped(typed, stamp))

    def change(self, typed: str, stamp: Stamp) -> "Sheet":
        number = self._require_selected()
        return self._spliced(number - 1, number, self._stamped(typed, stamp))

    def delete(self) -> "Sheet":
        number = self._require_selected()
        return self._spliced(number - 1, number)

    def cite(self, numbers: list[int], stamp: Stamp) -> "Sheet":
        if stamp.citation is None or self.header is None:
            raise Invalid("no-source", _("Choose or add a source first."), field="source")
        lines = list(self.lines)
        for number in numbers:
            line = stamp.on(self.read(lines[number - 1]))
            lines[number - 1] = write_line(self.header.game, line)
        return Sheet(tuple(lines), self.cursor)

    def add_source(self, key: str, address: str) -> "Sheet":
        if not SOURCE_KEY.fullmatch(key):
            message = _("Name the source with one word, such as “video”.")
            raise Invalid("bad-source", message, field="source_key")
        if self.header and key in self.header.sources:
            message = _("The record already has a source of that name.")
            raise Invalid("repeated-source", message, field="source_key")
        if not tidy(address):
            message = _("Give the source’s address, or say what it is.")
            raise Invalid("bad-source", message, field="source_address")
        end = self.header_end
        lines = (*self.lines[:end], f"source {key}: {tidy(address)}", *self.lines[end:])
        return Sheet(lines, self.cursor + 1)

    def _stamped(self, typed: str, stamp: Stamp) -> str:
        """A line that cannot be read goes in as typed, to be shown with its error."""
        if not (typed := tidy(typed)):
            raise Invalid("empty", _("Type a line first."), field="typed")
        line = self.read(typed)
        body, comment = split_comment(typed)
        if line and self.header and (line.citations or not isinstance(line, MoveLine | Check)):
            # It keeps its own sources, unless the fan has just given a time or a mark.
            if stamp.has_time:
                return write_line(self.header.game, stamp.on(line))
            if stamp.deduced and line.citations and not line.deduced:
                return write_line(self.header.game, replace(line, deduced=True))
            return typed
        if line is None and not stamp.has_time:
            return typed
        return " ".join(filter(None, (body, str(stamp), comment and f"# {comment}")))

    def _require_selected(self) -> int:
        if self.selected is None:
            raise Invalid("no-line", _("Tap a line first."))
        return self.selected

    def _spliced(self, start: int, end: int, *new: str) -> "Sheet":
        lines = (*self.lines[:start], *new, *self.lines[end:])
        return Sheet(lines, 0).at(start + len(new))
