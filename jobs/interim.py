"""What an unfinished job has to show, made from its first chunks with none left out.

So it depends only on how many those are, and not on the order in which workers ended them.
"""

import logging
from functools import partial

from django.db import transaction
from django.db.models import Q

from jobs.kinds import JobKind
from jobs.models import Job, Status

logger = logging.getLogger(__name__)

# It is made again when it can cover this many times the chunks, so a long job makes few.
GROWTH = 1.25


def renew_on_commit(job: Job, kind: JobKind, *, chunks: int) -> None:
    """For a locked job whose first `chunks` are done. The work waits until the lock is free."""
    if kind.interim and chunks > job.interim_chunks * GROWTH:
        job.interim_chunks = chunks
        job.save(update_fields=["interim_chunks"])
        transaction.on_commit(partial(_renew, job, kind))


def _renew(job: Job, kind: JobKind) -> None:
    assert kind.interim
    first = job.chunks.filter(position__lt=job.interim_chunks, status=Status.DONE)
    # Meanwhile the job may end or start again, or another worker may make a later one.
    same_run = Job.objects.filter(pk=job.pk, status=Status.RUNNING, started_at=job.started_at)
    behind = same_run.filter(Q(interim_chunks=job.interim_chunks) | Q(interim__isnull=True))
    try:
        results = first.order_by("position").values_list("result", flat=True)
        if (interim := kind.interim(job.payload, results)) is not None:
            behind.update(interim=interim)
    except Exception:
        # The chunk is handed in, and the job can finish without this.
        logger.exception("interim result crashed", extra={"fields": {"job": job.pk}})
