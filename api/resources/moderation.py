"""Fans' reports, and what moderators do about them."""

from typing import Any

from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.endpoint import Endpoint, operation
from api.shapes import Body, RowShape, Shape, account, number, text
from disputes import moderation
from disputes.models import AuditEntry, Flag, Part
from genius_archive.accounts.access import moderates


class ReportSerializer(RowShape):
    reporter = account("reporter")

    class Meta:
        model = Flag
        fields = [
            *("id", "dispute", "part", "part_id", "quote", "reporter", "reason", "handled"),
            *("rewritten", "created"),
        ]
        extra_kwargs = {
            "rewritten": {"help_text": "No complaint: the reporter rewrote their own hidden words."}
        }


class AuditEntrySerializer(RowShape):
    actor = account("actor")

    class Meta:
        model = AuditEntry
        fields = ["id", "dispute", "part", "part_id", "actor", "action", "note", "created"]


class ModeratedSerializer(Shape):
    entry = AuditEntrySerializer(allow_null=True, help_text="Null if there was nothing to change.")


class Target(Body):
    part = serializers.ChoiceField(Part.values)
    part_id = number("The id of that dispute, ruling, argument or vote.", required=True)


class NewReportSerializer(Target):
    reason = serializers.CharField()


class ActionSerializer(Target):
    action = serializers.ChoiceField([action.value for action in moderation.FOR_DISPUTES])
    note = text("For the audit trail. That of the action `note` is shown with the outcome.")


class AuditFilter(Shape):
    dispute = number()


class ReportFilter(AuditFilter):
    handled = serializers.BooleanField(required=False)


def _target(request: Request, given: dict[str, Any]) -> moderation.Target:
    target = moderation.MODELS[given.pop("part")].objects.filter(pk=given.pop("part_id")).first()
    if target is None:
        raise Http404
    if (target.hidden or moderation.dispute_of(target).hidden) and not moderates(request):
        raise Http404
    return target


class Reports(Endpoint):
    @operation("list_reports", lists=ReportSerializer, query=ReportFilter, access="moderator")
    def get(self, request: Request) -> Response:
        """Fans' reports, oldest first."""
        flags = Flag.objects.filter(**self.query).select_related("reporter")
        return self.page(flags, ReportSerializer)

    @operation(
        "report",
        {201: ReportSerializer},
        body=NewReportSerializer,
        example={"part": "argument", "part_id": 1, "reason": "It spoils a later episode."},
        access="account",
    )
    def post(self, request: Request) -> Response:
        """Report something to the moderators. A repeat rewords the first, while that waits."""
        target = _target(request, self.body)
        flag = moderation.report(user=request.user, target=target, **self.body)
        return Response(ReportSerializer(flag).data, 201)


class Moderation(Endpoint):
    @operation("list_audit", lists=AuditEntrySerializer, query=AuditFilter, access="moderator")
    def get(self, request: Request) -> Response:
        """The audit trail, oldest first."""
        trail = AuditEntry.objects.filter(**self.query).select_related("actor").order_by("id")
        return self.page(trail, AuditEntrySerializer)

    @operation(
        "moderate",
        ModeratedSerializer,
        body=ActionSerializer,
        example={"part": "argument", "part_id": 1, "action": "dismiss", "note": "No spoiler."},
        access="moderator",
    )
    def post(self, request: Request) -> Response:
        """Hide, show or dismiss any part; lock, close, reopen or annotate a dispute."""
        target = _target(request, self.body)
        entry = moderation.moderate(user=request.user, target=target, **self.body)
        return Response(ModeratedSerializer({"entry": entry}).data)
