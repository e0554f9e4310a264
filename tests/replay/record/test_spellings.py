"""Every way of saving or typing a record gives the clean file's record."""

import csv
import io
import json
import unicodedata
from pathlib import Path

import pytest
from jsonschema import validate
from openpyxl import Workbook

from replay.core import Unreadable
from replay.core.fixtures import FIXTURES
from replay.record import json_schema, read_bytes, read_text, write_json, write_text

CLEAN = """\
game: sun-moon-star
players: jaekyung, hongchul
options: rounds=2
source tv: The broadcast, episode 2

jaekyung bet sun=1 moon=0|1 @tv:1:02:34 # 첫 베팅, a hedge
hongchul bet sun=? ~@tv
dealer reveal sun
... keep over max 2
check winners=hongchul,jaekyung|hongchul score.jaekyung>=-1
"""
KOREAN = """\
게임: 해 달 별
플레이어: jaekyung, hongchul
설정: rounds=2
출처 tv: The broadcast, episode 2
재경 베팅 해=1 달=0|1 @tv:1:02:34 # 첫 베팅, a hedge
노홍철 베팅 해=? ~@tv
딜러 공개 해
... 유지 over 최대 2
확인 winners=홍철,김재경|Hong-chul score.재경>=-1
"""
LINES = CLEAN.splitlines()
HEADER, BODY = LINES[:4], LINES[5:]
WHOLE, SPREAD = [[line] for line in LINES], [line.split() for line in LINES]


def table(rows, delimiter=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows(rows)
    return buffer.getvalue().encode()


def workbook(*sheets):
    book, buffer = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def retyped(change):
    """Changes the moves and checks, and leaves the citation and the comment as they are."""
    parts = (line.partition(" # ") for line in BODY)
    return "\n".join(HEADER + [change(words) + mark + note for words, mark, note in parts]).encode()


def full_width(text):
    return "".join("\u3000" if c == " " else chr(ord(c) + 0xFEE0) for c in text)


def numbered(mark):
    return "\n".join(HEADER + [f"{n}{mark} {line}" for n, line in enumerate(BODY, 1)]).encode()


SPELLINGS = {
    "bom.match": CLEAN.encode("utf-8-sig"),
    "utf16.match": CLEAN.encode("utf-16"),
    "utf16be.match": CLEAN.encode("utf-16-be"),
    "cp949.match": KOREAN.encode("cp949"),
    "crlf.match": CLEAN.replace("\n", "\r\n").encode(),
    "cr.match": CLEAN.replace("\n", "\r").encode(),
    "korean.match": KOREAN.encode(),
    "nfd.match": unicodedata.normalize("NFD", KOREAN).encode(),
    "upper.match": retyped(str.upper),
    "full-width.match": retyped(full_width),
    "typographic.match": retyped(lambda line: line.replace("...", "…").replace("-", "−")),
    "spaced.match": retyped(lambda line: f"\t{line.replace('=1', ' = 1').replace(',', ', ')} "),
    "dotted.match": numbered("."),
    "bracketed.match": numbered(")"),
    "blank-lines.match": CLEAN.replace("\n", "\n\n").encode(),
    "titled.match": f"Episode 2: the death match\n\n{CLEAN}".encode(),
    "titled-like-a-header.match": f"Game night at ours\n{CLEAN}".encode(),
    "whole.csv": table(WHOLE),
    "spread.csv": table(SPREAD),
    "padded.csv": table([row + [""] * (12 - len(row)) for row in SPREAD]),
    "semicolons.csv": table(SPREAD, ";"),
    "hinted.csv": b"sep=;\r\n" + table(SPREAD, ";"),
    "headed.csv": table([["Step", "Line"], *([n, *row] for n, row in enumerate(WHOLE, 1))]),
    "steps-last.csv": table([["Line", "Step"], *([*r, f"{n}.0"] for n, r in enumerate(WHOLE, 1))]),
    "fenced.match": f"```text\n{CLEAN}```\n".encode(),
    "spread.tsv": table(SPREAD, "\t"),
    "whole.xlsx": workbook(WHOLE),
    "spread.xlsx": workbook([["Notes"]], [[int(w) if w == "2" else w for w in r] for r in SPREAD]),
    "record.json": json.dumps(write_json(read_text(CLEAN))).encode(),
}


@pytest.mark.parametrize("name", SPELLINGS)
@pytest.mark.parametrize("named", [True, False], ids=["file", "no name"])
def test_a_spelling_gives_the_clean_record(name, named):
    assert read_bytes(SPELLINGS[name], name * named) == read_text(CLEAN)


@pytest.mark.parametrize(
    "path", sorted(Path(FIXTURES, "records").glob("*.match")), ids=lambda p: p.stem
)
def test_a_real_record_survives_json_and_text(path):
    record = read_bytes(path.read_bytes())
    data = write_json(record)
    validate(data, json_schema())
    assert write_text(read_bytes(json.dumps(data).encode())) == write_text(record)
    assert read_text(write_text(record)) == record


def test_filled_marks_survive_json():
    record = read_text(
        "game: black-and-white\nplayers: a, b\norder: filled\na* play 1*\nb play 2 *"
    )
    assert read_bytes(json.dumps(write_json(record)).encode()) == record


@pytest.mark.parametrize(
    ("data", "code", "line"),
    [
        (b"game: x\n\x81\xff\x8d", "not-text", 1),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not-text", 1),
        (b"PK\x03\x04 and then nothing", "bad-workbook", None),
        (b"\xd0\xcf\x11\xe0", "unknown-file", None),
        (b'{"game": "black-and-white",\n"players": [}', "bad-json", 2),
        (b'{"game": "black-and-white", "players": ["a # b"]}', "bad-json", None),
        (b'{"game": "a", "game": "b"}', "bad-json", None),
        (b'{"a":' * 100_000, "bad-json", None),
        (b'game,black-and-white\nplayers,"a"b', "bad-table", 2),
        (workbook(WHOLE, WHOLE), "bad-workbook", None),
        (workbook([*WHOLE[:2], ["=1+1"]]), "bad-cell", 3),
        (b" " * (1024 * 1024 + 1), "too-large", None),
        (CLEAN.encode() + b"#\n" * 20_000, "too-many-lines", 20_001),
        (workbook([["x" * 30_000]] * 40), "too-large", None),
        (workbook([[f"{n}{'x' * 30_000}"] for n in range(720)]), "too-large", None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, code, line):
    with pytest.raises(Unreadable) as caught:
        read_bytes(data)
    assert (caught.value.problems[0].code, caught.value.problems[0].line) == (code, line)
