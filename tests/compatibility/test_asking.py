"""A program that asks questions by the released names gets what it always got."""

from disputes import answers
from disputes.lab import samples, subjects
from disputes.lab.models import FanCheck, SampleAnswer
from disputes.models import Answer
from replay.analysis.questions import Question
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
