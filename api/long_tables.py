"""Waits while a worker reads a long table.

A page lets its visitor go meanwhile. API v1 cannot: it answers an unreadable file with 400, and a
proposal with 201.
"""

from threading import BoundedSemaphore
from time import monotonic, sleep

from django.utils.translation import gettext as _
from rest_framework.request import Request

from archive.contributions import uploads
from archive.contributions.reading import Reading
from genius_archive.base.limits import client_address
from genius_archive.base.refusals import Unavailable
from jobs.models import UNFINISHED, Job

__all__ = ["read_waiting"]

PATIENCE_SECONDS = 30
PAUSE_SECONDS = 0.1
# Half of a web process's threads, so that the others go on serving.
WAITING = BoundedSemaphore(2)


def read_waiting(request: Request, content: bytes | str, name: str) -> Reading:
    user, address = request.user, client_address(request)
    try:
        return uploads.read_or_hand_over(content, name, user=user, address=address)
    except uploads.HandedOver as handed:
        upload = handed.upload
    try:
        _wait_for(upload.job)
        return uploads.outcome(upload)
    finally:
        uploads.discard(upload)


def _wait_for(job: Job) -> None:
    if not WAITING.acquire(blocking=False):
        message = _("The site is busy reading other long spreadsheets. Please send yours again.")
        raise Unavailable("busy", message)
    try:
        unfinished = Job.objects.filter(pk=job.pk, status__in=UNFINISHED)
        end = monotonic() + PATIENCE_SECONDS
        while unfinished.exists() and monotonic() < end:
            sleep(PAUSE_SECONDS)
    finally:
        WAITING.release()
