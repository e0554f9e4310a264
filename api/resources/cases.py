"""Cases: disputes, rulings and answers gathered under one link."""

from typing import Any

from django.db import transaction
from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.endpoint import Endpoint, operation
from api.resources.questions import WordingSerializer
from api.resources.records import Private
from api.shapes import (
    Body,
    LinkSerializer,
    RowShape,
    Shape,
    account,
    number,
    page_address,
    text,
    words,
)
from archive.search import Query
from archive.spoilers import SpoilerGuard
from disputes.cases import listing, moderation, writing
from disputes.cases.forum import as_text
from disputes.cases.links import find_gathered
from disputes.cases.listing import find_case
from disputes.cases.models import MOST_POINTS, Case, CaseAuditEntry, CaseFlag, Point
from disputes.cases.table import entries_of
from disputes.moderation import FOR_PARTS
from genius_archive.base.refusals import Refused

VERSION = "Its `version` as you last read it. Without it, what you send overwrites."


class CaseSerializer(RowShape):
    author = account("author")
    point_count = serializers.SerializerMethodField()
    episodes = serializers.SerializerMethodField(help_text="Those that it may spoil.")
    page = page_address()

    class Meta:
        model = Case
        fields = [
            *("key", "title", "author", "point_count", "episodes", "hidden", "created", "updated"),
            "page",
        ]

    def _points(self, case: Case) -> list[Point]:
        return list(case.points.all())

    def get_point_count(self, case: Case) -> int:
        return len(self._points(case))

    def get_episodes(self, case: Case) -> list[str]:
        return [episode.pk for episode in listing.episodes_of(self._points(case))]


class CaseRowSerializer(Shape):
    ruling = serializers.CharField(source="name")
    consequences = words(source="details")
    breach = serializers.BooleanField(allow_null=True, help_text="Null for an answer.")
    is_verdict = serializers.BooleanField()
    answer = serializers.CharField(
        source="outcome.answer.pk", help_text="Its id: today's answer, where that is stored."
    )
    state = serializers.ChoiceField(
        ["ready", "waiting", "outdated", "impossible", "stopped"], source="outcome.state"
    )
    wording = WordingSerializer(source="outcome.wording", allow_null=True)
    why = words("A what-if's reasons, from the change to the result.", source="outcome.why")
    note = serializers.CharField(
        source="outcome.note", help_text="Why there is no wording, or what has changed since."
    )


class CasePointSerializer(Shape):
    id = serializers.IntegerField(source="point.pk")
    position = serializers.IntegerField(source="point.position")
    version = serializers.CharField(source="point.version", help_text="Of its words.")
    kind = serializers.ChoiceField(Point.Kind.values, source="point.kind")
    link = serializers.CharField(source="point.link", help_text="The page of what it gathers.")
    match = serializers.CharField(source="point.match_id", allow_null=True)
    dispute = serializers.IntegerField(source="point.dispute_id", allow_null=True)
    ruling = serializers.IntegerField(source="point.ruling_id", allow_null=True)
    answer = serializers.CharField(source="point.answer_id", allow_null=True)
    act = words("What was done, or is supposed.")
    hypothetical = serializers.BooleanField()
    simulated = serializers.BooleanField()
    rows = CaseRowSerializer(many=True, help_text="Each ruling, and where it leads.")
    missing = serializers.CharField(help_text="Why it has no rows.")
    unanswered = serializers.CharField(
        source="point.unanswered", help_text="In a shipped case, what the engine cannot answer."
    )
    words = serializers.CharField(source="point.words")


class CaseDetailSerializer(CaseSerializer):
    version = serializers.CharField(help_text="Of its title and introduction.")
    sources = LinkSerializer(many=True)
    points = serializers.SerializerMethodField()
    text = serializers.SerializerMethodField(help_text="All of it, for a forum.")

    class Meta(CaseSerializer.Meta):
        fields = [
            *CaseSerializer.Meta.fields,
            *("introduction", "version", "sources", "points", "text"),
        ]

    def _points(self, case: Case) -> list[Point]:
        return [entry.point for entry in self.context["entries"]]

    @extend_schema_field(CasePointSerializer(many=True))
    def get_points(self, case: Case) -> Any:
        return CasePointSerializer(self.context["entries"], many=True).data

    def get_text(self, case: Case) -> str:
        return as_text(case, self.context["entries"], link=self.context["link"])


