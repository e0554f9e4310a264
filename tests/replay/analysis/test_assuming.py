"""Assuming an unknown card, or a draw to come. Expected values are worked out from the rules."""

import pytest

from replay.analysis.questions import Question, Unanswerable, answer, answer_part, combine, split
from replay.analysis.questions.draws import is_a_draw
from replay.core import Malformed
from replay.core.registry import get_game
from replay.language.answers import put_in_words
from replay.language.phrases import cast_narrator, describe_conditions
from replay.record import Check, read_text
from tests.replay.support import Rules

# One round of four chips each. a has staked nothing, so b may stake anything.
ONE_ROUND = Rules("sun-moon-star", players="a, b", options="rounds=1")
OPENED = read_text(ONE_ROUND.text("a bet"))
PLAYED = read_text(ONE_ROUND.text("a bet; b bet sun=1; dealer reveal ?"))
B_BETS = PLAYED.lines[1].number
HOLDEM = Rules("indian-holdem", players="a, b", options="garnets=1")
ALL_IN = read_text(
    HOLDEM.text(
        "dealer community ?; dealer community ?; dealer deal a 9; dealer deal b ?; a all-in"
    )
)


def ask(record, kind, assume, **more):
    return answer(record, Question(kind, assume=assume, **more))


def chance(record, assume, goal="winners=b", runs=60, **more):
    return ask(record, "odds", assume, goal=goal, runs=runs, **more)["probability"]


def test_a_draw_varies_with_the_deal_and_not_with_the_play():
    def draws(slug):
        return {name for name in get_game(slug).fact_named if is_a_draw(get_game(slug), name)}

    assert draws("sun-moon-star") == {"symbol"}
    assert draws("indian-holdem") == {"card", "community", "combination"}
    assert draws("black-and-white") == set()


@pytest.mark.parametrize("symbol", ["sun", "moon", "star"])
def test_the_mover_who_was_told_the_symbol_bets_on_it(symbol):
    assert chance(OPENED, f"symbol.1={symbol}", f"winners=b symbol.1={symbol}") == 1


@pytest.mark.parametrize("told", ["none", "a"])
def test_a_mover_who_was_not_told_bets_blind(told):
    """Of the 35 bets with four chips, a third or so leave b ahead on any one symbol."""
    bets = [(x, y, z) for x in range(5) for y in range(5 - x) for z in range(5 - x - y)]
    ahead = sum(3 * bet[2] > sum(bet) for bet in bets) / len(bets)
    more = {"goal": "winners=b symbol.1=star", "runs": 400, "strategies": ("random",)}
    found = ask(OPENED, "odds", f"symbol.1=star told={told}", **more)
    assert found["low"] < ahead < found["high"]


def test_advice_is_for_a_mover_who_knows_the_draw():
    found = ask(PLAYED, "advise", "symbol.1=moon", line=B_BETS, runs=10)
    played = next(choice for choice in found["choices"] if choice["played"])
    assert (played["value"], found["choices"][0]["value"]) == (0, 1)
    assert "moon=" in found["choices"][0]["move"]


def test_a_what_if_plays_on_with_the_tip_and_marks_what_it_assumed():
    found = ask(PLAYED, "whatif", "symbol.1=moon", line=B_BETS, runs=20)
    # The recorded bet on the sun loses, but nobody who knew would have made it.
    assert found["facts"]["winners"] == ["a"]
    assert found["played_on"]["players"]["b"] == {"won": 1, "shared": 0, "lost": 0}
    for timeline in ("recorded", "changed"):
        lines = read_text(found["timelines"][timeline]).lines
        assert all(line.filled for line in lines if isinstance(line, Check))
        assert lines[2].move.args == ("moon",)
        assert lines[2].args[0].filled or lines[2].filled


def test_what_holds_at_the_point_is_not_shown_as_reported_either():
    found = ask(PLAYED, "whatif", "symbol.1=sun")
    assert found["facts"]["winners"] == ["b"]
    assert read_text(found["timelines"]["recorded"]).lines[-1].evidence == "filled"


def test_a_what_if_that_keeps_to_the_record_cannot_assume_another_draw():
    record = read_text(ONE_ROUND.text("a bet; b bet sun=1; dealer reveal sun"))
    with pytest.raises(Unanswerable, match="fits both the record and what is assumed"):
        ask(record, "whatif", "symbol.1=moon", line=B_BETS)
    found = ask(record, "whatif", "symbol.1=moon", line=B_BETS, then="hedge", runs=5)
    assert found["facts"]["symbol.1"] == "moon"


def test_an_assumed_card_is_not_drawn_again_from_its_holders_seat():
    """With 1 and 5 on the table, a 7 and a 10 make nothing, and the higher card takes it all."""
    for card, wins in ((10, 1), (7, 0)):
        assume = f"community.1=1,5 card.b.1={card}"
        more = {"instead": "b call", "seat": "b", "runs": 20}
        assert chance(ALL_IN, assume, "hand-winner.1=b", **more) == wins


def test_someone_told_their_own_card_calls_only_with_the_better_one():
    """Blind against a 9, the card counter folds."""
    goal, table = "hand-winner.1=b", "community.1=1,5"
    assert chance(ALL_IN, f"{table} card.b.1=10", goal, runs=10) == 0
    assert chance(ALL_IN, f"{table} card.b.1=10 told=b", goal, runs=10) == 1
    assert chance(ALL_IN, f"{table} card.b.1=7 told=b", "round=1 over=yes", runs=10) == 0


def test_cards_of_a_hand_to_come_are_dealt_as_assumed():
    assume = "community.1=3,4 card.a.1=10 card.b.1=10"
    assert chance(read_text(HOLDEM.text("")), assume, assume, runs=10) == 1


def test_a_fixed_draw_bounds_what_is_possible():
    bet = {"instead": "b bet sun=1", "goal": "winners=b"}
    assert ask(OPENED, "possible", "symbol.1=moon", **bet)["answer"] == "no"
    assert ask(OPENED, "possible", "symbol.1=sun", **bet)["answer"] == "yes"


def test_parts_agree_with_the_whole_when_someone_looks_ahead():
    question = Question("odds", assume="card.b.1>=8 told=b", goal="hand-winner.1=b", runs=12)
    parts = [answer_part(ALL_IN, question, part) for part in split(ALL_IN, question)]
    assert combine(ALL_IN, question, parts) == answer(ALL_IN, question)


@pytest.mark.parametrize(
    ("assume", "code"),
    [("symbol.2=sun", "never-drawn"), ("told=b", "nothing-told"), ("symbol.1=sun told=c", None)],
)
def test_an_assumption_that_makes_no_sense_is_refused(assume, code):
    with pytest.raises(Malformed) as refused:
        chance(OPENED, assume)
    assert code in (None, refused.value.code)


@pytest.mark.parametrize(
    ("language", "draw", "told"),
    [("en", "still to come", "known to b"), ("ko", "아직 나오지 않은", "알고 있")],
)
def test_the_answer_says_what_was_assumed_and_who_knew(language, draw, told):
    narrator = cast_narrator(OPENED.game, OPENED.roster, language)
    question = Question("odds", assume="symbol.1=star", goal="winners=b", runs=5)
    said = " ".join(put_in_words(question, answer(OPENED, question), narrator, OPENED).assumptions)
    assert draw in said
    assert told in said
    assert told in describe_conditions("symbol.1=star told=b", narrator)
