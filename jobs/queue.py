"""Submitting, cancelling and retrying jobs.

Whatever changes a job's chunks locks the job's row first, here and in the runner.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from genius_archive.accounts.models import User
from jobs import broker, turns
from jobs.kinds import KINDS, Payload
from jobs.models import UNFINISHED, Chunk, Job, Status

# The one chunk of a job that is not yet split. The worker that takes it cuts the real ones.
UNCUT: Payload = {"uncut": True}


def fingerprint(kind: str, payload: Payload) -> str:
    question = json.dumps([kind, payload], sort_keys=True, allow_nan=False)
    return hashlib.sha256(question.encode()).hexdigest()


def find(*, kind: str, payload: Payload) -> Job | None:
    """The job for this question, in whatever state, without starting anything."""
    return Job.objects.filter(fingerprint=fingerprint(kind, payload)).first()


@transaction.atomic
def submit(
    *,
    kind: str,
    payload: Payload,
    requested_by: User | None = None,
    background: bool = False,
    on_behalf_of: User | AnonymousUser | None = None,
    cut_later: bool = False,
) -> Job:
    """The one job for this question. A new or cancelled one is queued; a failed one stays so.

    `requested_by` may cancel it. It uses the turn of `on_behalf_of`, by default the same person.
    With `cut_later`, a worker splits it.
    """
    if kind not in KINDS:
        raise ValueError(f"No kind of job is named {kind!r}. Known: {', '.join(sorted(KINDS))}.")
    turn = turns.turn_of(on_behalf_of or requested_by)
    asker = {"requested_by": requested_by, "background": background, "turn": turn}
    job, created = Job.objects.select_for_update(no_key=True).get_or_create(
        fingerprint=fingerprint(kind, payload), defaults={"kind": kind, "payload": payload, **asker}
    )
    if created or job.status == Status.CANCELLED:
        job.requested_by, job.background, job.shared = requested_by, background, False
        job.turn = turn
        enqueue(job, [UNCUT] if cut_later else None)
    elif not job.is_finished:
        job.shared |= job.requested_by_id != (requested_by.pk if requested_by else None)
        present = turns.rank(turn=job.turn, background=job.background)
        if turns.rank(turn=turn, background=background) < present:
            job.background, job.turn = background, turn
        job.save(update_fields=["shared", "background", "turn"])
        if job.status == Status.DEFERRED:
            enqueue(job, [UNCUT])
    return job


def defer(*, kind: str, payload: Payload) -> Job:
    """The one job for this question. A new or cancelled one does nothing until it is woken."""
    idle = {"status": Status.DEFERRED, "background": True, "turn": turns.SITE, "requested_by": None}
    job, _created = Job.objects.get_or_create(
        fingerprint=fingerprint(kind, payload), defaults={"kind": kind, "payload": payload, **idle}
    )
    if job.status == Status.CANCELLED:
        cancelled = Job.objects.filter(pk=job.pk, status=Status.CANCELLED)
        cancelled.update(**idle, progress=0, started_at=None, finished_at=None)
        job.refresh_from_db()
    return job


def wake(jobs: Iterable[Job], *, background: bool) -> None:
    """Queue those that are deferred. Without `background`, a visitor is waiting for them all now.

    It searches for nothing and waits for no lock, so any page may call it for all that it shows.
    """
    statuses = [Status.DEFERRED] if background else [Status.DEFERRED, *UNFINISHED]
    wanted = [job for job in jobs if job.status in statuses]
    wanted = [job for job in wanted if job.background or job.turn == turns.VISITORS]
    if not wanted:
        return
    rows = Job.objects.filter(Q(background=True) | Q(turn=turns.VISITORS), status__in=statuses)
    rows = rows.filter(pk__in=[job.pk for job in wanted])
    with transaction.atomic():
        # Whoever holds a deferred job is starting or cancelling it.
        free = rows.select_for_update(no_key=True, skip_locked=True)
        found = dict(free.values_list("pk", "status"))
        if not background:
            awaited = {"background": False, "turn": turns.VISITORS, "awaited_at": timezone.now()}
            rows.filter(pk__in=found).update(**awaited)
        if woken := [pk for pk, status in found.items() if status == Status.DEFERRED]:
            rows.filter(pk__in=woken).update(status=Status.QUEUED)
            chunks = [Chunk(job_id=pk, position=0, payload=UNCUT) for pk in woken]
            ids = [chunk.pk for chunk in Chunk.objects.bulk_create(chunks)]
            transaction.on_commit(partial(broker.publish, ids, background=background), robust=True)
    for job in wanted:
        if job.status == Status.DEFERRED:
            job.status = Status.QUEUED


def may_cancel(*, job: Job, user: User | AnonymousUser) -> bool:
    if job.is_finished or not isinstance(user, User):
        return False
    return user.is_moderator or (job.requested_by_id == user.pk and not job.shared)


@transaction.atomic
def cancel(*, job: Job) -> Job:
    """Stop an unfinished job. A worker in the middle of it notices within seconds."""
    job = locked(job)
    if not job.is_finished:
        finish(job, Status.CANCELLED)
    return job


@transaction.atomic
def retry(*, job: Job) -> Job:
    """Start a failed or cancelled job again from nothing."""
    job = locked(job)
    if job.status in {Status.FAILED, Status.CANCELLED} and job.kind in KINDS:
        # Cutting a job may search.
        enqueue(job, [UNCUT] if KINDS[job.kind].split else None)
    return job


def locked(job: Job) -> Job:
    return Job.objects.select_for_update(no_key=True).get(pk=job.pk)


def cut(job: Job) -> Sequence[Payload]:
    split = KINDS[job.kind].split
    return split(job.payload) if split else [job.payload]


def enqueue(job: Job, payloads: Sequence[Payload] | None = None) -> None:
    payloads = payloads or cut(job)
    if not payloads:
        raise ValueError(f"This {job.kind!r} job splits into no chunks, so it could never finish.")
    job.status, job.progress, job.error = Status.QUEUED, 0, ""
    job.started_at = job.finished_at = None
    job.save()
    Chunk.objects.bulk_create(
        Chunk(job=job, position=position, payload=payload)
        for position, payload in enumerate(payloads)
    )
    publish_on_commit(job)


def publish_on_commit(job: Job) -> None:
    waiting = job.chunks.filter(status=Status.QUEUED).order_by("position")
    ids = list(waiting.values_list("pk", flat=True))
    transaction.on_commit(partial(broker.publish, ids, background=job.background), robust=True)


def finish(job: Job, status: Status, *, result: Any = None, error: str = "") -> None:
    """End a locked job. Deleting its chunks is what voids every lease and message."""
    job.status, job.result, job.error, job.finished_at = status, result, error, timezone.now()
    job.interim, job.interim_chunks = None, 0
    if status == Status.DONE:
        job.progress = 1
    job.save()
    job.chunks.all().delete()
