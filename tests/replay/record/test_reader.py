import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replay.analysis.verify import verify
from replay.core import Unreadable
from replay.core.fixtures import FIXTURES
from replay.record import Citation, read_bytes, read_text, write_json, write_text
from replay.record.reader import LONG_RECORD

HEADER = "game: black-and-white\nplayers: ann, bo\nsource tv: https://example.org/v#t\n"
REAL = (FIXTURES / "records" / "s4e01-main.match").read_text(encoding="utf-8")
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def problems(text):
    with pytest.raises(Unreadable) as caught:
        read_text(text)
    return [(problem.line, problem.code, problem.text.en) for problem in caught.value.problems]


def test_every_syntax_error_is_reported_with_its_line_and_a_suggestion():
    found = problems(HEADER + "ann paly 1\nanne play 1\nann play 1\ncheck scor.ann=1\nbo play x")
    assert [(line, code) for line, code, _ in found] == [
        (4, "unknown-verb"),
        (5, "unknown-player"),
        (7, "unknown-fact"),
        (8, "not-a-number"),
    ]
    for (_, _, message), meant in zip(found, ("play", "ann", "score.ann"), strict=False):
        assert f"Did you mean “{meant}”?" in message


@pytest.mark.parametrize(
    ("text", "line", "code"),
    [
        ("", 1, "missing-header"),
        ("Dear diary,\nnothing happened.", 1, "missing-header"),
        ("game: chess\nplayers: a, b", 1, "unknown-game"),
        ("game: black-and-white\nplayers: a", 2, "bad-cast"),
        ("game: black-and-white\nplayers: a, a", 2, "repeated"),
        ("game: black-and-white\nplayers: a, dealer", 2, "bad-name"),
        ("game: black-and-white\nplayers: Hong Jin-ho, bo", 2, "bad-name"),
        ("game: sun-moon-star\nplayers: a, b\noptions: rounds=0", 3, "bad-option"),
        ("game: sun-moon-star\nplayers: a, b\noptions: round=3", 3, "unknown-option"),
        ("game: sun-moon-star\nplayers: a, b\na bet snu=1", 3, "unknown-argument"),
        ("game: sun-moon-star\nplayers: a, b\na bet sun=1 sun=1", 3, "bad-arguments"),
        ("game: status-exchange\nplayers: a, b, c\noptions: nobles=3", 3, "bad-option"),
        ("format: 2\n" + HEADER, 1, "unknown-format"),
        ("rulngs: finish=clinch\n" + HEADER, 1, "unknown-header"),
        ("ann play 1\n" + HEADER, 1, "header-not-first"),
        (HEADER + "ann play 1\nrulings: finish=clinch", 5, "header-not-first"),
        (HEADER + "rulings: finish=soon", 4, "unknown-value"),
        (HEADER + "game: black-and-white", 4, "repeated"),
        (HEADER + "ann", 4, "no-verb"),
        (HEADER + "ann play", 4, "bad-arguments"),
        (HEADER + "ann play 1 2", 4, "bad-arguments"),
        (HEADER + "ann play 1 @radio", 4, "unknown-source"),
        (HEADER + "ann play 1 @tv:99", 4, "bad-source"),
        (HEADER + "@tv", 4, "marks-alone"),
        (HEADER + "... max", 4, "bad-gap"),
        (HEADER + "check", 4, "no-condition"),
        (HEADER + "check over", 4, "bad-condition"),
        (HEADER + "check over<yes", 4, "bad-condition"),
        (HEADER + "check tile.ann.0=1", 4, "unknown-fact"),
    ],
)
def test_bad_input_is_named_at_its_line(text, line, code):
    assert problems(text)[0][:2] == (line, code)


def test_marks_and_comments_are_kept():
    record = read_text(HEADER + "ann play black ~@tv:1:02:34 # Even, by the colour")
    (line,) = record.lines
    assert record.sources == {"tv": "https://example.org/v#t"}
    assert (line.evidence, line.comment) == ("deduced", "Even, by the colour")
    assert line.citations == (Citation("tv", "1:02:34"),)
    assert line.citations[0].seconds == 3754
    assert line.args[0].choices == (0, 2, 4, 6, 8)


def test_one_unknown_argument_is_not_written_as_all_unknown():
    record = read_text("game: status-exchange\nplayers: a, b, c\na swap partner=?")
    assert read_text(write_text(record)) == record


def test_a_name_matches_across_spellings_and_nicknames():
    header = "game: black-and-white\nplayers: jinho, yohwan\n"
    for name in ("Jin-ho", "홍진호", "진호", "콩"):
        assert read_text(f"{header}{name} play 1").lines[0].actor.value == "jinho"


def test_an_ambiguous_name_is_called_so():
    ((_, code, message),) = problems("game: black-and-white\nplayers: a-b, a_b\nab play 1")
    assert code == "ambiguous-player"
    assert "a-b, a_b" in message


def test_a_skipped_title_is_reported():
    assert read_text("Our Friday game\n" + HEADER).skipped == (1,)


def read_or_refuse(data):
    try:
        record = read_bytes(data)
    except Unreadable as error:
        problems = error.problems
    else:
        assert read_text(write_text(record)) == record
        json.dumps(verify(record, budget=200).as_json())
        return
    assert problems
    for problem in problems:
        assert all(problem.text)
        assert problem.text.en.encode()
        assert problem.line or problem.code in ("bad-json", "bad-workbook", "unknown-file")


NOISE = st.text(st.sampled_from('?*|,=<>@~#.:;"\t\n 09-…해a\x00\u2028ß'), max_size=4)


@QUICK
@given(st.binary(max_size=200))
def test_any_bytes_give_a_record_or_a_located_error(data):
    read_or_refuse(data)


@QUICK
@given(st.sampled_from([REAL, json.dumps(write_json(read_text(REAL)))]), st.data())
def test_a_damaged_record_gives_a_record_or_a_located_error(text, data):
    start = data.draw(st.integers(0, len(text)))
    stop = start + data.draw(st.integers(0, 12))
    read_or_refuse((text[:start] + data.draw(NOISE) + text[stop:]).encode())


def test_a_long_text_is_read_once_and_a_changed_one_again():
    text = "game: black-and-white\nplayers: a, b\n" + "check over=no\n" * LONG_RECORD
    first = read_text(text)
    assert read_text(text + "\n") is first
    assert read_text(text + "a play 1").lines[-1].verb == "play"
    assert read_text("\n" + text).lines[0].number == first.lines[0].number + 1
