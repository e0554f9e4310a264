"""Reads the text of each cell from a workbook's XML.

openpyxl takes seconds over a long sheet, and when it streams one it cannot see a strike through
part of a cell. Only its knowledge of dates is used.
"""

import posixpath
import re
from collections.abc import Collection, Iterator
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import column_index_from_string, coordinate_to_tuple, get_column_letter
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from replay.core import Problem, Text, Unreadable
from replay.core.deadline import require_time
from replay.core.kinds import spell
from replay.core.sentences import say
from replay.record.odd_cells import MergedCell, odd_cell

__all__ = ["Sheet", "Workbook"]

# Counting empty ones that stand before a full one, or that are only formatted.
MAX_CELLS = 300_000
# A cell takes three at most, unless it has several fonts.
MAX_ELEMENTS = 4 * MAX_CELLS
# In characters. Many cells can share one string, and each that strikes it through has a copy.
MAX_STRUCK_TEXT = 2_000_000
# As many as a citation can give minutes.
MOST_HOURS = 1_000
# Bytes parsed at a time: few enough that their elements stay in the processor's cache.
CHUNK = 16_384

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
VALUE, FORMULA, INLINE, RUN, TEXT = (f"{MAIN}{tag}" for tag in ("v", "f", "is", "r", "t"))
ROW, MERGED, RULE = (f"{MAIN}{tag}" for tag in ("row", "mergeCell", "cfRule"))
CONTENT_TYPE = "{http://schemas.openxmlformats.org/package/2006/content-types}Override"
LINK = "{http://schemas.openxmlformats.org/package/2006/relationships}Relationship"
LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
# Korean Excel gives its own dates and times by number alone, and openpyxl does not list them.
NUMBER_FORMATS = BUILTIN_FORMATS | dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy-mm-dd")
ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")


class Sheet(NamedTuple):
    title: str
    is_visible: bool
    path: str


class _Style(NamedTuple):
    is_struck: bool = False
    is_date: bool = False
    is_duration: bool = False
    # Whether it shows a time with no day, and what it leaves out of that.
    is_clock: bool = False
    hides_hours: bool = False
    hides_seconds: bool = False
    # Of a format such as 0000, which shows leading zeros.
    digits: int = 0


class _Struck(str):
    """Text with a line through some of it."""


