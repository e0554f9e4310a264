"""Work in progress. A job's payload and result are never served: its answer is."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.endpoint import Endpoint, operation
from api.shapes import RowShape, Shape
from archive.contributions import uploads, verdicts
from archive.contributions.own_records import readable_by
from disputes.answers.subjects import OWN_ANSWER
from genius_archive.accounts.models import User
from genius_archive.base.refusals import NotAllowed
from jobs import queue
from jobs.models import Job, Status

# Work on a fan's record shows only through that record.
SHOWN = Job.objects.exclude(kind__in=(verdicts.KIND, uploads.KIND, OWN_ANSWER))


def _shown_to(request: Request) -> QuerySet[Job]:
    """A record's owner may also follow and stop the questions about it."""
    if not isinstance(request.user, User):
        return SHOWN
    records = readable_by(request.user).filter(owner=request.user)
    return SHOWN | Job.objects.filter(answer__own_record__in=records)


class ProgressSerializer(RowShape):
    error = serializers.CharField(source="reason", help_text="Why it failed, if it did.")

    class Meta:
        model = Job
        fields = ["status", "progress", "error"]


class JobSerializer(ProgressSerializer):
    class Meta:
        model = Job
        fields = ["id", "kind", *ProgressSerializer.Meta.fields, "created_at", "finished_at"]


class JobFilter(Shape):
    status = serializers.ChoiceField(Status.values, required=False)


class Jobs(Endpoint):
    @operation("list_jobs", lists=JobSerializer, query=JobFilter, access="moderator")
    def get(self, request: Request) -> Response:
        """The queue, oldest first."""
        jobs = SHOWN.defer("payload", "result").filter(**self.query)
        return self.page(jobs.order_by("created_at", "pk"), JobSerializer)


class OneJob(Endpoint):
    @operation("get_job", JobSerializer)
    def get(self, request: Request, job: UUID) -> Response:
        """How far a job has got."""
        found = get_object_or_404(_shown_to(request).defer("payload", "result"), pk=job)
        return Response(JobSerializer(found).data)


class Cancel(Endpoint):
    @operation("cancel_job", JobSerializer, access="account")
    def post(self, request: Request, job: UUID) -> Response:
        """Stop a job that you alone asked for. A moderator may stop any. A finished one stays."""
        found = get_object_or_404(_shown_to(request), pk=job)
        if not found.is_finished and not queue.may_cancel(job=found, user=request.user):
            message = _("Somebody else is waiting for this answer too, so it goes on.")
            raise NotAllowed("not-yours", message)
        return Response(JobSerializer(queue.cancel(job=found)).data)


class Retry(Endpoint):
    @operation("retry_job", JobSerializer, access="moderator")
    def post(self, request: Request, job: UUID) -> Response:
        """Start a failed or cancelled job again."""
        return Response(JobSerializer(queue.retry(job=get_object_or_404(SHOWN, pk=job))).data)
