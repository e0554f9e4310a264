"""A what-if's reasons, ranges and witnesses."""

import pytest

from replay.analysis.play import sample_setup, simulate
from replay.analysis.questions import Question, answer, answer_part, combine, split, whatif
from replay.analysis.search import complete
from replay.analysis.verify import verify
from replay.core.registry import game_slugs, get_game
from replay.language.narration import Narrator
from replay.language.phrases import cast_narrator
from replay.language.reasons import Reasons, extra_lines
from replay.record import MoveLine, read_text, write_text
from tests.replay.support import Rules
from tests.support.plain_words import jargon

CARDS = Rules("status-exchange", players="a, b, c, d", options="nobles=1")
DEAL = "dealer deal a condemned; dealer deal b citizen; dealer deal c noble; dealer deal d citizen"
VOID = Question(rulings=("transfer=void",))


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setattr(whatif, "HUNT_BUDGET", 2_000)
    monkeypatch.setattr(whatif, "PLAYED_ON_RUNS", 1)


def cards(moves):
    return read_text(CARDS.text(f"{DEAL}; {moves}"))


def test_the_reasons_run_from_the_change_to_the_result():
    record = cards("a exchange d; d give b condemned; b exchange c gives=condemned; dealer end")
    found = answer(record, VOID)
    assert found["why"] == [
        "The change matters when d hands b the condemned card. The act is ruled void, and the "
        "card stays with d.",
        "So “b exchanges cards with c” cannot happen. b holds no condemned card.",
        "At the end, a gets 3 points for the last official exchange of the condemned card. "
        "(Without the change, that is b.) d counts as holding the condemned card.",
        "b’s score at the end: 0, against 3 without the change.",
        "All told, a would win, and b would not.",
        "All told, d would be the elimination candidate, and c would not.",
    ]
    assert found["proved"] == sorted(found["facts"])
    assert (found["ranges"]["score.a"], found["could_win"]) == ([5, 5], ["a"])


def test_with_two_rulings_a_lost_move_is_told_after_the_one_that_costs_it():
    record = cards(
        "c restrain d; a exchange d; d give b condemned; b exchange c gives=condemned; dealer end"
    )
    why = answer(record, Question(rulings=("force=foul", "transfer=void")))["why"]
    assert "ruled a foul" in why[0]
    assert "ruled void" in why[1]
    assert why[2].startswith("So “b exchanges cards with c” cannot happen.")


def test_what_holds_in_only_some_completions_is_no_reason():
    """The card stays with b in one completion, and with c in the other."""
    record = cards("a exchange b|c; b|c give d condemned; dealer end")
    why = " ".join(answer(record, VOID)["why"])
    assert "stays with" not in why
    assert "counts as holding" not in why


def test_an_event_of_a_filled_move_is_never_told_as_what_someone_did():
    record = cards("a exchange b; b|c give d condemned; dealer end")
    first, *_ = answer(record, VOID)["why"]
    assert first == (
        "The change matters when b or c hands d the condemned card. In every match that the "
        "engine made up, the act is ruled void, and the card stays with b."
    )


def test_a_filled_move_that_falls_away_is_not_quoted():
    def why(swap):
        return " ".join(answer(cards(f"a give b condemned; {swap}; dealer end"), VOID)["why"])

    assert "swaps" not in why("b swap c gives=condemned gets=noble *")
    assert "“b swaps cards with someone away" in why("b swap c* gives=condemned gets=noble")


def test_with_no_change_there_is_nothing_to_explain_and_an_idle_ruling_says_so():
    record = cards("a exchange b; dealer end")
    assert answer(record, Question())["why"] == []
    assert answer(record, VOID)["why"] == ["The change makes no difference to how the match ends."]


def test_a_range_is_the_least_and_the_most_of_all_completions():
    """The condemned card scores 2 for a citizen and nothing for a noble, and 3 at the end."""
    found = answer(cards("a exchange ?; d give c citizen; dealer end"), VOID)
    assert found["ranges"]["score.a"] == [3, 5]
    assert found["ranges"]["score.b"] == [0, 0]


GAPS = cards("... keep condemned; a give b condemned; ... keep condemned; dealer end")


def test_the_hunt_finds_a_win_for_everyone_who_can_and_each_witness_plays(monkeypatch):
    monkeypatch.setattr(whatif, "HUNT_BUDGET", 15_000)
    quiet = next(
        one
        for index in range(50)
        if (one := complete(GAPS, 0, index)).final_state().winners == ("c",)
    )
    found = answer(GAPS, Question(rulings=VOID.rulings, runs=2), [quiet] * 2)
    assert found["could_win"] == ["b", "c", "d"]
    assert "won.a" in found["proved"]
    for player, witness in found["witnesses"].items():
        facts = verify(read_text(witness["record"])).facts()
        assert (player in facts["winners"], facts["losers"]) == (True, ("a",))
    lines = extra_lines(VOID, found, Narrator(GAPS.game, "en"), GAPS)
    assert any(line.endswith("b, c, d. Nobody else can.") for line in lines)


def test_every_kind_of_hunt_gives_the_same_apart_as_in_one_process():
    record = cards(
        "a give b condemned; b exchange d gives=condemned; ... keep condemned; dealer end"
    )
    question = Question(rulings=VOID.rulings, runs=4)
    apart = [answer_part(record, question, part) for part in reversed(split(record, question))]
    assert {"least", "most", "winners", "won.c"} <= {result["hunt"] for result in apart}
    assert combine(record, question, apart[::-1]) == answer(record, question)


@pytest.mark.parametrize("slug", game_slugs())
def test_reasons_are_few_and_plain_in_every_game(slug):
    game = get_game(slug)
    record = read_text(write_text(simulate(sample_setup(game), strategy="random")))
    moves = [line for line in record.lines if isinstance(line, MoveLine)]
    question = Question(line=moves[-3].number, instead="", runs=1, strategies=("random",))
    found = answer(record, question)
    for language in ("en", "ko"):
        narrator = cast_narrator(game, record.roster, language)
        why = Reasons(question, found, narrator, record).sentences()
        assert 1 <= len(why) <= 9
        assert jargon(" ".join(why), language, record.roster.people) == []


@pytest.mark.parametrize("repeats", [False, True])
def test_a_list_of_winners_says_that_it_is_made_up_and_what_it_rests_on(repeats):
    record = read_text("game: status-exchange\nplayers: a, b, c\n...")
    found = {"could_win": ["a", "b"], "varies": ["winners"], "strategies": dict.fromkeys("abc")}
    found |= {"facts": {"won.c": False}, "proved": ["won.c"], "repeats_choices": repeats}
    en, ko = (
        Reasons(Question(), found, Narrator(record.game, language), record).could_win()
        for language in ("en", "ko")
    )
    assert ("Nobody else can" in en, "repeated their later choices" in en) == (not repeats, repeats)
    # 가상 is for what the engine makes up, and 가정 only for an assumed rule.
    assert ("가상의 매치" in ko, "가정" in ko, "적이 있는" in ko) == (True, False, False)
