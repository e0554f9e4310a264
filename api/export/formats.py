"""Rows as CSV or NDJSON, in blocks, so that no table is ever held whole."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

Rows = Iterable[Mapping[str, Any]]

BLOCK = 1 << 15
# Without it, Korean Excel reads the file as CP949.
BOM = "\ufeff"
FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@]")
NEGATIVE_NUMBER = re.compile(r"-[0-9]+")
# Some readers take these for the end of a line.
_LINE_ENDS = re.compile("[\x85\u2028\u2029]")


def as_csv(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    buffer = io.StringIO()
    buffer.write(BOM)
    # Quoted, text stays one cell even where a spreadsheet also splits at semicolons.
    writer = csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC)
    csv.writer(buffer).writerow(columns)
    for row in rows:
        writer.writerow(cell(row[column]) for column in columns)
        yield from _full(buffer)
    yield buffer.getvalue()


def as_ndjson(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    buffer, encoder = io.StringIO(), DjangoJSONEncoder(ensure_ascii=False)
    for row in rows:
        data = {column: row[column] for column in columns}
        line = encoder.encode(data)
        buffer.write(_LINE_ENDS.sub(lambda m: f"\\u{ord(m[0]):04x}", line) + "\n")
        yield from _full(buffer)
    yield buffer.getvalue()


def cell(value: Any) -> str | int:
    """An apostrophe goes before any text that a spreadsheet would run as a formula."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return value
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, list | tuple):
        value = ",".join(map(str, value))
    text = "" if value is None else str(value)
    runs = FORMULA.match(unicodedata.normalize("NFKC", text))
    return f"'{text}" if runs and not NEGATIVE_NUMBER.fullmatch(text) else text


def _full(buffer: io.StringIO) -> Iterator[str]:
    if buffer.tell() >= BLOCK:
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()
