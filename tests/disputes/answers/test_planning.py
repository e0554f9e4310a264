"""A request searches for a moment at most, and leaves the rest to the job."""

import pytest

from disputes.answers import plans
from disputes.answers.asking import ask, cost, plan
from disputes.answers.subjects import Subject
from disputes.rulings import ProposedRuling
from jobs.queue import UNCUT
from replay.analysis import questions
from replay.analysis.questions import Question
from replay.analysis.search import complete, every_completion
from replay.core import deadline
from replay.record import read_text
from tests.archive.factories import make_match
from tests.disputes.answers.test_searching import LONG_GAP
from tests.disputes.factories import GIFT, RECORD, file, make_trial, work_out


@pytest.fixture
def clock(settings, monkeypatch):
    """A request has a second, and time passes only when a test adds to this list."""
    passed = [1.0]
    settings.PLANNING_SECONDS = 1
    for module in (plans, deadline):
        monkeypatch.setattr(module, "thread_time", lambda: sum(passed))
    yield passed
    for remembered in (plans.work_of, plans.parts_of, plans._fault):
        remembered.cache_clear()


@pytest.fixture
def no_time(clock, settings):
    settings.PLANNING_SECONDS = -0.5


def is_uncut(answer):
    return [chunk.payload for chunk in answer.job.chunks.all()] == [UNCUT]


@pytest.mark.parametrize("search", [complete, every_completion])
@pytest.mark.parametrize("text", [RECORD, LONG_GAP])
def test_a_search_is_abandoned_only_within_a_deadline(search, text):
    record = read_text(text)
    before = search(record)
    with pytest.raises(deadline.TooLate), deadline.until(0):
        search(record)
    assert search(record) == before


@pytest.mark.parametrize(
    "question",
    [
        Question(line=7, instead="ann bet sun=2", runs=10),
        Question("odds", line=7, goal="won.ann=yes", runs=50),
        Question("solve", line=7, runs=4),
    ],
    ids=lambda question: question.kind,
)
def test_a_question_that_a_worker_cuts_has_the_same_answer(fan, no_time, monkeypatch, question):
    monkeypatch.setattr(questions.whatif, "HUNT_BUDGET", 500)
    revision = make_match(LONG_GAP).current
    answer = ask(Subject(revision), question, user=fan)
    assert is_uncut(answer)
    assert work_out(answer).result == questions.answer(revision.record, answer.asked)


@pytest.mark.parametrize(
    ("question", "code"),
    [
        (Question(line=6, instead="ann bet sun=1"), "out-of-turn"),
        (Question("solve", line=9, seat="ann"), "no-mover"),
    ],
)
def test_the_job_tells_what_there_was_no_time_to_refuse(fan, no_time, question, code):
    answer = work_out(ask(Subject(make_match(LONG_GAP).current), question, user=fan))
    assert (answer.job.status, answer.result, answer.problem["code"]) == ("done", None, code)


def test_an_uncut_question_costs_more_for_more_runs(db, no_time):
    subject = Subject(make_match(LONG_GAP).current)
    usual, most = (Question("advise", line=7, runs=runs) for runs in (None, 20_000))
    assert (plan(subject, usual), cost(most) < plan(subject, most) <= 50) == (5, True)


def test_the_rulings_of_a_dispute_share_the_time(fan, clock, monkeypatch):
    split = questions.split
    monkeypatch.setattr(questions, "split", lambda *args: (split(*args), clock.append(0.6))[0])
    rulings = [ProposedRuling(breach=True, remedy="last", last=(p,)) for p in ("ann", "bo", "cy")]
    dispute = file(fan, make_trial(), line=GIFT, rulings=rulings)
    answers = [ruling.answer for ruling in dispute.rulings.all()]
    assert list(map(is_uncut, answers)) == [False, False, True]
    assert "cy" in work_out(answers[2]).result["facts"]["losers"]
