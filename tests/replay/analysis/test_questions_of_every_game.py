"""Each question runs from the start and the middle of every game, on a small budget."""

import pytest

from replay.analysis.play import sample_setup, simulate
from replay.analysis.questions import Question, advise, answer, forced, odds, possible, put_in_words
from replay.analysis.questions.phrases import cast_narrator
from replay.core import DEALER
from replay.core.registry import game_slugs, get_game
from replay.record import MoveLine, read_text, write_text
from tests.support.plain_words import jargon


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
            assert wording.sentence.endswith(".")
            assert wording.strength
