"""Odds that hang on how people play say so, and noise is not taken for that."""

from collections import Counter
from random import Random

import pytest

from replay.analysis.questions import MOST_WORK, Question, answer, answer_part, split
from replay.analysis.questions.intervals import wilson
from replay.analysis.questions.spread import spread_of
from replay.core.registry import get_game
from replay.language.answers import put_in_words
from replay.language.phrases import cast_narrator, percent
from replay.record import read_text
from tests.replay.support import Rules

# The last round, level, and a has staked nothing.
RECORD = read_text(Rules("sun-moon-star", players="a, b", options="rounds=1").text("a bet"))
QUESTION = Question("odds", goal="won.b=yes", runs=300)


def sampled(chance, runs, rng):
    hits = sum(rng.random() < chance for _ in range(runs))
    low, high = wilson(hits, runs)
    return {"probability": hits / runs, "low": low, "high": high}


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_headline_gives_the_spread(language):
    """Hedging when level stakes nothing, and ties. A chip on each of two symbols wins 2 in 3."""
    found = answer(RECORD, QUESTION)
    assert found["spread"][0] == "hedge"
    assert found["by_strategy"]["hedge"]["probability"] == 0
    most = found["by_strategy"][found["spread"][1]]
    assert most["probability"] == pytest.approx(2 / 3, abs=0.12)
    narrator = cast_narrator(RECORD.game, RECORD.roster, language)
    sentence = put_in_words(QUESTION, found, narrator, RECORD).sentence
    assert narrator.term(narrator.book.strategy_titles["hedge"]) in sentence
    assert percent(most["probability"]) in sentence
    assert found["by_strategy"]["hedge"]["ties"] == 1
    assert sentence.endswith(("100% of the matches are ties.", "100%가 무승부입니다."))
    earlier = {key: found[key] for key in found.keys() - {"spread", "by_strategy", "not_compared"}}
    assert sentence.startswith(put_in_words(QUESTION, earlier, narrator, RECORD).sentence + " ")


def test_matches_that_never_end_get_no_interval():
    level = Rules("sun-moon-star", players="a, b", options="rounds=1", rulings="tie=extra-round")
    record = read_text(level.text(""))
    question = Question("odds", goal="won.b=yes", runs=2, strategies=("hedge",))
    narrator = cast_narrator(record.game, record.roster, "en")
    said = put_in_words(question, answer(record, question), narrator, record)
    assert said.strength == "All 2 simulated matches were stopped at the limit of moves."


def test_a_chance_that_no_strategy_alters_has_no_spread():
    found = answer(RECORD, Question("odds", goal="symbol.1=sun", runs=100))
    assert len(found["by_strategy"]) >= 3
    assert found["spread"] is None


def test_a_question_that_names_a_strategy_is_about_that_one():
    found = answer(RECORD, Question("odds", goal="won.b=yes", runs=100, strategies=("hedge",)))
    assert (found["by_strategy"], found["spread"]) == ({}, None)


def test_noise_is_seldom_a_spread_and_a_small_gap_never():
    """Of 50 runs each, two equal chances differ by ten points about a third of the time."""
    rng = Random(0)
    trials = [{name: sampled(0.5, 50, rng) for name in "abc"} for _ in range(300)]
    assert sum(spread_of(trial) is not None for trial in trials) <= 9
    assert spread_of({"a": sampled(0.5, 20_000, rng), "b": sampled(0.57, 20_000, rng)}) is None
    assert spread_of({"a": sampled(0.65, 2_000, rng), "b": sampled(0.5, 2_000, rng)}) == ["b", "a"]


def test_a_costly_strategy_is_left_out_and_named(monkeypatch):
    monkeypatch.setitem(get_game("sun-moon-star").effort, "hedge", 5_000)
    found = answer(RECORD, QUESTION)
    assert "hedge" in found["not_compared"]
    assert "hedge" not in found["by_strategy"]


def test_a_strategy_with_two_names_is_played_once():
    record = read_text(Rules("gyul-hap", players="a, b", options="rounds=1").text(""))
    question = Question("odds", goal="won.b=yes", runs=80)
    assert {part.get("strategy") for part in split(record, question)} == {None, "flawless"}
    compared = answer(record, question)["by_strategy"]
    assert compared["strong"] == compared["flawless"]


def test_a_strategy_whose_matches_are_long_gets_fewer_runs():
    record, runs = read_text(Rules("gyul-hap", players="a, b").text("")), Counter()
    for part in split(record, Question("odds", goal="won.b=yes")):
        runs[part.get("strategy")] += sum(count for _, count in part["batches"])
    assert (runs[None], runs["random"]) == (1000, 40)
    assert 200 <= runs["flawless"] <= 250


def test_a_strategy_is_given_up_once_too_many_of_its_matches_are_unfinished():
    """Random traders never gather a monopoly, and 3 is more than 5% of 40."""
    record = read_text(Rules("monopoly", players="a, b, c, d, e, f, g, h").text(""))
    question = Question("odds", goal="won.b=yes")
    part = next(part for part in split(record, question) if part.get("strategy") == "random")
    (batch,) = answer_part(record, question, part)["batches"]
    assert batch["runs"] == batch["cut_off"] == 3 < part["batches"][0][1]


def test_comparing_keeps_within_the_work_of_one_question():
    parts = split(RECORD, Question("odds", goal="won.b=yes", runs=1_000_000))
    assert any("strategy" in part for part in parts)
    assert sum(part["work"] for part in parts[1:]) <= MOST_WORK
