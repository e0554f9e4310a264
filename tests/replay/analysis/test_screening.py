import pytest

from replay.analysis.questions import Question, Unanswerable, check_answerable
from replay.analysis.search import complete
from replay.record import read_text
from tests.replay.analysis.shipped import line_of, shipped
from tests.replay.support import Rules
from tests.support.plain_words import jargon

DUEL, BLACKOUT = shipped("s2e02-death"), shipped("s2e06-death")
BET, PRESS = line_of("s2e02-death", "jaekyung bet sun=3"), line_of("s2e06-death", "jiwon press")


@pytest.mark.parametrize(
    ("record", "question", "code"),
    [
        (DUEL, Question(line=BET, instead="hongchul bet"), "out-of-turn"),
        (DUEL, Question(line=BET, instead="jaekyung reveal sun"), "wrong-actor"),
        (DUEL, Question("odds", goal="over=yes", instead="jaekyung bet"), "match-over"),
        (DUEL, Question("advise", line=BET, seat="hongchul"), "no-mover"),
        (BLACKOUT, Question("advise", line=PRESS), "no-goal"),
        (BLACKOUT, Question(line=PRESS, instead="doohee press green"), "out-of-turn"),
    ],
)
def test_an_impossible_question_is_refused_in_plain_words(record, question, code):
    with pytest.raises(Unanswerable) as caught:
        check_answerable(record, question)
    assert caught.value.code == code
    for language in ("en", "ko"):
        assert not jargon(caught.value.text.in_language(language), language, record.roster.people)


def test_a_move_that_only_some_pasts_allow_is_let_through():
    """Whoever won the unrecorded round leads the next."""
    text = Rules("black-and-white", players="a, b").text("a play ?; b play ?; ...; check round=3")
    record = read_text(text)
    stored = [complete(record, must_finish=False)]
    for instead in ("a play 8", "b play 8"):
        check_answerable(record, Question(line=5, instead=instead), stored)
    with pytest.raises(Unanswerable, match="9"):
        check_answerable(record, Question(line=5, instead="a play 9"))
