"""A program that asks questions by the released names gets what it always got."""

from replay.analysis.exact import Budget

from disputes import answers
from disputes.lab import samples, subjects
from disputes.lab.models import FanCheck, SampleAnswer
from disputes.models import Answer
from replay.analysis.questions import Question, forced
from replay.analysis.questions.question import Asked
from replay.analysis.verify import verify
from replay.record import read_text
from tests.disputes.factories import make_trial, work_out

VOID = Question(rulings=("transfer=void",))


def test_a_question_about_a_revision(fan):
    revision = make_trial().current
    answer = answers.ask_for_site(revision=revision, question=VOID)
    assert (answer.job.kind, answer.job.background) == ("answer", True)
    assert answers.ask(revision=revision, question=VOID, user=fan) == answer
    assert answers.find_answer(revision=revision, question=VOID) == answer
    assert subjects.Subject(revision).ask(VOID, fan) == answer
    assert work_out(answer).result["facts"]["losers"] == ["ann"]


def test_a_question_about_a_sample(fan):
    text, question = samples.sample_text("sun-moon-star"), Question(last=("p1",))
    answer = work_out(samples.ask_sample(text=text, question=question, user=fan))
    assert (type(answer), answer.job.kind) == (SampleAnswer, samples.SAMPLE_ANSWER)
    assert (answer.record.game.slug, answer.result["facts"]["losers"]) == (answer.game, ["p1"])
    assert samples.ask_sample_for_site(text=text, question=question) == answer
    assert (list(SampleAnswer.objects.all()), Answer.objects.count()) == ([answer], 0)
    check = FanCheck(answer=answer)
    assert check.outcome == check.sample_answer == answer.job.sample_answer == answer
    assert fan.sample_answers.get() == answer


def test_the_searches_behind_forced():
    """Ann has won a round, and her 0 can win no other."""
    record = read_text(
        "game: black-and-white\nplayers: ann, bo\noptions: tiles=4\nrulings: tie=drawn\n"
        "ann play 3\nbo play 0\n"
    )
    state = verify(record).completion.final_state()
    for goal, is_forced in (("score.ann>=1", True), ("score.ann=4", False)):
        asked = Asked(record, Question("forced", goal=goal, by=("ann",)))
        seeing, blind = (
            forced.OpenHanded(asked, Budget(9_000)),
            forced.Blindfolded(asked, Budget(9_000)),
        )
        assert seeing.wins(state) is blind.wins((state,)) is is_forced
        assert forced.Unaided(asked, Budget(9_000)).wins(state) is is_forced
        assert (seeing.refuting_move(state) is None) == is_forced
    assert [move.args for move in seeing.moves(state, own=True)] == [(0,), (1,), (2,)]
