"""An answer claims no more than was shown."""

from collections import Counter
from dataclasses import replace

import pytest

from replay.analysis.play import sample_setup
from replay.analysis.questions import Question, answer
from replay.analysis.questions.question import Asked
from replay.analysis.questions.starting_points import StartingPoints
from replay.analysis.studies import balance, endings_from, ruling_impact
from replay.core import Malformed
from replay.core.registry import game_slugs, get_game
from replay.core.rulebook import rulebook
from replay.language.answers import put_in_words
from replay.language.narration import Narrator
from replay.language.phrases import cast_narrator
from replay.record import Record, read_text
from tests.replay.analysis.shipped import line_of, shipped
from tests.replay.support import Rules, ruling_sets

DUELS = [slug for slug in game_slugs() if get_game(slug).is_duel]
BETS = shipped("s2e02-death")
FIRST_BET = line_of("s2e02-death", "jaekyung bet")
last_round = Rules("sun-moon-star", players="a, b", options="rounds=1 chips=2")


def words(record, question, found, language="en"):
    narrator = cast_narrator(record.game, record.roster, language)
    return put_in_words(question, found, narrator, record)


@pytest.mark.parametrize("slug", DUELS)
def test_in_a_duel_outright_wins_ties_and_unfinished_playouts_sum_to_one(slug):
    game, runs = get_game(slug), 3
    for rulings in ruling_sets(game):
        record = Record.of(sample_setup(game, rulings), ())
        for strategy in (game.default_strategy, "random"):
            asked = Question("odds", runs=runs, strategies=(strategy,), seed=11)
            one, other = (answer(record, replace(asked, goal=f"won.{p}=yes")) for p in ("p1", "p2"))
            assert one["shared"] == other["shared"]
            outright = sum(odds["probability"] - odds["shared"] for odds in (one, other))
            assert outright + one["shared"] + one["cut_off"] / runs == pytest.approx(1)
    # The sums do not depend on who plays, and a strategy that searches takes seconds a match.
    for strategy in (name for name in game.strategies if game.effort.get(name, 1) < 100):
        both = sum(map(Counter, balance(game, range(runs), strategy).values()), Counter())
        assert both["won"] - both["shared"] + (both["shared"] + both["unfinished"]) / 2 == runs
        wins, shared, unfinished = endings_from(sample_setup(game).start(), range(runs), strategy)
        assert sum(wins.values()) - shared["p1"] + unfinished == runs


def test_a_tie_is_not_told_as_a_win():
    question = Question("odds", line=FIRST_BET, goal="won.jaekyung=yes", runs=50)
    safe = replace(question, strategies=("hedge",))
    found = answer(BETS, safe)
    assert (found["probability"], found["shared"]) == (1, 1)
    assert words(BETS, safe, found).sentence == (
        "“Kim Jae-kyung wins” came about in none of 50 simulated matches. "
        "That leaves out ties, which come to 100%."
    )
    assert "무승부(100%)" in words(BETS, safe, found, "ko").sentence
    usual = answer(BETS, question)
    assert 0.2 < usual["probability"] - usual["shared"] < 0.8


def test_a_duel_ranks_a_tie_as_a_half():
    """Level, with one draw left: no bet ties, one chip wins 1 in 3, and two chips 2 in 3."""
    record = read_text(last_round.text("a bet; b bet"))
    question = Question("advise", line=record.lines[-1].number)
    found = answer(record, question)
    choices = {choice["move"]: choice for choice in found["choices"]}
    assert (choices["b bet"]["probability"], choices["b bet"]["shared"]) == (1, 1)
    values = [choices[move]["value"] for move in ("b bet sun=1 moon=1", "b bet", "b bet sun=1")]
    assert values == pytest.approx([2 / 3, 1 / 2, 1 / 3])
    sentence = words(record, question, found).sentence
    assert sentence.startswith("The move played")
    assert "a chance of 50%. It ranks 4 of the 10" in sentence
    assert sentence.endswith("A tie counts as half.")


