"""Endgames of Black and White, worked out here from the rule text without the engine."""

from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from replay.analysis.questions import Question, answer, answer_part, combine, odds, split
from replay.analysis.verify import verify
from replay.record import read_text
from tests.replay.support import Rules

rules = Rules("black-and-white", players="a, b")


def play(first, second):
    """The moves of these rounds, the scores, and who leads next."""
    moves, scores, leader = [], {"a": 0, "b": 0}, "a"
    for one, other in zip(first, second, strict=True):
        moves += [f"a play {one}", f"b play {other}"][:: 1 if leader == "a" else -1]
        if one != other:
            leader = "a" if one > other else "b"
            scores[leader] += 1
    return moves, scores, leader


def endgame(seed, rounds=6):
    """One that cannot end level, so that no overtime follows."""
    rng = Random(seed)
    while True:
        first, second = rng.sample(range(9), 9), rng.sample(range(9), 9)
        margins = endings(first, second, rounds)
        if 0 not in margins:
            return first, second, margins


def endings(first, second, rounds):
    finals = (
        play([*first[:rounds], *one], [*second[:rounds], *other])[1]
        for one in permutations(first[rounds:])
        for other in permutations(second[rounds:])
    )
    return [scores["a"] - scores["b"] for scores in finals]


def record_of(first, second, more=""):
    return read_text(rules.text("; ".join(play(first, second)[0]) + more))


def ask(record, kind, goal="won.a=yes", **more):
    return answer(record, Question(kind, goal=goal, **more))


@pytest.mark.parametrize("seed", range(6))
def test_odds_possible_and_forced_agree_with_brute_force(seed):
    first, second, margins = endgame(seed)
    record = record_of(first[:6], second[:6])
    for margin in set(margins) | {9}:
        goal = f"margin={abs(margin)} won.{'a' if margin > 0 else 'b'}=yes"
        chance = Fraction(margins.count(margin), len(margins))
        exact = ask(record, "odds", goal, strategies=("random",))
        assert exact["exact"]
        assert exact["probability"] == pytest.approx(float(chance))
        possible = ask(record, "possible", goal)
        assert possible["answer"] == ("yes" if chance else "no")
        if chance:
            assert verify(read_text(possible["record"])).facts()["margin"] == abs(margin)
        forced = ask(record, "forced", goal, by=("a",))["answer"]
        assert forced != "yes" or chance
        assert forced == "no" or chance
        assert forced != "no" or chance < 1
        assert ask(record, "forced", goal, by=("a", "b"))["answer"] == possible["answer"]


def test_estimated_odds_cover_the_exact_value(monkeypatch):
    monkeypatch.setattr(odds, "EXACT_BUDGET", 0)
    covered = 0
    for seed in range(20):
        first, second, margins = endgame(seed)
        goal = f"margin={abs(margins[0])}"
        chance = sum(abs(m) == abs(margins[0]) for m in margins) / len(margins)
        record = record_of(first[:6], second[:6])
        found = ask(record, "odds", goal, strategies=("random",), runs=400, seed=seed)
        assert (found["exact"], found["runs"]) == (False, 400)
        covered += found["low"] <= chance <= found["high"]
    assert covered >= 18


# After seven rounds it is 3-3 with a draw; a holds 3 and 7, and b, who leads, 2 and 6.
A_PLAYED, B_PLAYED = [4, 8, 5, 6, 0, 1, 2], [4, 0, 1, 3, 5, 7, 8]


def test_forced_never_says_yes_by_peeking_at_a_hidden_tile():
    """Both of b's tiles are black. Seeing which was led, a takes both rounds; blind, a cannot."""
    for led in (2, 6):
        record = record_of(A_PLAYED, B_PLAYED, f"; b play {led}")
        found = ask(record, "forced", "score.a=5 round=9", by=("a",))
        assert (found["answer"], found["why"]) == ("undecided", "only-with-all-seen")


def test_forced_says_yes_to_a_plan_that_works_whatever_is_hidden():
    """a is 2-1 up and holds 7 and 8. Whatever b leads, the 8 does not lose to it; the 7 may."""
    first, second = [0, 1, 2, 3, 5, 6, 4], [0, 1, 2, 3, 4, 5, 6]
    record = record_of(first, second)
    found = ask(record, "forced", "round-winner.8!=b winners=a", by=("a",))
    assert found["answer"] == "yes"
    assert verify(read_text(found["record"])).facts()["winners"] == ("a",)
    assert ask(record, "forced", "round-winner.8=b", by=("b",))["answer"] == "no"


def test_a_match_that_is_already_won_is_forced_however_much_is_hidden():
    record = record_of([8, 7, 6, 5, 4, 0, 1], [0, 1, 2, 4, 3, 5, 6])
    assert ask(record, "forced", by=("a",))["answer"] == "yes"


def test_a_no_comes_with_the_line_that_refutes_it():
    found = ask(record_of(A_PLAYED, B_PLAYED), "forced", "score.b=5 round=9", by=("b",))
    assert (found["answer"], found["strength"]) == ("no", "proved")
    assert verify(read_text(found["record"])).facts()["score.b"] != 5


@pytest.mark.parametrize("belief_budget", [odds.BELIEF_BUDGET, 0], ids=["listed", "sampled"])
def test_from_a_seat_the_hidden_tile_is_drawn_again(belief_budget, monkeypatch):
    """To b, a's black tile is any of five, and the 5 beats three of them."""
    monkeypatch.setattr(odds, "BELIEF_BUDGET", belief_budget)
    record = read_text(rules.text("a play 8"))
    more = {"instead": "b play 5", "strategies": ("random",), "runs": 600}
    assert ask(record, "odds", "round-winner.1=b", **more)["probability"] == 0
    found = ask(record, "odds", "round-winner.1=b", seat="b", **more)
    assert found["low"] - 0.02 <= 0.6 <= found["high"] < found["low"] + 0.15


def test_advice_ranks_the_choices_from_the_movers_own_seat():
    record = record_of(A_PLAYED, B_PLAYED, "; b play 6; a play 3")
    found = ask(record, "advise", "round-winner.8=a", line=18, strategies=("random",), runs=200)
    best, other = found["choices"]
    assert (best["move"], best["played"], other["played"]) == ("a play 7", False, True)
    assert 0 < other["probability"] < best["probability"]


def test_parts_give_the_same_answer_in_any_order():
    record = read_text(rules.text("a play ?; b play 3"))
    question = Question("odds", goal="won.a=yes", strategies=("random",), runs=400, seed=7)
    parts = split(record, question)
    backwards = [answer_part(record, question, part) for part in reversed(parts)]
    assert len(parts) > 1
    assert combine(record, question, backwards[::-1]) == answer(record, question)


def test_a_count_of_completions_is_never_given_as_odds():
    with pytest.raises(odds.Unanswerable, match="not a probability"):
        ask(read_text(rules.text("...; check over=yes")), "odds")


def test_a_plan_that_needs_consent_is_not_forced():
    text = Rules("status-exchange", players="a, b, c", options="nobles=1").text(
        "dealer deal a condemned; dealer deal b noble; dealer deal c citizen"
    )
    assert ask(read_text(text), "possible", "lost.a=no")["answer"] == "yes"
    assert ask(read_text(text), "forced", "lost.a=no", by=("a",))["answer"] == "no"
    assert ask(read_text(text), "forced", "lost.b=no", by=("b",))["answer"] != "no"
