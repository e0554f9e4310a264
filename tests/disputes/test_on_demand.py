"""Shipped answers cost nothing until they are wanted, and then arrive by whichever way it was."""

import pytest
from django.utils import timezone

from archive.content.files import ShippedContent
from disputes.answers.asking import ask
from disputes.answers.subjects import Subject
from disputes.cases.models import Case, Point
from disputes.content import prepare
from disputes.lab.models import FanCheck, FanQuestion
from disputes.models import Dispute
from disputes.voting import cast_vote, close
from jobs import queue, turns
from jobs.models import Chunk, Job
from tests.api.support import Api, work
from tests.disputes.factories import RECORD
from tests.disputes.test_shipped import FILE

BROWSER = {"Sec-Fetch-Mode": "navigate", "User-Agent": "Mozilla/5.0 Firefox/140.0"}
RENDERING_CRAWLER = BROWSER | {"User-Agent": "Mozilla/5.0 (compatible; Examplebot/2.1)"}
IDLE, BEHIND, AHEAD = ("deferred", True, ""), ("queued", True, ""), ("queued", False, "visitors")


@pytest.fixture
def load(tmp_path, match):
    (tmp_path / "disputes").mkdir()
    (tmp_path / "disputes" / "gift.yaml").write_text(FILE)
    return prepare(root=tmp_path, content=ShippedContent(records={match.pk: RECORD}))


@pytest.fixture
def shipped(load, match):
    """A dispute of two rulings, which a fans' question and a case also show."""
    Job.objects.all().delete()
    load()
    dispute = Dispute.objects.get()
    asked = FanQuestion.objects.create(key="gift", position=0, match=match, sources=[])
    for ruling in dispute.rulings.all():
        FanCheck.objects.create(fan_question=asked, position=ruling.pk, answer=ruling.answer)
    case = Case.objects.create(key="gift", title_en="Gift")
    case.points.create(kind=Point.Kind.DISPUTE, dispute=dispute, match=match, position=1)
    return dispute


def states():
    return set(Job.objects.values_list("status", "background", "turn"))


def test_loading_and_reading_lists_start_no_work(shipped, client):
    for address in ("/", "/disputes/", "/lab/", "/cases/", "/analytics/", "/api/v1/disputes/"):
        assert client.get(address, headers=BROWSER).status_code == 200
    assert (states(), Chunk.objects.count()) == ({IDLE}, 0)


@pytest.mark.parametrize(
    ("address", "headers", "state"),
    [
        ("/disputes/{}/", BROWSER, AHEAD),
        ("/disputes/{}/", {}, BEHIND),
        ("/disputes/{}/", RENDERING_CRAWLER, BEHIND),
        ("/lab/questions/gift/", BROWSER, AHEAD),
        ("/cases/gift/", BROWSER, BEHIND),
        ("/api/v1/disputes/{}/", {}, BEHIND),
        ("/api/v1/disputes/{}/rulings/", {}, BEHIND),
        ("/api/v1/fan-questions/", {}, BEHIND),
        ("/api/v1/cases/gift/", {}, BEHIND),
    ],
)
def test_whatever_shows_an_answer_starts_it_once(shipped, client, address, headers, state):
    for _ in range(2):
        page = client.get(address.format(shipped.pk), headers=headers)
        assert (page.status_code, "deferred" in page.text) == (200, False)
        assert (states(), Chunk.objects.count()) == ({state}, 2)


def test_the_answer_that_a_program_polls_goes_ahead_of_older_work_and_arrives(shipped):
    answer = shipped.rulings.last().answer
    Api().read("fan-questions/")
    assert Api().read(f"answers/{answer.pk}/")["job"]["status"] == "queued"
    assert Chunk.objects.get(pk=turns.next_chunk()).job == answer.job
    work(answer.job)
    assert Api().read(f"answers/{answer.pk}/")["effect"] == "changes"


def test_an_answer_that_is_still_open_goes_ahead_of_one_that_was_left(shipped, client):
    client.get(shipped.get_absolute_url(), headers=BROWSER)
    for ruling in shipped.rulings.all():
        Job.objects.update(awaited_at=timezone.now() - turns.LEFT_AFTER)
        client.get(f"/answers/{ruling.answer_id}/part/")
        assert Chunk.objects.get(pk=turns.next_chunk()).job == ruling.answer.job


def test_a_fan_who_asks_the_same_starts_it_in_their_turn_and_cannot_cancel_it(shipped, fan):
    answer = shipped.rulings.last().answer
    job = ask(Subject(shipped.revision), answer.asked, user=fan).job
    assert (job.status, job.turn, job.chunks.count()) == ("queued", str(fan.pk), 1)
    assert not queue.may_cancel(job=job, user=fan)


def test_a_vote_starts_the_rulings_of_a_dispute_that_nobody_has_opened(shipped, fan):
    cast_vote(user=fan, ruling=shipped.rulings.last())
    assert states() == {BEHIND}


def test_so_does_closing_it(shipped):
    close(shipped)
    assert states() == {BEHIND}


def test_loading_again_keeps_what_is_answered_and_renews_what_was_cancelled(shipped, load, client):
    client.get(shipped.get_absolute_url())
    done, cancelled = (ruling.answer.job for ruling in shipped.rulings.all())
    work(done)
    queue.cancel(job=cancelled)
    load()
    assert [one.answer.job.status for one in shipped.rulings.all()] == ["done", "deferred"]


def test_a_real_worker_cuts_a_woken_job_and_answers_it(transactional_db, worker, shipped, client):
    client.get(shipped.get_absolute_url())
    worker.wait()
    assert [ruling.answer.effect for ruling in shipped.rulings.all()] == ["same", "changes"]