def test_a_shared_win_in_a_main_match_is_shown_apart():
    record = Record.of(sample_setup(get_game("food-chain")), ())
    question = Question("odds", goal="won.p1=yes", runs=20, strategies=("random",))
    found = answer(record, question)
    assert 0 < found["shared"] <= found["probability"]
    assert "always a shared win" in words(record, question, found).sentence


def test_play_that_never_ends_has_no_result():
    endless = {"rulings": ("tie=extra-round",), "line": FIRST_BET, "then": "hedge", "runs": 3}
    for question in (Question(**endless), Question("odds", goal="won.jaekyung=no", **endless)):
        found = answer(BETS, question)
        assert found["cut_off"] == 3
        assert not found.get("probability")
        assert not {"winners", "losers"} & {*found.get("changed", ()), *found.get("facts", ())}
        assert words(BETS, question, found).sentence.startswith("None of the simulated matches")
    impact = ruling_impact(BETS.game, range(3), "hedge")["tie=extra-round"]
    assert impact == {"arose": 3, "unfinished": 3, "winners": 0, "losers": 0, "either": 0}


def test_a_forfeit_is_not_replayed_after_a_changed_move():
    record, line = shipped("s2e06-death"), line_of("s2e06-death", "jiwon press red")
    question = Question(line=line, instead="jiwon press green", runs=12)
    found = answer(record, question)
    assert found["not_replayed"] == [line_of("s2e06-death", "doohee forfeit")]
    assert found["outcomes"]["winners"] == [["doohee"], ["yooyoung"]]
    odds = answer(record, replace(question, kind="odds", goal="won.doohee=yes"))
    assert found["played_on"]["players"]["doohee"]["won"] == odds["probability"] > 0
    assert "Lee Doo-hee wins" in words(record, question, found).sentence


def test_no_irregular_move_outlives_a_changed_one():
    deal = "dealer deal a condemned; dealer deal b noble; dealer deal c citizen"
    rules = Rules("status-exchange", players="a, b, c", options="nobles=1")
    record = read_text(rules.text(f"{deal}; b exchange c; a give b condemned; dealer end"))
    exchange, gift = (line.number for line in record.lines[3:5])
    changed = answer(record, Question(line=exchange, instead="", runs=2))
    assert (changed["not_replayed"], changed["facts"]["losers"]) == ([gift], ["a"])
    same = answer(record, Question(line=exchange, instead="b exchange c", runs=2))
    assert (same["not_replayed"], same["facts"]["losers"]) == ([], ["b"])


def test_a_forfeit_is_replayed_under_a_ruling_only_where_the_position_is_the_same():
    deal = "dealer deal a condemned; dealer deal b noble; dealer deal c citizen"
    rules = Rules("status-exchange", players="a, b, c", options="nobles=1")
    record = read_text(rules.text(f"{deal}; a give b condemned; b forfeit; dealer end"))
    assert answer(record, Question(rulings=("transfer=void",)))["facts"]["losers"] == ["a"]
    assert answer(record, Question(rulings=("forgery=void",)))["not_replayed"] == []


def test_the_headline_says_when_it_rests_on_repeated_choices():
    tiles = "; ".join(f"a play {tile + 1}; b play {tile}" for tile in range(8))
    record = read_text(
        Rules("black-and-white", players="a, b").text(f"{tiles}; a play 0; b play 8")
    )
    question = Question(line=record.lines[0].number, instead="a play 0", runs=40)
    found = answer(record, question)
    assert found["repeats_choices"]
    assert 0 < found["played_on"]["players"]["a"]["won"] < 1
    english, korean = (words(record, question, found, tongue).sentence for tongue in ("en", "ko"))
    assert english.startswith("If everyone repeated their later choices, a would still win")
    assert "played afresh from the change, a wins" in english
    assert korean.startswith("만약 모두가")