class Workbook:
    """Raises Unreadable past a limit, which counts over all sheets. Damage raises anything."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._paths = archive, set(archive.namelist())
        self._cells = self._struck_text = 0
        self._elements: dict[str, int] = {}
        self._merged: list[str] = []
        self._types = list(self._each("[Content_Types].xml", CONTENT_TYPE))
        path = self._path_of(".main+xml", "xl/workbook.xml")
        (book,) = self._each(path, f"{MAIN}workbook")
        self.sheets = self._read_sheets(book, path)
        from_1904 = any(_is_on(one.get("date1904", "0")) for one in book.iter(f"{MAIN}workbookPr"))
        self._epoch = MAC_EPOCH if from_1904 else WINDOWS_EPOCH
        self._striking_rules: set[str] = set()
        self._styles = self._read_styles(self._path_of(".styles+xml", "xl/styles.xml"))
        strings = self._each(self._path_of(".sharedStrings+xml", ""), f"{MAIN}si")
        self._strings = list(map(_string, strings))

    def rows(self, sheet: Sheet) -> Iterator[list[str]]:
        """From the first on, with the empty rows and cells that the file leaves out."""
        last, self._merged = 0, []
        for row in self._each(sheet.path, ROW, MERGED, RULE):
            if row.tag == MERGED:
                self._merged.append(row.attrib["ref"])
            elif row.tag == RULE and row.get("dxfId") in self._striking_rules:
                raise Unreadable(Problem(None, "bad-workbook", say("tables.striking-rule")))
            elif row.tag == ROW:
                number = int(float(row.get("r", last + 1)))
                if number <= last:
                    raise ValueError("The rows are out of order.")
                for _ in range(last + 1, number):
                    yield self._counted([])
                yield self._counted(self._row(row, number))
                last = number

    def fill_merged(self, rows: list[list[str]]) -> None:
        """In the sheet just read, a cell merged downwards holds for each row with more in it."""
        spans = (span.partition(":") for span in dict.fromkeys(self._merged))
        # One span for each first cell, so that its text is copied once.
        ends = {coordinate_to_tuple(first): last for first, _, last in spans if last}
        for (top, column), last in ends.items():
            if top > len(rows) or not any(text := rows[top - 1][column - 1 : column]):
                continue
            text = [MergedCell(one) if type(one) is str else one for one in text]
            for row in map(self._counted, rows[top : coordinate_to_tuple(last)[0]]):
                if any(row[: column - 1]) or any(row[column:]):
                    row += self._counted([""] * (column - len(row)))
                    row[column - 1 : column] = text

    def _row(self, row: Element, number: int) -> list[str]:
        texts: list[str] = []
        column = width = 0
        # Here and below, a slice is much quicker to loop over than the element itself.
        for cell in row[:]:
            place = cell.get("r") or f"{get_column_letter(column + 1)}{number}"
            column = column_index_from_string(place.rstrip("0123456789"))
            text = self._text(cell, place) if len(cell) else ""
            if column > width:
                if column > width + 1:
                    texts += [""] * (column - width - 1)
                texts.append(text)
                width = column
            else:
                texts[column - 1] = text
        return texts

    def _text(self, cell: Element, place: str) -> str:
        text, string = "", None
        for part in cell[:]:
            if (tag := part.tag) == VALUE:
                text = text or part.text or ""
            elif tag == INLINE and string is None:
                string = part
            # LibreOffice stores a typed TRUE as a formula.
            elif tag == FORMULA and part.text not in ("TRUE()", "FALSE()"):
                # A formula that was filled down is written out only in its first cell.
                return odd_cell(f"={part.text or cell.findtext(VALUE, '')}", place)
        kind = cell.get("t", "n")
        style = self._styles.get(cell.get("s", "0")) if self._styles else None
        is_typed = True
        if kind == "inlineStr":
            text = "" if string is None else _string(string)
        elif not text:
            return ""
        elif kind == "s":
            text = self._strings[int(text)]
        elif kind == "n" and style and style.is_date:
            text, is_typed = _date(float(text), style, self._epoch)
        elif kind == "n":
            text = _number(text).zfill(style.digits) if style else _number(text)
        elif kind == "b":
            text = spell(_is_on(text))
        else:
            is_typed = kind == "str"
        if type(text) is _Struck or (style and style.is_struck and text):
            self._struck_text += len(text)
            if self._struck_text > MAX_STRUCK_TEXT:
                raise _too_large(say("tables.too-much-formatting"))
            return odd_cell(text, place, is_struck=True)
        return text if is_typed else odd_cell(text, place)

    def _counted(self, row: list[str]) -> list[str]:
        self._cells += len(row) or 1
        if self._cells > MAX_CELLS:
            raise _too_large(say("tables.too-many-cells", most=f"{MAX_CELLS:,}"))
        return row

    def _read_sheets(self, book: Element, path: str) -> list[Sheet]:
        folder, name = posixpath.split(path)
        targets = {
            link.get("Id"): posixpath.normpath(posixpath.join(folder, link.attrib["Target"]))
            for link in self._each(posixpath.join(folder, "_rels", f"{name}.rels"), LINK)
            if link.attrib["Type"].endswith("/worksheet")
        }
        sheets = {}
        for sheet in book.iter(f"{MAIN}sheet"):
            if (target := targets.get(sheet.get(LINK_ID), "").lstrip("/")) in self._paths:
                is_visible = sheet.get("state", "visible") == "visible"
                sheets[target] = Sheet(sheet.attrib["name"], is_visible, target)
        return list(sheets.values())

    def _read_styles(self, path: str) -> dict[str, _Style]:
        """Those that change what a cell means, by the number that a cell gives."""
        styles = {}
        for root in self._each(path, f"{MAIN}styleSheet"):
            conditional = enumerate(root.iterfind(f"{MAIN}dxfs/*"))
            self._striking_rules = {str(n) for n, one in conditional if _has_strike(one)}
            struck = [_has_strike(font) for font in root.iterfind(f"{MAIN}fonts/*")]
            codes = NUMBER_FORMATS | {
                int(one.attrib["numFmtId"]): one.get("formatCode", "")
                for one in root.iterfind(f"{MAIN}numFmts/*")
            }
            # Excel allows a format 255 characters.
            dates = {key: code[:255] for key, code in codes.items() if _is_date(code[:255])}
            durations = {key for key, code in dates.items() if is_timedelta_format(code)}
            for number, one in enumerate(root.iterfind(f"{MAIN}cellXfs/*")):
                require_time()
                font, key = int(one.get("fontId", 0)), int(one.get("numFmtId", 0))
                code = codes.get(key, "")[:255].lower()
                style = _Style(
                    is_struck=any(struck[font : font + 1]),
                    is_date=key in dates,
                    is_duration=key in durations,
                    is_clock=key in dates and ":" in code and "d" not in code,
                    hides_hours=key in dates and "h" not in code and "s" in code,
                    hides_seconds=key in dates and "s" not in code,
                    digits=len(code) if code.startswith("00") and not code.strip("0") else 0,
                )
                if any(style):
                    styles[str(number)] = style
        return styles

    def _path_of(self, ending: str, usual: str) -> str:
        found = (one for one in self._types if one.attrib["ContentType"].endswith(ending))
        return next((one.attrib["PartName"].lstrip("/") for one in found), usual)

    def _each(self, path: str, *tags: str) -> Iterator[Element]:
        """A part's elements with these tags, each once it is whole. A missing part has none."""
        if path not in self._paths:
            return
        xml = self._archive.read(path)
        # UTF-16 pads with zeros.
        bare = xml.replace(b"\0", b"")
        # The format forbids one, and its entities could grow without limit.
        if b"<!DOCTYPE" in bare:
            raise ValueError("The XML has a document type.")
        self._elements[path] = bare.count(b"<") - bare.count(b"</")
        if sum(self._elements.values()) > MAX_ELEMENTS:
            raise _too_large(say("tables.too-much-formatting"))
        for branch in _branches(xml, tags):
            if branch.tag in tags:
                yield branch
            else:
                yield from (element for element in branch.iter() if element.tag in tags)


