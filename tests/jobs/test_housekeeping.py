from archive.contributions.models import Draft
from genius_archive.base.limits import Allowance
from jobs import pruning, queue
from jobs.models import Job
from tests.archive.factories import FULL_RECORD, make_match
from tests.support.servers import eventually

LONG_AGO = "2014-01-01T00:00Z"


def test_only_old_finished_jobs_that_nothing_needs_are_pruned(traces, fan):
    old, in_use, recent, waiting = (traces.submit("hasty", number=number) for number in range(4))
    cached = traces.submit("square")
    for job in (old, in_use, recent, cached):
        queue.cancel(job=job)
    Job.objects.filter(pk__in=[old.pk, in_use.pk, cached.pk]).update(finished_at=LONG_AGO)
    Draft.objects.create(author=fan, match=make_match(FULL_RECORD), text="", job=in_use)
    pruning.prune()
    assert set(Job.objects.all()) >= {in_use, recent, waiting, cached}
    assert not Job.objects.filter(pk=old.pk).exists()


def test_the_hourly_clean_up_runs_as_soon_as_the_site_starts(start_worker, traces):
    Allowance.objects.create(key="spent", used=1, resets_at=LONG_AGO)
    queue.cancel(job=traces.submit("hasty"))
    Job.objects.update(finished_at=LONG_AGO)
    start_worker(beat=True)
    eventually(lambda: not Allowance.objects.exists() and not Job.objects.exists())
