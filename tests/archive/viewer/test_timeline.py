import pytest

from archive.viewer.loading import timeline_from_text as timeline
from tests.archive.viewer.records import GAPPED, KNOWN, TILES


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (KNOWN, None),
        (GAPPED, 2),
        (TILES + "ann play 0\nbo play 1\nbo play black\n", 3),
        (TILES + "order: unknown\nann play 0\n", 0),
    ],
)
def test_a_position_rests_on_filling_from_the_first_thing_that_was_chosen(text, first):
    assert timeline(text).first_filled == first


@pytest.mark.parametrize(("line", "step"), [(1, 0), (5, 1), (7, 3), (8, 3), (9, 4), (99, 6)])
def test_a_line_leads_to_its_move_or_to_the_move_before_it(line, step):
    assert timeline(KNOWN).step_at_line(line) == step


def test_a_gap_leads_to_its_first_filled_move():
    assert timeline(GAPPED).step_at_line(4) == 2


def test_a_gap_that_was_left_empty_still_makes_what_follows_a_guess():
    text = "game: black-and-white\nplayers: ann, bo\nann play 1\n... max 0\nbo play 2\n"
    assert timeline(text).first_filled == 2
