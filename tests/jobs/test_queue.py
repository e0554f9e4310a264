import pytest
from django.db import IntegrityError, transaction

from jobs import broker, queue, recovery, runner
from jobs.kinds import KINDS, JobKind, register, seeded_chunks
from jobs.models import Chunk, Job, Status
from tests.support.together import together

LONG_AGO = "2014-01-01T00:00Z"


def test_the_order_of_a_payloads_keys_does_not_make_another_question(db):
    first = queue.submit(kind="square", payload={"a": 1, "b": 2})
    assert queue.submit(kind="square", payload={"b": 2, "a": 1}) == first
    assert queue.find(kind="square", payload={"b": 2, "a": 1}) == first
    assert queue.find(kind="square", payload={"a": 1, "b": 3}) is None


def test_one_question_asked_by_many_at_once_is_one_job(transactional_db, traces):
    jobs = together(12, lambda _: traces.submit())
    assert {job.pk for job in jobs} == {Job.objects.get().pk}
    assert Chunk.objects.count() == 1


def test_a_job_is_published_only_when_its_transaction_commits(start_worker, traces):
    with transaction.atomic():
        traces.submit(number=1)
        transaction.set_rollback(True)
    with transaction.atomic():
        traces.submit(number=2)
        assert broker.waiting_messages() == 0
    assert broker.waiting_messages() == 1


def test_an_unknown_kind_is_refused_and_stores_nothing(db):
    with pytest.raises(ValueError, match="No kind of job is named 'cube'"):
        queue.submit(kind="cube", payload={})
    assert not Job.objects.exists()


def test_two_kinds_cannot_share_a_name():
    with pytest.raises(ValueError, match="already a kind"):
        register(JobKind(name="square", run=print))


def test_seeded_chunks_cover_every_run_once_with_seeds_of_their_own():
    chunks = seeded_chunks({"game": "x"}, total=10, size=4, seed=1)
    assert [(chunk["first"], chunk["count"]) for chunk in chunks] == [(0, 4), (4, 4), (8, 2)]
    others = seeded_chunks({"game": "x"}, total=10, size=4, seed=2)
    assert len({chunk["seed"] for chunk in chunks + others}) == 6


def test_asking_again_restarts_a_cancelled_job_for_the_new_asker(traces, fan, other_fan):
    queue.cancel(job=traces.submit(user=fan))
    assert not Chunk.objects.exists()
    job = traces.submit(user=other_fan)
    assert (job.status, job.requested_by, job.chunks.count()) == (Status.QUEUED, other_fan, 1)


def test_a_failed_job_starts_again_only_when_retried(db, traces):
    traces.submit()
    runner.give_up(runner.claim(Chunk.objects.get().pk), "No.", final=True)
    job = traces.submit()
    assert (job.status, job.error) == (Status.FAILED, "No.")
    job = queue.retry(job=job)
    assert (job.status, job.error, job.chunks.get().attempts) == (Status.QUEUED, "", 0)


def test_nobody_may_cancel_an_answer_that_another_fan_awaits(traces, fan, other_fan, moderator):
    job = traces.submit(user=fan)
    assert queue.may_cancel(job=job, user=fan)
    job = traces.submit(user=other_fan)
    allowed = [queue.may_cancel(job=job, user=each) for each in (fan, other_fan, moderator)]
    assert allowed == [False, False, True]


def test_only_one_of_many_claims_on_a_chunk_wins(transactional_db, traces):
    chunk_id = traces.submit().chunks.get().pk
    claims = together(8, lambda _: runner.claim(chunk_id))
    assert len(list(filter(None, claims))) == Chunk.objects.get().attempts == 1


def test_a_result_from_an_overtaken_attempt_is_refused(db, traces):
    job = traces.submit()
    stale = runner.claim(job.chunks.get().pk)
    Chunk.objects.update(lease_expires_at=LONG_AGO)
    recovery.sweep()
    current = runner.claim(stale.pk)
    with pytest.raises(runner.LeaseLost):
        runner.hand_in(stale, KINDS["square"], "stale")
    runner.hand_in(current, KINDS["square"], "current")
    job.refresh_from_db()
    assert (job.result, traces.count("stored")) == ("current", 1)


def test_the_sweep_does_not_pile_messages_onto_a_backlog(start_worker, traces):
    traces.submit("roll", seed=1)
    Chunk.objects.update(published_at=LONG_AGO)
    recovery.sweep()
    assert broker.waiting_messages() == Chunk.objects.count() == 7


def test_stopping_the_site_costs_a_running_job_no_attempt(db, traces):
    runner.claim(traces.submit().chunks.get().pk)
    recovery.release_all()
    assert Chunk.objects.values_list("status", "attempts").get() == (Status.QUEUED, 0)


@pytest.mark.parametrize(
    "fields",
    [{"result": 1}, {"status": Status.DONE}, {"status": Status.FAILED, "finished_at": LONG_AGO}],
)
def test_the_database_refuses_a_job_that_contradicts_itself(db, traces, fields):
    traces.submit()
    with pytest.raises(IntegrityError):
        Job.objects.update(**fields)
