"""The worker's side: claim a chunk, hold its lease, hand in the result."""

import json
import logging
import signal
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import Avg, Expression, F, Min, QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext_noop

from jobs import broker, interim, queue, turns
from jobs.kinds import KINDS, JobError, JobKind
from jobs.models import Chunk, Job, Status

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 0.5
TOO_SLOW = gettext_noop("The work took longer than its time limit.")
CRASHED = gettext_noop("The work kept crashing. The cause is in the server’s log.")
ABANDONED = gettext_noop("The worker kept dying in the middle of this work.")


class Interrupted(BaseException):
    """Stops the work from outside. Not an Exception, so the work cannot swallow it."""


class LeaseLost(Interrupted):
    """The job was cancelled, or the chunk was given to another worker."""


class OutOfTime(Interrupted):
    pass


class Displaced(Interrupted):
    """The worker is wanted for somebody else's turn."""


def run_next(chunk_id: int) -> None:
    """Each waiting chunk has a message, but a message runs whichever chunk's turn it is."""
    while (wanted := turns.next_chunk()) is not None:
        # After giving way, this message runs the newcomer, and the newcomer's runs the displaced.
        if (chunk := claim(wanted)) and _work(chunk):
            return


def run_chunk(chunk_id: int) -> None:
    """Run this very chunk, whoever's turn it is."""
    if chunk := claim(chunk_id):
        _work(chunk)


def _work(chunk: Chunk) -> bool:
    """False if the chunk gave way, and is waiting again."""
    started = time.monotonic()
    fields = {"job": chunk.job_id, "kind": chunk.job.kind, "chunk": chunk.position}
    try:
        kind = KINDS[chunk.job.kind]
        with Heartbeat(chunk) as heartbeat, interruptible(heartbeat, kind.seconds):
            is_uncut = chunk.payload == queue.UNCUT
            result = queue.cut(chunk.job) if is_uncut else kind.run(chunk.payload, heartbeat.report)
        hand_in(chunk, kind, result)
    except Interrupted as interruption:
        # It may have struck in the middle of a query.
        connection.close()
        logger.info("chunk interrupted", extra={"fields": fields})
        if isinstance(interruption, OutOfTime):
            give_up(chunk, TOO_SLOW, final=True)
        elif isinstance(interruption, Displaced):
            _put_back(chunk)
            return False
    except JobError as error:
        give_up(chunk, str(error) or CRASHED, final=True)
    except Exception:
        # The exception may hold anything, so it goes to the log and not to the page.
        logger.exception("chunk crashed", extra={"fields": fields})
        give_up(chunk, CRASHED)
    else:
        seconds = round(time.monotonic() - started, 3)
        logger.info("chunk done", extra={"fields": {**fields, "seconds": seconds}})
    return True


@transaction.atomic
def _put_back(chunk: Chunk) -> None:
    _lock_job(chunk)
    held(chunk).update(status=Status.QUEUED, lease=None, progress=0, attempts=F("attempts") - 1)


def _lock_job(chunk: Chunk) -> Job:
    """A job can be deleted in mid-work. Its chunks go with it, so the caller then holds none."""
    return Job.objects.select_for_update(no_key=True).filter(pk=chunk.job_id).first() or chunk.job


def lease_end() -> Expression:
    # The database's clock, so that machines need not agree on the time.
    return Now() + timedelta(seconds=settings.JOBS_LEASE_SECONDS)


def held(chunk: Chunk) -> QuerySet[Chunk]:
    """The chunk's row, if this attempt is still the current one."""
    return Chunk.objects.filter(pk=chunk.pk, lease=chunk.lease)


@transaction.atomic
def claim(chunk_id: int) -> Chunk | None:
    """Take a waiting chunk. A repeated or outdated message finds nothing to take."""
    waiting = Chunk.objects.filter(pk=chunk_id, status=Status.QUEUED)
    chunk = waiting.select_related("job").first()
    if chunk is None:
        return None
    job = chunk.job = _lock_job(chunk)
    chunk.lease = uuid.uuid4()
    # The attempt is counted before the work, since the work may kill the process.
    if not waiting.filter(attempts=chunk.attempts).update(
        status=Status.RUNNING,
        attempts=chunk.attempts + 1,
        lease=chunk.lease,
        lease_expires_at=lease_end(),
        started_at=Now(),
    ):
        return None
    chunk.attempts += 1
    if job.status == Status.QUEUED:
        job.status, job.started_at = Status.RUNNING, timezone.now()
    row = Job.objects.filter(pk=job.pk)
    row.update(served_at=Now(), status=job.status, started_at=job.started_at)
    return chunk


