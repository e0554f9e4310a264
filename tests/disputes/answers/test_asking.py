from types import SimpleNamespace

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import translation

from disputes.answers.asking import QUOTA, ask, find_answer
from disputes.answers.subjects import Subject
from disputes.answers.validation import MOST_RUNS
from disputes.models import Answer
from genius_archive.base.limits import LimitExceeded, remaining, spend
from genius_archive.base.refusals import Invalid, SignInRequired
from jobs import queue
from jobs.models import Job
from replay.analysis import questions
from replay.analysis.questions import Question
from replay.analysis.search import USUAL_COUNT
from tests.archive.factories import make_person
from tests.disputes.factories import GIFT, RECORD, make_trial, work_out

VOID = Question(rulings=("transfer=void",))
PARTIAL = RECORD.replace("cy exchange bo\n", "... keep condemned\n")


def test_a_question_is_worked_out_once_and_then_open_to_all(match, fan, other_fan):
    first = work_out(ask(Subject(match.current), VOID, user=fan))
    for visitor in (None, AnonymousUser(), other_fan):
        assert ask(Subject(match.current), VOID, user=visitor) == first
    assert first.result["facts"]["losers"] == ["ann"]
    assert first.effect == "changes"
    assert remaining(QUOTA, who=fan.pk) == QUOTA.count - 1
    assert remaining(QUOTA, who=other_fan.pk) == QUOTA.count


def test_new_work_needs_an_account(match):
    with pytest.raises(SignInRequired):
        ask(Subject(match.current), VOID, user=AnonymousUser())
    assert find_answer(Subject(match.current), VOID) is None


def test_a_spent_quota_stops_new_work_and_stores_nothing(match, fan):
    spend(QUOTA, who=fan.pk, cost=QUOTA.count - 1)
    costly = Question(kind="odds", goal="won.ann=yes", line=GIFT, runs=4000)
    with pytest.raises(LimitExceeded):
        ask(Subject(match.current), costly, user=fan)
    assert not Job.objects.filter(kind="answer").exists()
    assert ask(Subject(match.current), VOID, user=fan).job.status == "queued"


def test_the_order_of_rulings_makes_no_new_question_but_the_seed_does(match):
    one, other, seeded = (
        ask(Subject(match.current), Question(rulings=rulings, seed=seed), free=True)
        for rulings, seed in (
            (("transfer=theft", "foul=joins"), 0),
            (("foul=joins", "transfer=theft"), 0),
            (("foul=joins", "transfer=theft"), 1),
        )
    )
    assert one == other != seeded


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"rulings": ("transfer=maybe",)}, "unknown-value"),
        ({"line": 99}, "no-such-line"),
        ({"kind": "odds"}, "no-goal"),
        ({"runs": MOST_RUNS + 1}, "bad-runs"),
        ({"seed": -1}, "bad-seed"),
        ({"instead": "ann forge # \0"}, "bad-text"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(match, fan, fields, code):
    with pytest.raises(Invalid) as refused:
        ask(Subject(match.current), Question(**fields), user=fan)
    assert refused.value.code == code
    assert not Answer.objects.exists()


def test_a_contradicted_record_takes_no_questions(db, fan):
    broken = make_trial(RECORD.replace("losers=bo", "losers=ann"))
    with pytest.raises(Invalid, match="does not hold"):
        ask(Subject(broken.current), VOID, user=fan)


def test_an_impossible_change_is_answered_with_the_reason(match):
    question = Question(line=GIFT, instead="cy give bo condemned")
    answer = work_out(ask(Subject(match.current), question, free=True))
    assert answer.result is None
    assert "holds no condemned card" in answer.problem_message


def test_the_words_are_stored_in_both_languages_with_real_names(match):
    make_person("ann", name_ko="앤")
    answer = work_out(ask(Subject(match.current), VOID, free=True))
    assert "Ann would be the elimination candidate" in answer.wording.sentence
    with translation.override("ko"):
        assert "탈락후보는 앤입니다" in answer.wording.sentence


def test_an_open_result_names_who_could_win_and_a_settled_one_does_not(match):
    afresh = Question(line=GIFT - 1, then="random")
    open_, settled = (work_out(ask(Subject(match.current), q, free=True)) for q in (afresh, VOID))
    assert (open_.winners_seen, open_.effect) == ("ann, bo, cy", "may-change")
    assert settled.winners_seen == ""


def test_a_cancelled_question_starts_again_under_the_same_link(match, fan):
    answer = ask(Subject(match.current), VOID, user=fan)
    assert queue.may_cancel(job=answer.job, user=fan)
    queue.cancel(job=answer.job)
    with pytest.raises(SignInRequired):
        ask(Subject(match.current), VOID, user=None)
    assert ask(Subject(match.current), VOID, user=fan) == answer
    assert work_out(answer).is_ready


def test_nobody_can_cancel_what_voters_wait_for(dispute, fan):
    assert not any(queue.may_cancel(job=r.answer.job, user=fan) for r in dispute.rulings.all())


def test_two_real_workers_store_the_completions_and_agree_with_the_engine(start_worker):
    workers = start_worker(processes=2)
    revision = make_trial(PARTIAL, check=False).current
    queue.cancel(job=Job.objects.get())
    answer = ask(Subject(revision), VOID, free=True)
    workers.wait(answer.job)
    answer.refresh_from_db()
    assert revision.report.completions.count() == 1 + USUAL_COUNT
    assert answer.result == questions.answer(revision.record, VOID)


def test_a_refusal_calls_someone_added_in_the_admin_by_name(match, fan):
    make_person("cy", name_en="Cyrus Kim", name_ko="김사이")
    question = Question(line=GIFT, instead="cy give bo condemned")
    for language, name in (("en", "Cyrus Kim"), ("ko", "김사이")):
        with translation.override(language), pytest.raises(Invalid, match=name):
            ask(Subject(match.current), question, user=fan)
    problem = work_out(ask(Subject(match.current), question, free=True)).problem
    assert "Cyrus Kim" in problem["en"]
    assert "김사이가" in problem["ko"]


def test_an_answers_id_is_the_same_on_every_copy_of_the_site(match, monkeypatch):
    monkeypatch.setattr(questions, "METHOD_VERSION", 2)
    monkeypatch.setattr(Subject, "game", SimpleNamespace(version=1))
    assert Subject(match.current).answer_id(VOID) == "d361f4440375b5f978bc"
    sample = "game: sun-moon-star\nplayers: p1, p2\norigin: simulated\n"
    assert Subject(sample).answer_id(Question()) == "b98110446c7217e85f42"
