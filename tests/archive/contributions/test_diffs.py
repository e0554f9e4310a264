import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archive.contributions.diffs import Clash, compare, merge, settle_first_clash
from replay.record import read_text
from replay.record.writer import line_words


def text(letters):
    return "".join(f"{letter}\n" for letter in letters)


def test_a_difference_numbers_its_lines_and_folds_distant_ones():
    rows = compare(text("abcdefghij"), text("abcdeXghij")).rows
    assert [row.kind for row in rows] == [
        *["skipped", "same", "same", "same", "removed"],
        *["added", "same", "same", "same", "skipped"],
    ]
    assert [(row.number, row.text) for row in rows[4:6]] == [(6, "f"), (6, "X")]


def test_edits_in_different_places_are_joined():
    merged = merge(text("abcd"), mine=text("aXbcd"), theirs=text("abcY"))
    assert (merged.text, merged.clashes) == (text("aXbcY"), [])


def test_edits_in_one_place_clash_and_either_can_be_kept():
    merged = merge(text("ab"), mine=text("aXb"), theirs=text("aYb"))
    assert merged.clashes == [Clash(["X"], ["Y"])]
    assert settle_first_clash(merged.text, keep_mine=True, keep_theirs=False) == text("aXb")
    assert settle_first_clash(merged.text, keep_mine=False, keep_theirs=True) == text("aYb")
    assert settle_first_clash(merged.text, keep_mine=True, keep_theirs=True) == text("aYXb")


def test_two_new_sources_are_both_kept_even_under_one_name():
    def merged(mine, theirs):
        return merge(text("ab"), text(["a", mine, "b"]), text(["a", theirs, "b"])).text

    assert merged("source x: 1", "source y: 2") == "a\nsource y: 2\nsource x: 1\nb\n"
    assert merged("source x: 1", "source x: 2") == "a\nsource x: 2\nsource x-2: 1\nb\n"
    assert merged("source x: 1", "source x: 1") == "a\nsource x: 1\nb\n"


def record(sources, early="", late="", gap="\n"):
    return f"game: black-and-white\nplayers: ann, bo\n{sources}{gap}{early}...\n{late}"


def addresses_cited(merged):
    found = read_text(merged.text)
    return {
        " ".join(line_words(found.game, line)): [
            found.sources[cited.key] + (f" {cited.time}" if cited.time else "")
            for cited in line.citations
        ]
        for line in found.lines
        if line.citations
    }


@pytest.mark.parametrize("gap", ["\n", ""])
@pytest.mark.parametrize(
    ("old", "mine", "theirs"),
    [
        ("", "source video: MINE\n", "source video: THEIRS\n"),
        ("", "출처 Video: MINE\n", "source video: THEIRS\nsource video-2: OTHER\n"),
        ("source video: MINE\n", "source video: MINE\n", "source video: THEIRS\n"),
        ("source video: THEIRS\n", "source video: MINE\n", "source video: THEIRS\n"),
        ("source video: OLD\n", "source video: MINE\n", "source video: THEIRS\n"),
    ],
)
def test_nobodys_lines_come_to_cite_the_others_video(old, mine, theirs, gap):
    merged = merge(
        record(old, gap=gap),
        record(mine, late="check round=9 ~@Video:1:00 # ask @video\n", gap=gap),
        record(theirs, early="ann play 5 @video\n", gap=gap),
    )
    assert addresses_cited(merged) == {"ann play 5": ["THEIRS"], "check round=9": ["MINE 1:00"]}
    assert "# ask @video\n" in merged.text


def test_an_address_that_one_edit_corrects_is_no_second_source():
    old = record("source video: OLD\n", "ann play 5 @video\n")
    merged = merge(old, old.replace("OLD", "NEW"), f"{old}# A doubt.\n")
    assert (addresses_cited(merged), merged.renamed) == ({"ann play 5": ["NEW"]}, {})


def test_a_move_that_both_wrote_down_is_kept_once_with_both_sources():
    merged = merge(
        record(""),
        record("source video: MINE\n", "ann play 5 @video:0:10\nbo play 2 @video\n"),
        record("source video: THEIRS\n", "ann play 5 @video:3:00\n"),
    )
    assert addresses_cited(merged) == {
        "ann play 5": ["THEIRS 3:00", "MINE 0:10"],
        "bo play 2": ["MINE"],
    }


def test_each_clash_is_settled_by_its_own_choice():
    merged = merge(text("abc"), text("aXbPc"), text("aYbQc"), keep=["mine-first", "theirs"])
    assert merged.text == text("aXYbQc")


TEXTS = st.text("abc", min_size=1, max_size=8).map(text)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(TEXTS, TEXTS)
def test_a_lone_edit_or_the_same_edit_twice_survives_a_merge_whole(base, edit):
    for mine, theirs in ((edit, base), (base, edit), (edit, edit)):
        assert merge(base, mine, theirs).text == edit


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(*[st.text("ab", max_size=30)] * 2)
def test_a_difference_turns_the_old_text_into_the_new(old, new):
    rows = compare(text(old), text(new)).rows
    removed = {row.number for row in rows if row.kind == "removed"}
    lines = [letter for number, letter in enumerate(old, start=1) if number not in removed]
    for row in rows:
        if row.kind == "added":
            lines.insert(row.number - 1, row.text)
    assert lines == list(new)
