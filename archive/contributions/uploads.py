"""Tables that a web request has no time to read. A worker turns their cells into lines."""

import json
from dataclasses import asdict, fields, replace
from datetime import timedelta
from importlib import import_module
from time import thread_time
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from archive.contributions.inputs import unreadable
from archive.contributions.models import Upload, hashed
from archive.contributions.reading import Reading, read_content, read_for_storing, reading_of
from archive.contributions.verdicts import drop_jobs
from genius_archive.accounts.access import Visitor
from genius_archive.accounts.models import User
from genius_archive.base.limits import Limit, spend
from genius_archive.base.refusals import Unavailable
from jobs import broker, queue
from jobs.kinds import Payload, Progress
from jobs.models import Job
from replay.core import Problem, Text, Unreadable
from replay.core.deadline import TooLate, until
from replay.record.files import ZIP_MAGIC
from replay.record.original import Original, UnreadableFile
from replay.record.reader import read_lines

__all__ = [
    "HANDING_OVER", "KIND", "HandedOver", "discard", "erase", "find", "forget_expired", "outcome",
    "read_or_hand_over", "run",
]  # fmt: skip

KIND = "read-upload"
HANDING_OVER = Limit("long spreadsheets by address", count=40, seconds=3600)
LIFETIME = timedelta(days=1)


class HandedOver(Exception):
    """Once the upload's job has finished, `outcome` has what the reading would have given."""

    def __init__(self, upload: Upload) -> None:
        self.upload = upload


def read_or_hand_over(
    content: bytes | str, name: str, *, user: Visitor, address: str, holder: str = ""
) -> Reading:
    """Raises HandedOver when time runs out."""
    if content[: len(ZIP_MAGIC)] == ZIP_MAGIC:
        # Otherwise a process's first workbook, however small, would spend its time on this.
        import_module("replay.record.xlsx")
    try:
        with until(thread_time() + settings.READING_SECONDS):
            return read_for_storing(content, name)
    except TooLate:
        spend(HANDING_OVER, who=address)
    # Reading has never needed a worker, so a site whose workers are down still does it.
    if not broker.worker_answers():
        return read_for_storing(content, name)
    owner = user if isinstance(user, User) else None
    upload = Upload(
        owner=owner,
        holder=hashed(holder),
        content=content.encode() if isinstance(content, str) else content,
        is_pasted=isinstance(content, str),
        name=name,
        expires=timezone.now() + LIFETIME,
    )
    with transaction.atomic():
        # A visitor's takes the site's turn: it is short, and must not wait for all accounts' work.
        upload.job = queue.submit(kind=KIND, payload={"upload": upload.key.hex}, on_behalf_of=owner)
        upload.save()
    raise HandedOver(upload)


def run(payload: Payload, progress: Progress) -> str | None:
    upload = Upload.objects.filter(pk=payload["upload"]).first()
    if upload is None:
        return None
    try:
        record = read_content(upload.text or bytes(upload.content), upload.name)
    except Unreadable as error:
        original = error.original if isinstance(error, UnreadableFile) else Original()
        problems = [asdict(replace(problem, words=None)) for problem in error.problems]
        return _packed(original, problems=problems)
    return _packed(record.original, skipped=record.skipped)


def _packed(original: Original, **found: object) -> str:
    """JSON in a string, since PostgreSQL's own JSON cannot hold every character of a bad file."""
    parts = {field.name: getattr(original, field.name) for field in fields(original)}
    return json.dumps({"original": parts, **found})


def outcome(upload: Upload) -> Reading:
    """Raises what `read_for_storing` would, or Unavailable if no worker has read it."""
    result = Job.objects.filter(pk=upload.job_id).values_list("result", flat=True).first()
    if result is None:
        message = _("The site could not finish reading this spreadsheet. Please send it again.")
        raise Unavailable("unread", message)
    found = json.loads(result)
    original = Original(**found["original"])
    if "problems" in found:
        problems = (Problem(**one | {"text": Text(*one["text"])}) for one in found["problems"])
        raise unreadable(UnreadableFile(original, *problems))
    record = read_lines(original.lines)
    return reading_of(replace(record, original=original, skipped=tuple(found["skipped"])))


def find(*, key: UUID, holder: str) -> Upload | None:
    held = Upload.objects.filter(pk=key, holder=hashed(holder), expires__gt=timezone.now())
    return held.select_related("job").defer("job__result").first() if holder else None


def discard(upload: Upload) -> None:
    erase(Upload.objects.filter(pk=upload.pk))


def forget_expired() -> None:
    erase(Upload.objects.filter(expires__lte=timezone.now()))


@transaction.atomic
def erase(rows: QuerySet[Upload]) -> None:
    """With their jobs, which hold what was read."""
    locked = rows.select_for_update().order_by("pk").values_list("pk", flat=True)
    rows = Upload.objects.filter(pk__in=list(locked))
    drop_jobs(rows)
    rows.delete()