class NewCasePointSerializer(Body):
    link = serializers.CharField(
        help_text="`/disputes/N/`, `/disputes/N/#ruling-M` or `/answers/ID/`, or its full address."
    )
    words = text("Your words on it.")


class NewCaseSerializer(Body):
    title = serializers.CharField()
    introduction = text()
    points = serializers.ListField(
        child=NewCasePointSerializer(), required=False, max_length=MOST_POINTS
    )


class CasePointChangeSerializer(Body):
    id = number("The point's.", required=True)
    version = serializers.CharField(required=False, help_text=VERSION)
    words = text()
    position = number("Its new place, from 1.")
    remove = serializers.BooleanField(required=False)


class CaseChangesSerializer(Body):
    title = serializers.CharField(required=False)
    introduction = text()
    version = serializers.CharField(required=False, help_text=VERSION)
    points = serializers.ListField(
        child=CasePointChangeSerializer(),
        required=False,
        max_length=MOST_POINTS,
        help_text="Each has an `id`, and any of `words`, `position`, `remove` and `version`.",
    )


class CaseFilter(Shape):
    q = text("Words in the title, the introduction or a point.")
    match = serializers.SlugField(required=False)
    dispute = number("Only those that gather it, or one of its rulings.")
    watched = number("Only episodes up to this one: 205 is season 2, episode 5.", least=0)
    order = serializers.ChoiceField(
        list(listing.ORDERS),
        required=False,
        help_text="Under `old`, the default, pages never shift.",
    )


class CaseReportSerializer(RowShape):
    case = serializers.CharField(source="case.key")
    reporter = account("reporter")

    class Meta:
        model = CaseFlag
        fields = ["id", "case", "quote", "reporter", "reason", "handled", "rewritten", "created"]


class CaseAuditEntrySerializer(RowShape):
    case = serializers.CharField(source="case.key")
    actor = account("actor")

    class Meta:
        model = CaseAuditEntry
        fields = ["id", "case", "actor", "action", "note", "created"]


class CaseModeratedSerializer(Shape):
    entry = CaseAuditEntrySerializer(allow_null=True, help_text="Null if nothing changed.")


class NewCaseReportSerializer(Body):
    reason = serializers.CharField()


class CaseActionSerializer(Body):
    action = serializers.ChoiceField([action.value for action in FOR_PARTS])
    note = text("For the audit trail.")


class CaseAuditFilter(Shape):
    case = serializers.SlugField(required=False, source="case__key")


class CaseReportFilter(CaseAuditFilter):
    handled = serializers.BooleanField(required=False)


def _detail(request: Request, key: str) -> Any:
    case = find_case(request, key)
    link = request.build_absolute_uri(case.get_absolute_url())
    return CaseDetailSerializer(case, context={"entries": entries_of(case), "link": link}).data


def _add(request: Request, case: Case, given: dict[str, str]) -> Point:
    writing.require_author(request.user, case)
    target, said = find_gathered(given["link"]), given.get("words", "")
    return writing.add_point(user=request.user, case=case, target=target, words=said)


class Cases(Endpoint):
    @operation("list_cases", lists=CaseSerializer, query=CaseFilter)
    def get(self, request: Request) -> Response:
        """Public cases, oldest first unless ordered otherwise."""
        order, query = (
            listing.ORDERS[self.query.pop("order", "old")],
            Query(self.query.pop("q", "")),
        )
        cases = listing.visible(SpoilerGuard(watched=self.query.pop("watched", None)))
        cases = listing.matching(listing.gathering(cases, **self.query), query)
        return self.page(listing.cards(cases).order_by(*order), CaseSerializer)

    @operation(
        "start_case",
        {201: CaseDetailSerializer},
        body=NewCaseSerializer,
        example={"title": "The gift was fair", "points": [{"link": "/disputes/1/"}]},
        access="account",
    )
    def post(self, request: Request) -> Response:
        """Start a case, which is public once it has a point. The same title returns the first."""
        points = self.body.pop("points", [])
        with transaction.atomic():
            case = writing.start_case(user=request.user, **self.body)
            for index, point in enumerate(points):
                try:
                    _add(request, case, point)
                except Refused as error:
                    error.field = error.field and f"points.{index}.{error.field}"
                    raise
        headers = {"Location": reverse("api:case", args=[case.key])}
        return Response(_detail(request, case.key), 201, headers=headers)