def _branches(xml: bytes, whole: Collection[str]) -> Iterator[Element]:
    """The document in order, a few finished branches at a time. One with a tag in `whole` is uncut.

    `iterparse` would do, but takes half as long again to announce every element.
    """
    builder = TreeBuilder()
    top, parser = builder.start("top", {}), XMLParser(target=builder)
    for start in range(0, len(xml), CHUNK):
        require_time()
        parser.feed(xml[start : start + CHUNK])
        # Only the last child of an element can be unfinished. Rows are two below the root.
        parent = top
        for _ in range(2):
            if not len(parent) or (parent := parent[-1]).tag in whole:
                break
            yield from parent[:-1]
            del parent[:-1]
    parser.close()
    yield from top


def _string(string: Element) -> str:
    """A cell of several fonts has a run for each. Any guide to pronunciation is left out."""
    text, is_struck = "", False
    for part in string[:]:
        if part.tag == TEXT:
            text += part.text or ""
        elif part.tag == RUN:
            text += part.findtext(TEXT, "")
            is_struck = is_struck or _has_strike(part)
    if "_x" in text:
        text = ESCAPED.sub(lambda found: chr(int(found[1], 16)), text)
    return _Struck(text) if is_struck and text else text


def _number(text: str) -> str:
    if text.isdecimal():
        return str(int(text))
    value = float(text)
    return str(int(value) if value.is_integer() else value)


@lru_cache(maxsize=256)
def _date(days: float, style: _Style, epoch: datetime) -> tuple[str, bool]:
    """Its text, and whether that is surely how it was typed."""
    if 0 <= days < (MOST_HOURS / 24 if style.is_clock else 1):
        return _clock(round(days * 86_400), style)
    try:
        value = from_excel(days, epoch, timedelta=style.is_duration)
    except (OverflowError, ValueError):
        return "#VALUE!", False
    return str(value).removesuffix(" 00:00:00"), False


def _clock(total: int, style: _Style) -> tuple[str, bool]:
    """A spreadsheet takes a video's 12:34 for hours and minutes, and may show it as 12:34:00."""
    hours, minutes, seconds = total // 3600, total // 60 % 60, total % 60
    if seconds or (style.hides_hours and (style.is_duration or not hours)):
        return f"{hours}:{minutes:02}:{seconds:02}", True
    # No video is a day long.
    if style.hides_seconds or hours >= 24:
        return f"{hours}:{minutes:02}", True
    return f"{hours:02}:{minutes:02}:00", False


def _is_date(code: str) -> bool:
    require_time()
    return bool(is_date_format(code))


def _has_strike(font: Element) -> bool:
    return any(_is_on(strike.get("val", "1")) for strike in font.iter(f"{MAIN}strike"))


def _is_on(value: str) -> bool:
    return value not in ("0", "false")


def _too_large(why: Text) -> Unreadable:
    text = say("tables.copy-the-record", why=why)
    return Unreadable(Problem(None, "too-large", text))
