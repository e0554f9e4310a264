"""Each question runs from the start and the middle of every game, on a small budget."""

import pytest

from replay.analysis.play import sample_setup, simulate
from replay.analysis.questions import Question, advise, answer, forced, odds, possible
from replay.analysis.verify import verify
from replay.core import DEALER
from replay.core.registry import game_slugs, get_game
from replay.language.answers import put_in_words
from replay.language.phrases import cast_narrator
from replay.record import MoveLine, read_text, write_text
from tests.support.plain_words import jargon


def check_answer(question, found, record, mover):
    """Against the simulated match itself, whose every move and result is known."""
    played = verify(record).facts()
    if question.kind == "whatif":
        assert found["baseline"]["winners"] == list(played["winners"])
    elif question.kind == "odds":
        assert found["low"] <= found["probability"] <= found["high"]
        assert found["shared"] <= found["probability"]
    elif question.kind == "advise":
        values = [choice["value"] for choice in found["choices"]]
        assert (found["mover"], values) == (mover, sorted(values, reverse=True))
        # A trade may name a card that its partner does not hold in so few redrawn hands.
        assert (
            any(choice["played"] for choice in found["choices"])
            or "trade" in record.game.verb_named
        )
    else:
        won = mover in played["winners"]
        if question.kind == "possible":
            assert not (won and found["answer"] == "no")
        if found["record"]:
            shown = verify(read_text(found["record"]))
            assert shown.holds
            assert (mover in shown.facts()["winners"]) == (found["answer"] == "yes")


@pytest.mark.parametrize("slug", game_slugs())
def test_every_question_gets_an_answer_in_both_languages(slug, monkeypatch):
    for module, name in ((forced, "BUDGET"), (odds, "EXACT_BUDGET"), (odds, "BELIEF_BUDGET")):
        monkeypatch.setattr(module, name, 200)
    monkeypatch.setattr(possible, "BUDGET", 3000)
    monkeypatch.setattr(advise, "MOST_CHOICES", 2)
    record = read_text(write_text(simulate(sample_setup(get_game(slug)), seed=2)))
    moves = [line for line in record.lines if isinstance(line, MoveLine)]
    line = next(m for m in moves[len(moves) // 4 :] if m.actor.value in record.roster.players)
    mover = line.actor.value
    assert mover != DEALER
    here = {"line": line.number, "goal": f"won.{mover}=yes", "runs": 2}
    for question in (
        Question(line=line.number, instead="", runs=2),
        Question("odds", **here | {"line": moves[0].number}),
        Question("possible", **here),
        Question("forced", by=(mover,), **here),
        Question("advise", seat=mover, **here),
    ):
        found = answer(record, question)
        for language in ("en", "ko"):
            narrator = cast_narrator(record.game, record.roster, language)
            wording = put_in_words(question, found, narrator, record)
            for said in (wording.sentence, wording.strength, *wording.assumptions):
                assert not jargon(said, language, record.roster.people), said
        check_answer(question, found, record, mover)
