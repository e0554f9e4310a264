"""An answer from an earlier method keeps its link, and never passes for today's."""

import pytest

from disputes.answers.asking import QUOTA, ask, find_answer
from disputes.answers.subjects import Subject, sample_text
from disputes.arguing import add_argument
from disputes.models import Answer
from disputes.recomputing import recompute_outdated
from genius_archive.base.limits import remaining
from jobs import turns
from jobs.kinds import KINDS, JobError
from replay.analysis import questions
from replay.analysis.questions import Question
from tests.api.support import Api
from tests.disputes.factories import GIFT, vote, work_out
from tests.support.accounts import client_for


@pytest.fixture
def correct_the_method(monkeypatch):
    return lambda: monkeypatch.setattr(questions, "METHOD_VERSION", questions.METHOD_VERSION + 1)


def test_the_same_question_gets_a_new_answer_and_the_old_one_leads_to_it(
    voided, match, fan, client, correct_the_method
):
    assert Api().read(f"answers/{voided.pk}/")["outdated"] is False
    correct_the_method()
    assert find_answer(Subject(match.current), voided.asked) is None
    page = client.get(voided.get_absolute_url()).text
    assert "This answer is outdated" in page
    assert voided.wording.sentence in page.split("before it was corrected")[1]
    assert not any(part in page for part in ("answer-sentence", "data-viewer", "Take it to a"))
    assert voided.wording.sentence not in client_for(fan).get("/lab/").text

    fresh = work_out(ask(Subject(match.current), voided.asked, user=fan))
    assert (fresh != voided, fresh.job != voided.job, fresh.is_outdated) == (True, True, False)
    assert fresh.get_absolute_url() in client.get(voided.get_absolute_url()).text
    old = Api().read(f"answers/{voided.pk}/")
    assert (old["outdated"], old["renewed"], old["result"]) == (True, fresh.pk, voided.result)


@pytest.mark.parametrize("simulated", [False, True])
def test_a_visitor_has_it_worked_out_again_behind_signed_in_work(
    match, fan, other_fan, client, correct_the_method, simulated
):
    if simulated:
        old = ask(Subject(sample_text("sun-moon-star")), Question(last=("p1",)), user=fan)
    else:
        old = ask(Subject(match.current), Question(last=("cy",)), user=fan)
    again = f"{work_out(old).get_absolute_url()}again/"
    assert client.post(again).url == old.get_absolute_url()
    correct_the_method()
    address = client.post(again).url
    fresh = Answer.everything.exclude(pk=old.pk).get()
    assert (address, fresh.job.turn) == (fresh.get_absolute_url(), turns.VISITORS)
    later = ask(Subject(match.current), Question(last=("bo",)), user=other_fan)
    assert later.job.chunks.filter(pk=turns.next_chunk()).exists()
    assert work_out(fresh).wording


def test_a_question_that_is_now_refused_says_why(voided, client, correct_the_method):
    Answer.objects.update(question=Question(instead="").as_json())
    correct_the_method()
    page = client.post(f"{voided.get_absolute_url()}again/", follow=True).text
    assert "Choose the move that never happens" in page


def test_a_dispute_leads_with_the_new_answers_and_keeps_what_voters_saw(
    dispute, fan, client, correct_the_method
):
    seen = work_out(dispute.rulings.last().answer)
    add_argument(user=fan, dispute=dispute, text="See", answer=seen)
    vote(dispute, 1)
    left = remaining(QUOTA, who=fan.pk)
    correct_the_method()
    assert (recompute_outdated(), recompute_outdated()) == (1, 0)
    ruling = dispute.rulings.last()
    assert (ruling.answer, remaining(QUOTA, who=fan.pk)) == (seen, left)
    fresh = work_out(ruling.recomputed)
    page = client.get(dispute.get_absolute_url()).text
    assert page.index(f'data-answer="{fresh.pk}"') < page.index(f'data-answer="{seen.pk}"')
    assert "Outdated" in page.split('class="evidence')[1]


def test_parts_cut_by_an_earlier_method_are_not_run(match, fan, correct_the_method):
    job = ask(Subject(match.current), Question(line=GIFT, instead=""), user=fan).job
    correct_the_method()
    with pytest.raises(JobError, match="updated"):
        KINDS[job.kind].run(job.chunks.first().payload, lambda done, total: None)
