"""What the first parts of a what-if may say, and may save the later ones."""

import pytest

from replay.analysis import questions
from replay.analysis.questions import Question, whatif
from replay.analysis.search import complete
from replay.language.narration import Narrator
from replay.language.so_far import SoFar
from replay.record import read_text
from tests.replay.analysis.shipped import shipped
from tests.replay.support import Rules

EXCHANGE = shipped("s4e01-main")
VOID = Question(rulings=("transfer=void",))


def after(record, question, count, completions=None):
    parts = questions.split(record, question)[:count]
    results = [questions.answer_part(record, question, part, completions) for part in parts]
    return questions.so_far(record, question, results)


def test_the_first_part_says_what_it_saw_apart_from_what_is_proved():
    """Its two matches are the same here, so they agree on a winner that the record leaves open."""
    first = after(EXCHANGE, VOID, 1, [complete(EXCHANGE, index=1)] * 2)
    (winner, *_), proved = first["facts"]["winners"], first["proved"]
    assert "losers" in proved
    assert "winners" not in proved
    said = SoFar(VOID, first, Narrator(EXCHANGE.game, "en"), EXCHANGE)
    assert said.sentence().startswith(f"In the 2 matches tried so far, {winner}")
    assert said.strength() == (
        "Proved for every way the match could have gone: "
        "kyunghoon would be the elimination candidate."
    )
    assert "ruled void" in said.sentences()[0]
    assert not any("would win" in reason for reason in said.sentences())
    korean = SoFar(VOID, first, Narrator(EXCHANGE.game, "ko"), EXCHANGE)
    assert korean.sentence().startswith("지금까지 시도한 2가지 경우만 보면, 승자는")


def test_part_of_a_whole_list_proves_nothing(monkeypatch):
    monkeypatch.setattr(whatif, "in_a_part", lambda work: 1)
    record = read_text(Rules("black-and-white", players="a, b").text("a play 4; b play ?"))
    first = after(record, Question(), 1)
    assert "score.a" in questions.answer(record, Question())["varies"]
    assert "score.a" in first["facts"]
    assert (first["exhaustive"], first["strength"], first["proved"]) == (False, "all-tried", [])
    said = SoFar(Question(), first, Narrator(record.game, "en"), record)
    assert (said.sentence(), said.strength()) == (
        "In the one match tried so far, play would not be over where the record stops.",
        "",
    )


@pytest.mark.parametrize(
    "question",
    [Question(line=17, instead="jaekyung bet sun=6"), Question("odds", line=7, goal="over=yes")],
    ids=["an illegal move", "another kind"],
)
def test_there_may_be_nothing_to_say_yet(question):
    assert after(shipped("s2e02-death"), question, 1) is None


def test_the_final_answer_is_the_same_whichever_hunts_were_spared(monkeypatch):
    monkeypatch.setattr(whatif, "HUNT_BUDGET", 1_000)
    record = read_text(Rules("black-and-white", players="a, b").text("...; check over=yes"))
    question = Question(runs=2)
    parts = questions.split(record, question)
    stored = [complete(record)] * 2
    every = [questions.answer_part(record, question, part, stored) for part in parts]
    expected, counts = questions.combine(record, question, every), set()
    for known in range(1, len(parts)):
        needless = questions.so_far(record, question, every[:known])["needless"]
        later = [questions.spared(part, needless) for part in parts[known:]]
        counts.add(sum(map(bool, later)))
        results = [spared or run for spared, run in zip(later, every[known:], strict=True)]
        assert questions.combine(record, question, every[:known] + results) == expected
    assert max(counts) > len(parts) / 2
