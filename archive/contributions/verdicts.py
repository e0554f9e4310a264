"""Checks a fan's text: at once where a small search settles it, and otherwise in a job."""

import uuid
from typing import Any

from django.apps import apps
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import QuerySet

from archive.contributions.models import Checked, OwnRecord
from archive.reports import findings_of
from genius_archive.base.limits import Limit, spend
from jobs import queue
from jobs.kinds import Payload, Progress
from jobs.models import Job
from replay.analysis.search.outlook import size_of
from replay.analysis.verify import Verdict, verify, verify_quickly
from replay.core import Unreadable
from replay.core.registry import get_game
from replay.record import Gap, Record

KIND = "check-contribution"
# Moves tried while someone waits for a page: under a hundredth of a full search.
QUICK_BUDGET = 10_000
# Past this many gaps, or this many moves and conditions, even one attempt is too long.
QUICK_GAPS = 200
QUICK_SIZE = 3_000
SEARCHING = Limit("long searches by address", count=20, seconds=3600)
# Each edit cancels the search before it, so a draft may start many more.
SEARCHING_DRAFTS = Limit("long searches of drafts", count=200, seconds=3600)


def is_small(record: Record) -> bool:
    """Whether a short search of it fits in a web request."""
    gaps = sum(isinstance(line, Gap) for line in record.lines)
    return gaps <= QUICK_GAPS and sum(map(size_of, record.lines)) <= QUICK_SIZE


def quick_verdict(record: Record) -> Verdict | None:
    """The verdict if a small search is sure of it. None where a longer one might differ."""
    return verify_quickly(record, QUICK_BUDGET) if is_small(record) else None


def findings(verdict: Verdict, game: str, *, pasted: bool = False) -> dict[str, Any]:
    return {**findings_of(verdict, pasted=pasted), "rules_version": get_game(game).version}


@transaction.atomic
def search(row: Checked, *, payer: tuple[Limit, int | str] | None = None) -> None:
    """Queue the full check, unless it has run or is running. A `payer` is charged for it."""
    stored = type(row)._default_manager.select_for_update(no_key=True).filter(pk=row.pk).first()
    if stored is None or stored.report or (stored.job and stored.job.status != Job.Status.DONE):
        return
    if payer:
        limit, who = payer
        spend(limit, who=who)
    # The text stays out of the job. The job finds its row by being that row's job.
    payload = {"model": row._meta.label, "ticket": uuid.uuid4().hex}
    author = getattr(stored, "author", None) or getattr(stored, "owner", None)
    row.job = queue.submit(kind=KIND, payload=payload, on_behalf_of=author or AnonymousUser())
    row.save(update_fields=["job"])


def lock_jobs(rows: QuerySet[Any]) -> None:
    """Call it before locking the rows themselves. A worker that stores findings has that order."""
    jobs = Job.objects.filter(pk__in=rows.values("job")).order_by("pk")
    list(jobs.select_for_update(no_key=True).values_list("pk"))


def drop_jobs(rows: QuerySet[Any]) -> None:
    """Stop and delete the searches of rows that are about to change or go."""
    for job in Job.objects.filter(pk__in=rows.values("job")):
        queue.cancel(job=job).delete()


def run(payload: Payload, progress: Progress) -> dict[str, Any] | None:
    row = _rows(payload).filter(job__fingerprint=queue.fingerprint(KIND, payload)).first()
    if row is None:
        return None
    try:
        return findings(verify(row.record), row.game, pasted=isinstance(row, OwnRecord))
    except Unreadable as error:
        return findings(Verdict.unreadable(error), row.game)


def finish(job: Job) -> None:
    _rows(job.payload).filter(job=job).update(findings=job.result)
    # The findings hold every move, and the record may be private.
    job.result = None
    job.save(update_fields=["result"])


def _rows(payload: Payload) -> QuerySet[Checked]:
    rows: QuerySet[Checked] = apps.get_model(payload["model"])._default_manager.all()
    return rows