def test_answers_name_the_pace_and_what_is_left_out():
    book = rulebook("status-exchange")
    record = Record.of(sample_setup(get_game("status-exchange")), ())
    question = Question("odds", goal="won.p1=yes", runs=2)
    said = words(record, question, answer(record, question)).assumptions
    assert f"Assumed pace: {book.pace.en}" in said
    assert book.leaves_out
    assert {text.en for text in book.leaves_out} <= set(said)


@pytest.mark.parametrize(
    ("stakes", "fate"),
    [("elimination", "be eliminated"), ("title", "be the runner-up"), ("plain", "lose")],
)
def test_a_loser_meets_the_fate_of_that_match(stakes, fate):
    narrator = Narrator(BETS.game, "en", stakes=stakes)
    wording = put_in_words(Question(), answer(BETS, Question()), narrator)
    assert wording.sentence == f"hongchul would still win, and jaekyung would still {fate}."


tiles = Rules("black-and-white", players="a, b")


def test_the_final_has_had_as_many_games_as_are_reported_by_then():
    line = line_of("s2e12-final", "check game.2")
    asked = Asked(shipped("s2e12-final"), Question("odds", line=line, goal="over=yes"))
    assert {past.state.round for past in StartingPoints(asked).some(8)[0]} == {2}


def test_a_gap_is_as_long_as_the_later_lines_say():
    record = read_text(tiles.text("...; check score.a>=0; a play 8; b play 0; check round=5"))
    asked = Asked(record, Question("odds", line=record.lines[1].number, goal="won.a=yes"))
    assert {past.state.round for past in StartingPoints(asked).some(8)[0]} == {4}


def test_a_record_that_goes_wrong_later_still_has_odds_before_that():
    record = read_text(tiles.text("...; check round=2; ...; check round=1"))
    asked = Question("odds", line=record.lines[2].number, goal="over=yes", runs=5)
    assert answer(record, asked)["probability"] == 1


@pytest.mark.parametrize(("seat", "said"), [(None, True), ("b", False)])
def test_odds_say_when_they_see_what_a_player_could_not(seat, said):
    record = read_text(tiles.text("a play 3"))
    question = Question("odds", goal="won.b=yes", runs=5, seat=seat)
    caveats = words(record, question, answer(record, question)).assumptions
    assert any("onlooker’s odds" in caveat for caveat in caveats) == said


def test_a_lost_win_is_named_where_the_new_winner_is_open():
    record, question = shipped("s2e07-main"), Question(rulings=("rebuilding=void",), runs=5)
    found = answer(record, question)
    assert "winners" in found["varies"]
    found["facts"]["won.sangmin"] = False
    found["facts"].pop("lost.sangmin", None)
    # With other marks he could still win, so only a proof may say that he would not.
    said = words(record, question, found)
    assert "Lee Sang-min no longer won in the matches tried, where everyone keeps" in said.sentence
    assert "(unknown)" not in " ".join([*found["why"], *said.assumptions])
    found["proved"].append("won.sangmin")
    assert "Lee Sang-min would no longer win." in words(record, question, found).sentence


def test_a_penalty_is_among_the_reasons_whichever_move_earned_it():
    found = answer(shipped("s2e06-main"), Question(rulings=("theft=placed-last",), runs=5))
    why = " ".join(found["why"])
    assert "Eun Ji-won is placed last" in why
    assert "Jo Yoo-young is placed last" in why


def test_a_change_that_alters_nothing_gets_no_odds_in_its_headline():
    deal = "dealer deal a condemned; dealer deal b citizen; dealer deal c noble"
    cards = Rules("status-exchange", players="a, b, c", options="nobles=1")
    record = read_text(cards.text(f"{deal}; b exchange c; dealer end"))
    line = record.lines[3].number
    question = Question(line=line, instead="a damage condemned; b exchange c", runs=10)
    found = answer(record, question)
    assert (found["changed"], bool(found["played_on"])) == ([], True)
    said = words(record, question, found)
    assert "%" not in said.sentence
    assert "percentages" not in said.strength


