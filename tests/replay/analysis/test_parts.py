"""A question is cut into short parts, by work that is counted and not timed."""

import pytest

from replay.analysis.questions import MOST_WORK, Question, answer, answer_part, combine, split, work
from replay.analysis.questions.effort import PART_WORK
from replay.core import State
from replay.language.answers import put_in_words
from replay.language.narration import Narrator
from replay.record import read_text
from tests.replay.analysis.shipped import line_of, shipped
from tests.replay.support import Rules

LASERS = shipped("s2e05-death")
HARD = Question("advise", line=line_of("s2e05-death", "..."), seat="yoonsun", runs=20_000)


@pytest.fixture
def moves_played(monkeypatch):
    played, apply = [], State.apply

    def counted(state, move):
        played.append(move)
        apply(state, move)

    monkeypatch.setattr(State, "apply", counted)
    return played


def test_the_largest_question_is_short_parts_and_says_that_it_was_cut(moves_played):
    parts = split(LASERS, HARD)
    assert MOST_WORK * 0.9 < sum(part["work"] for part in parts) < MOST_WORK * 1.01
    assert max(part["work"] for part in parts) <= 2 * PART_WORK
    results = []
    for part in parts[:6]:
        moves_played.clear()
        results.append(answer_part(LASERS, HARD, part))
        assert len(moves_played) * LASERS.game.effort["marksman"] < 3 * PART_WORK
    found = combine(LASERS, HARD, results)
    assert "20,000 asked for" in put_in_words(HARD, found, Narrator(LASERS.game, "en")).strength


def test_advice_is_charged_for_every_choice(monkeypatch):
    record = read_text(Rules("black-and-white", players="a, b").text("a play 4"))
    monkeypatch.setattr(record.game, "usual_effort", 1)
    odds = work(record, Question("odds", goal="won.b=yes", runs=20_000, strategies=("counter",)))
    assert 8 * odds < work(record, Question("advise", runs=20_000)) < 12 * odds


def test_a_game_of_quick_moves_is_cut_into_fewer_parts(monkeypatch):
    record = read_text(Rules("sun-moon-star", players="a, b").text(""))
    question = Question("odds", goal="won.b=yes", runs=20_000, strategies=("hedge",))
    parts = split(record, question)
    monkeypatch.setattr(record.game, "usual_effort", 1)
    assert len(split(record, question)) > 4 * len(parts)


@pytest.mark.parametrize(
    "question",
    [
        Question(line=5, instead="a play 7", runs=12),
        Question("advise", line=5, runs=4),
        Question("possible", line=5, goal="won.b=yes"),
    ],
    ids=lambda question: question.kind,
)
def test_parts_worked_out_apart_give_the_answer_of_one_process(question):
    moves = "a play 8; b play ?; a play 0; ...; check over=yes"
    record = read_text(Rules("black-and-white", players="a, b").text(moves))
    apart = [answer_part(record, question, part) for part in reversed(split(record, question))]
    assert combine(record, question, apart[::-1]) == answer(record, question)


@pytest.mark.parametrize("kind", ["odds", "forced"])
def test_a_hopeless_exhaustive_search_is_given_up_early(kind, moves_played):
    record = read_text(Rules("black-and-white", players="a, b").text("a play 4"))
    question = Question(kind, goal="won.a=yes", by=("a",), strategies=("random",))
    result = answer_part(record, question, split(record, question)[0])
    assert not result.get("exact")
    assert len(moves_played) < 2 * PART_WORK
