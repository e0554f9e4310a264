import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class Status(models.TextChoices):
    # Stored, with no chunks, until somebody wants its answer.
    DEFERRED = "deferred", _("On demand")
    QUEUED = "queued", _("Queued")
    RUNNING = "running", _("Running")
    DONE = "done", _("Done")
    FAILED = "failed", _("Failed")
    CANCELLED = "cancelled", _("Cancelled")


# In the queue. A deferred job is neither that nor finished.
UNFINISHED = (Status.QUEUED, Status.RUNNING)
FINISHED = (Status.DONE, Status.FAILED, Status.CANCELLED)


class Job(models.Model):
    """One question and, in time, its answer."""

    Status = Status

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    kind = models.CharField(max_length=60)
    payload = models.JSONField()
    fingerprint = models.CharField(max_length=64, unique=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    progress = models.FloatField(default=0)
    result: Any = models.JSONField(null=True, blank=True)
    # Something to show until it ends, and from how many of its first chunks: see `interim`.
    interim: Any = models.JSONField(null=True, blank=True)
    interim_chunks = models.PositiveIntegerField(db_default=0, default=0)
    error = models.TextField(blank=True)
    background = models.BooleanField(default=False)
    # Set once somebody else waits for the same answer; the first asker may then not cancel.
    shared = models.BooleanField(default=False)
    requested_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="jobs"
    )
    # Whose share of the workers it uses: see `turns`.
    turn = models.CharField(max_length=20, blank=True, db_default="", default="")
    # When a worker last took up or handed in one of its chunks.
    served_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # When a visitor was last seen waiting for it: see `queue.wake`.
    awaited_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["status", "-created_at"])]
        constraints = [
            models.CheckConstraint(condition=Q(status__in=Status.values), name="job_status_known"),
            models.CheckConstraint(
                condition=Q(status__in=FINISHED, finished_at__isnull=False)
                | (~Q(status__in=FINISHED) & Q(finished_at=None)),
                name="job_finished_has_a_time",
            ),
            models.CheckConstraint(
                condition=Q(status=Status.DONE) | Q(result__isnull=True),
                name="job_result_only_when_done",
            ),
            models.CheckConstraint(
                condition=Q(status=Status.RUNNING) | Q(interim__isnull=True),
                name="job_interim_only_while_running",
            ),
            models.CheckConstraint(
                condition=~Q(status=Status.FAILED, error=""), name="job_failure_has_a_reason"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def is_finished(self) -> bool:
        return self.status in FINISHED

    @property
    def reason(self) -> str:
        """The error in the reader's language, where the catalogue has it."""
        return gettext(self.error) if self.error else ""

    @property
    def percent(self) -> int:
        return int(self.progress * 100)


class Chunk(models.Model):
    """The part of a job that one worker does in one go. Chunks go when their job finishes."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="chunks")
    position = models.PositiveIntegerField()
    payload = models.JSONField()
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    attempts = models.PositiveIntegerField(default=0)
    # Names the current attempt: only its holder may renew the lease or hand in a result.
    lease = models.UUIDField(null=True, blank=True)
    lease_expires_at = models.DateTimeField(null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    published_at = models.DateTimeField(auto_now_add=True)
    progress = models.FloatField(default=0)
    result = models.JSONField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["status"])]
        constraints = [
            models.UniqueConstraint(fields=["job", "position"], name="chunk_position_unique"),
            models.CheckConstraint(
                condition=Q(
                    status=Status.RUNNING, lease__isnull=False, lease_expires_at__isnull=False
                )
                | Q(status__in=(Status.QUEUED, Status.DONE), lease=None),
                name="chunk_leased_while_running",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.job_id} #{self.position}"