class OwnCases(Private):
    @operation("list_own_cases", lists=CaseSerializer, access="account")
    def get(self, request: Request) -> Response:
        """Your cases, the last changed first, with any that are empty or hidden."""
        return self.page(listing.cards(listing.own_cases(request.user)), CaseSerializer)


class OneCase(Endpoint):
    @operation("get_case", CaseDetailSerializer)
    def get(self, request: Request, key: str) -> Response:
        """One case, with each point as act, ruling and outcome."""
        return Response(_detail(request, key))

    @operation(
        "edit_case",
        CaseDetailSerializer,
        body=CaseChangesSerializer,
        example={"points": [{"id": 1, "words": "He consented.", "position": 2}]},
        access="account",
    )
    def patch(self, request: Request, key: str) -> Response:
        """Reword your own case, and reword, move or remove its points. What you omit stays.

        If a text that you change was also changed since the `version` that you send, nothing is
        saved, and the answer is 409 `changed-elsewhere`.
        """
        self.body["points"] = [writing.PointChange(**one) for one in self.body.get("points", ())]
        writing.edit_case(user=request.user, case=find_case(request, key), **self.body)
        return Response(_detail(request, key))

    @operation("delete_case", {204: None}, access="account")
    def delete(self, request: Request, key: str) -> Response:
        """Delete your own case."""
        writing.delete_case(user=request.user, case=find_case(request, key))
        return Response(status=204)


class Points(Endpoint):
    @operation(
        "add_point",
        {201: CasePointSerializer},
        body=NewCasePointSerializer,
        example={"link": "/disputes/1/#ruling-1", "words": "He consented."},
        access="account",
    )
    def post(self, request: Request, key: str) -> Response:
        """Add a point at the end of your own case. A repeat returns the first.

        An answer about a fan's own record is refused, even a shared one.
        """
        case = find_case(request, key)
        # The case stays locked until the point has been read back.
        with transaction.atomic():
            point = _add(request, case, self.body)
            entry = next(one for one in entries_of(case) if one.point == point)
        return Response(CasePointSerializer(entry).data, 201)


class ReportCase(Endpoint):
    @operation(
        "report_case",
        {201: CaseReportSerializer},
        body=NewCaseReportSerializer,
        example={"reason": "It spoils a later episode."},
        access="account",
    )
    def post(self, request: Request, key: str) -> Response:
        """Report a case to the moderators. A repeat rewords the first, while that waits."""
        flag = moderation.report_case(user=request.user, case=find_case(request, key), **self.body)
        return Response(CaseReportSerializer(flag).data, 201)


class ModerateCase(Endpoint):
    @operation(
        "moderate_case",
        CaseModeratedSerializer,
        body=CaseActionSerializer,
        example={"action": "dismiss", "note": "No spoiler."},
        access="moderator",
    )
    def post(self, request: Request, key: str) -> Response:
        """Hide or show a case, or dismiss its reports."""
        case = find_case(request, key, even_deleted=True)
        entry = moderation.moderate_case(user=request.user, case=case, **self.body)
        return Response(CaseModeratedSerializer({"entry": entry}).data)


class CaseReports(Endpoint):
    @operation(
        "list_case_reports", lists=CaseReportSerializer, query=CaseReportFilter, access="moderator"
    )
    def get(self, request: Request) -> Response:
        """Fans' reports of cases, oldest first."""
        flags = CaseFlag.objects.filter(**self.query).select_related("reporter", "case")
        return self.page(flags, CaseReportSerializer)


class CaseAudit(Endpoint):
    @operation(
        "list_case_audit", lists=CaseAuditEntrySerializer, query=CaseAuditFilter, access="moderator"
    )
    def get(self, request: Request) -> Response:
        """The cases' audit trail, oldest first."""
        trail = CaseAuditEntry.objects.filter(**self.query).select_related("actor", "case")
        return self.page(trail.order_by("id"), CaseAuditEntrySerializer)
