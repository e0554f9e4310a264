"""Accounts are served in turn, ahead of visitors, who are ahead of background work."""

import pytest
from django.contrib.auth.models import AnonymousUser

from jobs import runner, turns
from jobs.kinds import KINDS
from jobs.models import Chunk, Job, Status
from tests.jobs.conftest import Traces
from tests.support.servers import eventually

VISITOR = AnonymousUser()
LONG_AGO = "2014-01-01T00:00Z"


def start_next():
    return runner.claim(turns.next_chunk())


def served(count):
    """The numbers of the jobs that one worker takes chunks from."""
    numbers = []
    for _ in range(count):
        chunk = start_next()
        runner.hand_in(chunk, KINDS[chunk.job.kind], 0)
        numbers.append(chunk.payload["number"])
    return numbers


def wait_a_while():
    Chunk.objects.update(published_at=LONG_AGO)
    Job.objects.update(served_at=None)
    for place, chunk in enumerate(Chunk.objects.exclude(started_at=None).order_by("started_at")):
        Chunk.objects.filter(pk=chunk.pk).update(started_at=f"2014-01-0{place + 1}T00:00Z")


def test_accounts_go_before_visitors_and_visitors_before_background_work(traces, fan):
    traces.submit(number=1, background=True)
    traces.submit(number=2, person=VISITOR)
    traces.submit(number=3, person=fan)
    assert served(3) == [3, 2, 1]
    assert turns.next_chunk() is None


def test_an_account_that_asks_a_visitors_question_moves_it_up(traces, fan):
    traces.submit(number=1, person=VISITOR)
    traces.submit(number=2, person=VISITOR)
    traces.submit(number=2, user=fan)
    traces.submit(number=2, person=VISITOR)
    assert served(2) == [2, 1]


def test_two_accounts_alternate_however_they_cut_their_work(traces, fan, other_fan):
    for number in (1, 2, 3):
        traces.submit(number=number, user=fan)
    traces.submit("squares", number=9, chunks=3, user=other_fan)
    assert served(6) == [1, 9, 2, 9, 3, 9]


def test_a_small_question_passes_a_large_backlog_whoever_owns_it(traces, fan, other_fan):
    traces.submit("squares", number=1, chunks=100, user=fan)
    traces.submit("squares", number=2, chunks=2, user=fan)
    traces.submit("squares", number=3, chunks=3, user=other_fan)
    assert served(6) == [3, 3, 3, 2, 2, 1]


def test_each_of_an_accounts_jobs_gets_something_to_show_before_any_is_finished(traces, fan):
    for number in (1, 2, 3):
        traces.submit("tally", number=number, chunks=6, user=fan)
    assert served(16) == [1, 2, 3] * 4 + [1, 1, 2, 2]


def test_of_an_accounts_long_chunks_only_the_newest_gives_way(traces, fan, other_fan):
    traces.submit("squares", chunks=3, user=fan)
    running = [start_next(), start_next()]
    traces.submit(user=other_fan)
    assert list(map(turns.must_give_way, running)) == [False, False]
    wait_a_while()
    assert list(map(turns.must_give_way, running)) == [False, True]


@pytest.mark.parametrize(
    ("running", "waiting", "gives_way"),
    [
        ("fan", "fan", False),
        ("fan", "other", False),
        ("fan", "visitor", False),
        ("visitor", "fan", True),
        ("background", "visitor", True),
        ("background", "background", False),
    ],
)
def test_an_only_chunk_gives_way_only_to_a_better_rank(
    traces, fan, other_fan, running, waiting, gives_way
):
    owners = {"fan": fan, "other": other_fan, "visitor": VISITOR, "background": None}
    traces.submit(number=1, person=owners[running], background=running == "background")
    chunk = start_next()
    traces.submit(number=2, person=owners[waiting], background=waiting == "background")
    wait_a_while()
    assert turns.must_give_way(chunk) == gives_way


def test_real_workers_held_by_one_account_make_room_and_lose_nothing(
    start_worker, traces, tmp_path_factory, fan, other_fan
):
    worker = start_worker(processes=2, JOBS_MAX_ATTEMPTS=1)
    traces.hold.touch()
    endless = traces.submit("squares", chunks=4, user=fan)
    eventually(lambda: traces.count("started") == 2)

    small = Traces(tmp_path_factory.mktemp("small")).submit("squares", chunks=3, user=other_fan)
    assert worker.wait(small).result == 3 * 49
    eventually(lambda: traces.count("started") == 3)
    assert traces.count("left") == 1
    assert set(endless.chunks.filter(status=Status.RUNNING).values_list("attempts")) == {(1,)}

    traces.hold.unlink()
    assert worker.wait(endless).result == 4 * 49
