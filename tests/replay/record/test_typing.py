"""Text as people type and paste it is read as they meant it, or refused."""

import pytest

from replay.core import Unreadable
from replay.record import read_bytes, read_text, write_line

HEADER = "game: sun-moon-star\nplayers: ann, bo\nsource tv: The broadcast\n"


def body(text):
    record = read_bytes(text.encode())
    return [write_line(record.game, line) for line in record.lines]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((dots, "...") for dots in ("……", "⋯", "..", ". . .", "···", "ㆍㆍㆍ", "....", "3. ……")),
        ("……최대 2", "... max 2"),
        *(
            (f"{mark}ann bet{mark} sun=1{mark}", "ann bet sun=1")
            for mark in "\u202a\u202c\u2066\u2069\u00ad\u200d\ufe0f\u3164\u2800"
        ),
        *((f"ann{colon}bet 1", "ann bet sun=1") for colon in (": ", ":", " : ", "：")),
        ("dealer: reveal sun @tv:1:02", "dealer reveal sun @tv:1:02"),
        ("check: score.ann ≥ 3 winners≠bo", "check score.ann>=3 winners!=bo"),
        *((f"{bullet} ann bet 1", "ann bet sun=1") for bullet in ("-", "•", "*", ">", "> -")),
        ("ann bet 1 # 👩‍💻 \u202eevil", "ann bet sun=1 # 👩‍💻 evil"),
        ("ann\t\tbet\t\tmoon=1", "ann bet moon=1"),
    ],
    ids=ascii,
)
def test_a_line_is_read_as_meant(typed, meant):
    assert body(HEADER + typed) == [meant]


@pytest.mark.parametrize(
    "prefix",
    [
        "[지우] [오후 9:10] ",
        "[Ji-woo Kim] [9:10 PM] ",
        "2026. 1. 2. 오후 9:10, 지우 : ",
        "2026년 1월 2일 오전 11:05, 지우 : ",
        "[02/01/2026, 21:10:05] Ann: ",
        "1/2/26, 9:10\u202fPM - Ann: ",
    ],
)
def test_a_chat_is_read_without_its_names_times_and_dates(prefix):
    lines = [prefix + line for line in (*HEADER.splitlines(), "ann bet 1", "bo bet 2")]
    lines.insert(4, "--------------- 2026년 1월 3일 토요일 ---------------")
    assert body("\n".join(lines)) == ["ann bet sun=1", "bo bet sun=2"]
    assert read_text("\n".join(lines)).skipped == (5,)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "ann? bet 1",
        HEADER + "~ann bet 1",
        HEADER + "//ann bet 1",
        HEADER + "check winners=!ann",
        HEADER + "check winners<>ann",
        HEADER + "check winners=ann,bo?",
        HEADER + "ann bet\n3",
        HEADER + "ann\tbet\t\t\t2",
        "player move sun moon star\n" + HEADER + "ann    bet           2",
        "player move star moon sun\n" + HEADER + "ann bet 1 0 0",
        "ann: bet 1\n" + HEADER,
    ],
    ids=lambda text: text.replace(HEADER, ""),
)
def test_what_would_be_read_as_something_else_is_refused(text):
    with pytest.raises(Unreadable) as caught:
        read_bytes(text.encode())
    (problem,) = caught.value.problems
    assert problem.typed.replace(" │ ", "\t") == text.splitlines()[problem.line - 1]


@pytest.mark.parametrize(
    ("comment", "codec", "named"),
    [
        ("Ann’s round", "cp1252", "Windows-1252"),
        ("“café” – naïve", "cp1252", "Windows-1252"),
        ("마지막 판", "cp949", "CP949"),
        ("마지막 판", "utf-16", "UTF-16"),
        ("마지막 판", "utf-32", "UTF-32"),
        ("ㅋㅋㅋ ★ 😀 https://example.org/?charset=cp949", "utf-8", None),
        ("마지막 판", "utf-8-sig", None),
        ("plain", "ascii", None),
    ],
)
def test_an_encoding_is_named_unless_it_is_utf_8(comment, codec, named):
    record = read_bytes(f"{HEADER}ann bet 1 # {comment}\n".encode(codec))
    assert (record.lines[0].comment, record.original.encoding) == (comment, named)