def test_timelines_that_never_part_say_so():
    assert answer(BETS, Question(rulings=("tie=extra-round",)))["timelines"]["identical"]
    changed = Question(line=FIRST_BET, instead="jaekyung bet", runs=2)
    assert not answer(BETS, changed)["timelines"]["identical"]


def test_a_tied_hand_had_no_winner_rather_than_an_unknown_one():
    name = "s2e07-death"
    folded = Question(line=line_of(name, "jinho call"), instead="jinho fold", then="stop", runs=3)
    found = answer(shipped(name), folded)
    (fact,) = (name for name in found["facts"] if "winner." in name and name.endswith(".1"))
    assert found["baseline"][fact] == "none"


# Nobody has staked anything in the only round, so it ends level whatever shows.
LEVEL = read_text(last_round.text("a bet; b bet"))


@pytest.mark.parametrize(("kind", "by"), [("possible", ()), ("forced", ("b",))])
def test_a_tie_is_never_passed_off_as_a_win(kind, by):
    question = Question(kind, goal="won.b=yes", by=by)
    found = answer(LEVEL, question)
    assert (found["answer"], found["may_be_a_tie"]) == ("yes", True)
    assert "a tie counts as a win" in words(LEVEL, question, found).sentence
    assert "무승부" in words(LEVEL, question, found, "ko").sentence
    assert answer(LEVEL, replace(question, goal="winners=b"))["answer"] == "no"

    ahead = Question(kind, line=line_of("s2e02-death", "check over"), goal="won.hongchul=yes")
    ahead = replace(ahead, by=by and ("hongchul",))
    found = answer(BETS, ahead)
    assert (found["answer"], found["may_be_a_tie"]) == ("yes", False)
    assert words(BETS, ahead, found).sentence.startswith("Yes")


def test_a_duels_interval_is_that_of_the_figure_in_its_sentence():
    """Both hedge, and so every match is a tie."""
    record = read_text(last_round.text("a bet"))
    question = Question("odds", goal="won.a=yes", runs=100, strategies=("hedge",))
    said = words(record, question, answer(record, question))
    assert "in none of 100" in said.sentence
    assert "interval 0%–3.7%" in said.strength


def test_a_what_if_on_an_unfinished_record_gives_the_odds_from_the_change():
    record = read_text(last_round.text("a bet sun=1"))
    question = Question(line=record.lines[0].number, instead="a bet", runs=20)
    said = words(record, question, answer(record, question))
    assert "would not be over yet. In simulated matches played afresh" in said.sentence
    assert "repeated" not in said.strength


def test_odds_from_a_seat_do_not_know_which_of_two_passwords_is_real():
    """Every answer is a lie, and b's password is now 6889 or 6890."""
    game, found = Rules("truth-detector", players="a, b"), []
    for password in (6889, 6890):
        asked = "a ask number<6889; b answer yes; b ask d1<5; a answer no; a ask number<6891"
        moves = f"a set 0663; b set {password}; {asked}; b answer no; b ask d2<5; a answer yes"
        question = Question("odds", seat="a", instead="a guess 6890", goal="misses.a=0", runs=200)
        found.append(answer(read_text(game.text(moves)), question)["probability"])
    assert 0.4 < found[0] == found[1] < 0.6


def test_solve_refuses_a_draw_that_it_would_ignore():
    with pytest.raises(Malformed, match="a card or a draw assumed"):
        answer(read_text(last_round.text("a bet")), Question("solve", assume="symbol.1=star"))


def test_the_strong_player_does_not_wait_when_only_a_gamble_can_win():
    """Jae-kyung has 17 chips to 144, after an all-in by Hong-chul that came off."""
    line = line_of("s2e02-death", "jaekyung bet sun=4 moon=6")
    question = Question(
        "odds", line=line, goal="won.jaekyung=yes", strategies=("strong",), runs=200
    )
    assert answer(BETS, question)["probability"] > 0.02
