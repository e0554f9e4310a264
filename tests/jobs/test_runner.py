"""Real workers on a real broker, with nothing going wrong around them."""

import random

from django.utils import translation

from jobs import broker, queue, runner
from jobs.kinds import seeded_chunks
from jobs.models import Chunk, Job, Status
from tests.support.servers import eventually


def test_a_running_job_shows_progress_and_stops_when_cancelled(worker, traces):
    traces.hold.touch()
    job = traces.submit()
    eventually(lambda: Job.objects.filter(status=Status.RUNNING, progress=0.5).exists())
    queue.cancel(job=job)
    eventually(lambda: traces.count("left"))

    traces.hold.unlink()
    assert worker.wait(traces.submit(number=3)).result == 9
    job.refresh_from_db()
    assert (job.status, job.result, traces.count("stored")) == (Status.CANCELLED, None, 1)


def test_each_way_of_failing_ends_in_a_visible_reason(worker, traces):
    refused = worker.wait(traces.submit("misbehave", how="refuse"))
    assert (refused.error, traces.count("started")) == ("Nobody holds that card.", 1)
    crashed = worker.wait(traces.submit("misbehave", how="raise"))
    assert (crashed.error, traces.count("started")) == (runner.CRASHED, 1 + 3)
    assert "a private detail" in worker.log.read_text()
    assert worker.wait(traces.submit("misbehave", how="unstorable")).error == runner.CRASHED
    traces.hold.touch()
    slow = worker.wait(traces.submit("hasty"))
    assert slow.error == runner.TOO_SLOW
    with translation.override("ko"):
        assert "제한 시간" in slow.reason
    assert set(Job.objects.values_list("status", flat=True)) == {Status.FAILED}
    assert not Chunk.objects.exists()


def test_one_worker_and_two_give_the_same_answer(start_worker, traces):
    expected = []
    for chunk in seeded_chunks({}, total=50, size=8, seed=5):
        dice = random.Random(chunk["seed"])
        expected += [dice.randint(1, 6) for _ in range(chunk["count"])]

    first = start_worker()
    assert first.wait(traces.submit("roll", seed=5)).result == expected

    # One worker is held in the first chunk, so the other must finish the rest ahead of it.
    traces.hold.touch()
    again = traces.submit("roll", seed=5, asked="again")
    second = start_worker()
    eventually(lambda: again.chunks.filter(status=Status.DONE).count() == 6)
    traces.hold.unlink()
    assert second.wait(again).result == expected


def test_a_fans_question_goes_ahead_of_background_work(start_worker, traces, fan):
    for number in (1, 2, 3):
        traces.submit(number=number, background=True)
    traces.submit(number=4, user=fan)
    traces.submit(number=3, user=fan)
    assert broker.waiting_messages() == 4
    start_worker().wait()
    order = Job.objects.order_by("finished_at").values_list("result", flat=True)
    assert list(order) == [9, 16, 1, 4]
