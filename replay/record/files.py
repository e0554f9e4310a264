"""Reads a record from a file or a paste, in any of its spellings and encodings."""

import codecs
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath

from replay.core import Problem, Unreadable
from replay.core.sentences import say
from replay.record.json_form import read_json
from replay.record.model import Record
from replay.record.original import Original, UnreadableFile
from replay.record.reader import MAX_BYTES, MAX_PROBLEMS, read_lines, read_text, too_large
from replay.record.rows import Table
from replay.record.tables import looks_like_table, read_table, read_workbook
from replay.record.words import split_lines

FENCE = re.compile(r"^```[a-z]*[ \t]*(?=\r?$)", re.MULTILINE)
ZIP_MAGIC, OLD_OFFICE_MAGIC = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Each codec that a file may be in, and the name by which a result reports it.
ENCODINGS = {
    "utf_8": None,
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
    "utf_32": "UTF-32",
    "cp949": "CP949",
    "euc_kr": "CP949",
    "cp1252": "Windows-1252",
}
# Released, and no longer used here.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_bytes(data: bytes, name: str = "") -> Record:
    """Raises Unreadable. The name's ending is a hint; the content decides."""
    if len(data) > MAX_BYTES:
        raise too_large()
    if data.startswith(ZIP_MAGIC):
        return _from_table(read_workbook(data))
    if data.startswith(OLD_OFFICE_MAGIC):
        words = say("files.old-office-file")
        raise Unreadable(Problem(None, "unknown-file", words))
    text, encoding = _decoded(data)
    return read_any_text(text, name, encoding=encoding)


def read_any_text(text: str, name: str = "", *, encoding: str | None = None) -> Record:
    """Plain text, JSON, CSV or TSV. Raises Unreadable. The `encoding` is only reported."""
    if len(text) > MAX_BYTES:
        raise too_large()
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    # Pasted from a forum, it may still be inside a code fence. The blank lines keep the numbering.
    if text.lstrip().startswith("```"):
        text = FENCE.sub("", text)
    ending = PurePath(name).suffix.lower()
    if ending == ".json" or text.lstrip().startswith("{"):
        return _from(Original(encoding=encoding), lambda: read_json(text))
    if ending in (".csv", ".tsv") or looks_like_table(text):
        return _from_table(read_table(text), encoding)
    return _from(Original(split_lines(text), encoding=encoding), lambda: read_text(text))


def _from(original: Original, read: Callable[[], Record], *known: Problem) -> Record:
    try:
        record = read()
    except Unreadable as error:
        # A header in a row that was refused would also be reported as missing.
        known += tuple(p for p in error.problems if not (known and p.code == "missing-header"))
    else:
        if not known:
            return replace(record, original=original)
    problems = sorted(known, key=lambda problem: problem.line or 0)
    raise UnreadableFile(original, *problems[:MAX_PROBLEMS])


def _from_table(table: Table, encoding: str | None = None) -> Record:
    original = replace(table.original, encoding=encoding)
    record = _from(original, lambda: read_lines(original.lines), *table.problems)
    return replace(record, skipped=tuple(sorted({*record.skipped, *table.headings})))


def decode(data: bytes) -> str:
    return _decoded(data)[0]


def _decoded(data: bytes) -> tuple[str, str | None]:
    # Imported here because it is slow to load, and the site's pages seldom read a file.
    from charset_normalizer import from_bytes

    # Notation is full of symbols, so no reading is ruled out for looking untidy. A record does
    # not declare its encoding, whatever the addresses in it say.
    found = from_bytes(
        data, cp_isolation=list(ENCODINGS), threshold=1.0, preemptive_behaviour=False
    )
    # They come best first, but by looks, and one ≥ or ⋯ makes good UTF-8 look worse than mojibake.
    # A word or two of Korean likewise looks worse than Windows-1252.
    best = min(
        found,
        key=lambda match: (match.encoding != "utf_8", "euc_kr" not in match.could_be_from_charset),
        default=None,
    )
    if best is None:
        text = say("files.not-text")
        raise Unreadable(Problem(1, "not-text", text))
    return str(best), ENCODINGS[best.encoding]
