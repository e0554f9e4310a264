"""The sample job's interim result is the reciprocal of each chunk's result."""

import pytest

from jobs import queue, runner
from jobs.kinds import KINDS
from jobs.models import Job, Status


@pytest.fixture
def hand_in(db, django_capture_on_commit_callbacks):
    """Ends a chunk. It returns what the worker does next, which `late` leaves to the caller."""

    def end(job, position, result, *, late=False):
        chunk = runner.claim(job.chunks.get(position=position).pk)
        with django_capture_on_commit_callbacks(execute=not late) as afterwards:
            runner.hand_in(chunk, KINDS[job.kind], result)
        return afterwards

    return end


def shown(job):
    return Job.objects.get(pk=job.pk).interim


def test_it_waits_for_the_first_chunk_skips_none_and_goes_when_the_job_ends(traces, hand_in):
    job = traces.submit("tally", chunks=4)
    hand_in(job, 1, 2)
    assert shown(job) is None
    hand_in(job, 0, 1)
    assert shown(job) == [1, 0.5]
    hand_in(job, 3, 8)
    assert shown(job) == [1, 0.5]
    hand_in(job, 2, 4)
    job.refresh_from_db()
    assert (job.interim, job.result) == (None, [1, 2, 4, 8])


def test_a_long_job_makes_few(traces, hand_in):
    job = traces.submit("tally", chunks=21)
    made = [position + 1 for position in range(20) if hand_in(job, position, 1)]
    assert made == [1, 2, 3, 4, 6, 8, 11, 14, 18]


def test_a_slow_worker_does_not_put_back_an_earlier_one(traces, hand_in):
    job = traces.submit("tally", chunks=3)
    (slow,) = hand_in(job, 0, 1, late=True)
    hand_in(job, 1, 2)
    slow()
    assert shown(job) == [1, 0.5]


def test_a_job_that_starts_again_keeps_nothing_even_from_a_slow_worker(traces, hand_in):
    job = traces.submit("tally", chunks=3)
    hand_in(job, 0, 1)
    (slow,) = hand_in(job, 1, 2, late=True)
    queue.retry(job=queue.cancel(job=job))
    runner.run_chunk(job.chunks.get(payload=queue.UNCUT).pk)
    hand_in(job, 1, 2)
    slow()
    assert shown(job) is None
    hand_in(job, 0, 4)
    assert shown(job) == [0.25, 0.5]


def test_a_crash_in_making_it_does_not_stop_the_job(traces, hand_in, caplog):
    job = traces.submit("tally", chunks=2)
    hand_in(job, 0, 0)
    assert "ZeroDivisionError" in caplog.text
    hand_in(job, 1, 1)
    job.refresh_from_db()
    assert (job.status, job.result) == (Status.DONE, [0, 1])