@transaction.atomic
def hand_in(chunk: Chunk, kind: JobKind, result: Any) -> None:
    Job.objects.filter(pk=chunk.job_id).update(served_at=Now())
    job = _lock_job(chunk)
    if not held(chunk).update(status=Status.DONE, lease=None, progress=1, result=result):
        raise LeaseLost
    if chunk.payload == queue.UNCUT:
        job.chunks.all().delete()
        queue.enqueue(job, result)
        return
    undone = job.chunks.exclude(status=Status.DONE).aggregate(first=Min("position"))["first"]
    if undone is not None:
        record_progress(job)
        interim.renew_on_commit(job, kind, chunks=undone)
        return
    results = list(job.chunks.order_by("position").values_list("result", flat=True))
    combined = kind.combine(job.payload, results) if kind.combine else results[0]
    # Through JSON, so that `on_done` sees what every later reader sees.
    queue.finish(job, Status.DONE, result=json.loads(json.dumps(combined)))
    if kind.on_done:
        kind.on_done(job)


@transaction.atomic
def give_up(chunk: Chunk, reason: str, *, final: bool = False, if_expired: bool = False) -> None:
    """End this attempt: queue the chunk again, or fail the job if that would not help."""
    job = _lock_job(chunk)
    attempt = held(chunk).filter(lease_expires_at__lt=Now()) if if_expired else held(chunk)
    if not attempt.update(status=Status.QUEUED, lease=None, progress=0, published_at=Now()):
        return
    if final or chunk.attempts >= settings.JOBS_MAX_ATTEMPTS:
        queue.finish(job, Status.FAILED, error=reason)
        logger.error("job failed", extra={"fields": {"job": job.pk, "error": reason}})
    else:
        transaction.on_commit(partial(broker.publish, [chunk.pk], background=job.background))


def record_progress(job: Job) -> None:
    job.progress = job.chunks.aggregate(mean=Avg("progress"))["mean"]
    job.save(update_fields=["progress"])


class Heartbeat(threading.Thread):
    """Renews the lease and stores progress while the work runs, however silent the work is."""

    def __init__(self, chunk: Chunk) -> None:
        super().__init__(daemon=True)
        self.chunk = chunk
        self.progress = 0.0
        self.lost = False
        self.displaced = False
        self.ended = threading.Event()

    def __enter__(self) -> "Heartbeat":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.ended.set()
        self.join()

    def report(self, done: float, total: float) -> None:
        self.progress = min(1, max(0, done / total)) if total else 0

    def run(self) -> None:
        pause = min(HEARTBEAT_SECONDS, settings.JOBS_LEASE_SECONDS / 4)
        while not self.lost and not self.ended.wait(pause):
            try:
                self.lost = not self.renew()
                self.displaced = turns.must_give_way(self.chunk)
            except Error:
                logger.warning("lease not renewed", extra={"fields": {"job": self.chunk.job_id}})
                connection.close()
        connection.close()

    @transaction.atomic
    def renew(self) -> bool:
        job = _lock_job(self.chunk)
        if not held(self.chunk).update(lease_expires_at=lease_end(), progress=self.progress):
            return False
        record_progress(job)
        return True


@contextmanager
def interruptible(heartbeat: Heartbeat, seconds: int) -> Iterator[None]:
    """Break into the work, wherever it is, once its lease, its turn or its time is gone."""
    deadline = time.monotonic() + seconds

    def check(*_: object) -> None:
        if heartbeat.lost or heartbeat.displaced or time.monotonic() > deadline:
            signal.setitimer(signal.ITIMER_REAL, 0)
            if heartbeat.displaced:
                raise Displaced
            raise LeaseLost if heartbeat.lost else OutOfTime

    previous = signal.signal(signal.SIGALRM, check)
    signal.setitimer(signal.ITIMER_REAL, 0.25, 0.25)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
