import pytest
from django.utils import translation

from archive.viewer.loading import timeline_from_text as timeline
from archive.viewer.sentences import Passage, _MarkingNarrator
from archive.viewer.story import story
from replay.core import Event
from replay.core.registry import get_game
from replay.language.narration import Narrator
from replay.record import MoveLine, Part
from tests.archive.viewer.records import BETS, CARDS, DEAL, GAPPED, KNOWN, TILES

NAMES = {"ann": "Ann", "bo": "Bo", "cy": "Cy"}


def told(text, viewer=None, **more):
    return story(timeline(text, **more), viewer=viewer, names=NAMES)


def test_a_reported_move_is_told_with_its_clause_comment_and_video_time():
    entry = told(KNOWN)[1]
    assert (entry.mark, entry.text) == ("reported", "Ann stakes 1 chip on the sun.")
    assert [clause.slug for clause in entry.clauses] == ["first-bet"]
    assert entry.comment == "a cautious start"
    assert [(s.url, s.time) for s in entry.sources] == [
        ("https://www.youtube.com/watch?v=abc&t=62s", "1:02")
    ]


def test_a_check_is_put_in_words_after_the_move_that_it_follows():
    (remark,) = told(KNOWN)[3].remarks
    assert (remark.mark, len(remark.facts)) == ("reported", 1)
    assert remark.facts[0].startswith("Ann’s")
    assert remark.facts[0].endswith(": 6")


def test_a_bound_is_put_in_words():
    (remark,) = told(KNOWN.replace("score.ann=6", "score.ann>=5"))[3].remarks
    assert remark.facts[0].endswith(": at least 5")


def test_each_round_is_named_at_its_first_step():
    assert [entry.opens_round for entry in told(KNOWN)] == [None, 1, None, None, 2, None, None]


@pytest.mark.parametrize(("language", "lead"), [("en", "Suppose: "), ("ko", "가상: ")])
def test_every_filled_move_is_worded_as_a_supposition(language, lead):
    with translation.override(language):
        supposed = [entry.number for entry in told(GAPPED) if entry.text.startswith(lead)]
    assert supposed == list(range(2, 18))


def test_a_filled_value_is_starred_and_what_follows_from_it_is_set_apart():
    text = CARDS + "... keep score.ann\nann exchange bo gives=condemned gets=?\ncheck score.ann=2\n"
    entry = next(entry for entry in told(text) if entry.partly_filled)
    move, outcome = entry.passages
    assert "Ann hands over the condemned card and gets the citizen* card." in move.text
    assert '<span class="filled-value">citizen*</span>' in move.html
    assert outcome.text.startswith("With what is filled in: Ann scores 2 points.")
    assert entry.notation == "ann exchange bo gives=condemned gets=?"


def test_a_move_whose_player_no_source_names_is_a_supposition():
    assert told(TILES + "? play 4\n")[1].text.startswith("Suppose: Ann* puts down")


def test_a_filled_part_that_no_word_shows_makes_the_whole_step_a_supposition():
    entry = told(BETS + "ann bet sun=0*\n")[1]
    assert (entry.mark, entry.text) == ("reported", "Suppose: Ann stakes nothing.")


def test_the_result_of_a_reported_move_is_not_stated_when_earlier_moves_are_filled():
    move, outcome = told(GAPPED)[18].passages
    assert move.text.endswith("It is the 8.")
    assert outcome.lead
    assert "The match goes to" in outcome.words


def test_a_what_if_is_supposed_from_where_it_parts_and_keeps_no_source_or_check():
    entries = told(KNOWN, changed_at=2)
    assert [entry.mark for entry in entries[1:4]] == ["reported", "changed", "changed"]
    assert entries[2].text == "Suppose: Bo stakes 2 chips on the moon."
    assert not entries[2].sources
    assert not entries[3].remarks


def test_korean_tells_a_what_if_from_a_filled_move():
    with translation.override("ko"):
        assert told(KNOWN, changed_at=2)[2].text.startswith("만약: ")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("bo play 8", "Bo puts down a black tile. It is the 8."),
        ("bo play 1|3", "Bo puts down a white tile. It is the 1*."),
        ("bo play 1|2", "Bo puts down a white* tile. It is the 1*."),
    ],
)
def test_what_follows_from_the_reported_line_has_no_star(line, said):
    text = f"{TILES}ann play 0\n... max 0\n{line}\ncheck tile.bo.1=1|8\n"
    assert told(text)[2].passages[0].text.startswith(said)


@pytest.mark.parametrize(("filled", "total"), [(False, "7"), (True, "7*")])
def test_a_sum_is_starred_only_when_one_of_its_terms_is_filled(filled, total):
    line = MoveLine(Part(("ann",)), "roll", (Part((3,)), Part((4,), filled), Part(((),))))
    narrator = _MarkingNarrator(Narrator(get_game("gods-judgment"), "en"), line, None)
    event = Event("miss", "throw", {"player": "ann", "first": 3, "second": 4, "total": 7}, None)
    assert f"making {total}: a miss" in Passage(narrator.event(event)).text


def test_a_partly_known_move_says_in_words_what_is_known():
    assert told(TILES + "? play 1|3\n")[1].known_part.startswith("Someone ")
    assert told(TILES + "? play 1|3\n")[1].known_part.endswith("1 or 3")


@pytest.mark.parametrize(
    ("stakes", "ending"),
    [
        (None, "The match goes to Ann. Bo loses."),
        ("danger", "The match goes to Ann. That leaves Bo in danger."),
        ("elimination", "The match goes to Ann. Bo is eliminated."),
        ("title", "Ann is the champion. Bo is the runner-up."),
    ],
)
def test_the_ending_says_what_was_at_stake(stakes, ending):
    assert told(KNOWN, stakes=stakes)[-1].text.endswith(ending)


def test_a_player_is_told_only_their_own_card():
    entries = told(CARDS + DEAL, viewer="bo")
    assert entries[1].text == "Ann draws a card."
    assert entries[2].text == "Bo draws a card. It is the citizen card."


def test_names_stay_text():
    (passage,) = story(timeline(KNOWN), names={"ann": "<b>Ann</b>"})[1].passages
    assert passage.html.startswith("&lt;b&gt;Ann&lt;/b&gt; stakes")
