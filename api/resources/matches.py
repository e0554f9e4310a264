"""Matches, and the revisions of their records."""

from typing import Any

from django.db.models import Exists, F, FilteredRelation, OuterRef
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.endpoint import Endpoint, operation
from api.pagination import paged
from api.resources import checks
from api.resources.checks import VERDICTS, ChangeSerializer, MoveCountsSerializer
from api.shapes import Body, Shape, account, number, watched, words
from archive.contributions.proposals import revert
from archive.games import game_name
from archive.models import Match, Report, Revision
from archive.records.variants import as_played
from disputes.describing import RecordWords

COUNTS = ("reported", "deduced", "filled", "partial")
_LATER_REPORT = Report.objects.filter(
    revision=OuterRef("current"), rules_version__gt=OuterRef("report__rules_version")
)
# The busiest list: one query, built once, that makes no model instances.
LISTED = (
    Match.objects.alias(report=FilteredRelation("current__reports"))
    .filter(~Exists(_LATER_REPORT))
    .values(
        *("id", "episode", "kind", "order", "game"),
        revision=F("current__number"),
        **{name: F(f"report__{name}") for name in ("verdict", *COUNTS)},
    )
)


def summary(row: dict[str, Any]) -> dict[str, Any]:
    """A row of `LISTED` in the shape of `MatchSerializer`."""
    moves = {name: row.pop(name) for name in COUNTS}
    return row | {
        "game_name": game_name(row["game"]),
        "moves": moves if row["verdict"] else None,
        "page": f"/matches/{row['id']}/",
    }


def find_revision(match: str, number: int | None = None) -> Revision:
    """With no number, the current one."""
    revisions = Revision.objects.select_related("match", "author").prefetch_related("reports")
    which: dict[str, Any] = (
        {"number": number} if number is not None else {"match__current": F("pk")}
    )
    return get_object_or_404(revisions, match=match, **which)


class MatchSerializer(Shape):
    id = serializers.CharField()
    episode = serializers.CharField()
    kind = serializers.ChoiceField(
        Match.Kind.values, help_text="A `final` only frames its matches, which are of kind `game`."
    )
    order = serializers.IntegerField()
    game = serializers.CharField()
    game_name = serializers.CharField()
    revision = serializers.IntegerField(allow_null=True, help_text="Null if it has no record.")
    verdict = serializers.ChoiceField(VERDICTS, allow_null=True, help_text="Null until checked.")
    moves = MoveCountsSerializer(allow_null=True)
    page = serializers.CharField()


class RevisionSerializer(checks.Verdict):
    match = serializers.CharField(source="match_id")
    number = serializers.IntegerField()
    author = account("author")
    note = serializers.CharField()
    created = serializers.DateTimeField()


class RevisionDetailSerializer(RevisionSerializer, checks.Findings):
    changes = serializers.SerializerMethodField(help_text="Against the revision before.")

    @extend_schema_field(ChangeSerializer(many=True))
    def get_changes(self, revision: Revision) -> Any:
        return checks.changes(revision.parent, revision.text)


class SettingSerializer(Shape):
    about = serializers.CharField(source="label")
    value = serializers.CharField()
    usual = serializers.CharField(source="default")


class MatchDetailSerializer(MatchSerializer):
    players = words()
    result = words("In sentences, and only what the record gives.")
    rules_note = serializers.CharField()
    as_played = SettingSerializer(many=True, help_text="The options and rulings on record.")
    current = RevisionDetailSerializer(allow_null=True)


class MatchFilter(Shape):
    season = number(source="episode__season")
    episode = serializers.SlugField(required=False)
    game = serializers.SlugField(required=False)
    kind = serializers.ChoiceField(Match.Kind.values, required=False)
    verdict = serializers.ChoiceField(VERDICTS, required=False)
    watched = watched("episode")


class RevisionQuery(Shape):
    revision = number("The current one unless given.")


class RevertSerializer(Body):
    base = number("The revision that you saw as the current one.", required=True)
    reason = serializers.CharField()


class Matches(Endpoint):
    @operation("list_matches", lists=MatchSerializer, query=MatchFilter)
    def get(self, request: Request) -> Response:
        """Matches in broadcast order, each with its record's verdict."""
        page = paged(request, LISTED.filter(**self.query), **self.paging)
        return Response(page | {"results": list(map(summary, page["results"]))})


class OneMatch(Endpoint):
    @operation("get_match", MatchDetailSerializer)
    def get(self, request: Request, match: str) -> Response:
        """One match, with its current record and what the check found."""
        found = get_object_or_404(Match.objects.for_listing(), pk=match)
        revision = found.current
        record = revision and checks.readable(revision)
        details = {
            "players": record.roster.players if record else [],
            "result": RecordWords(revision).aired() if revision and record else [],
            "rules_note": found.rules_note,
            "as_played": as_played(found, ()),
            "current": revision,
        }
        return Response(MatchDetailSerializer(summary(LISTED.get(pk=match)) | details).data)


class RecordFile(Endpoint):
    @operation("download_record", {(200, "text/plain"): str}, query=RevisionQuery)
    def get(self, request: Request, match: str) -> HttpResponse:
        """The record as a `.match` file."""
        revision = find_revision(match, self.query.get("revision"))
        return HttpResponse(revision.text, "text/plain; charset=utf-8")


class Revisions(Endpoint):
    @operation("list_revisions", lists=RevisionSerializer)
    def get(self, request: Request, match: str) -> Response:
        """The history of a match's record, oldest first."""
        revisions = get_object_or_404(Match, pk=match).revisions.order_by("number")
        rows = revisions.defer("text").select_related("author").prefetch_related("reports")
        return self.page(rows, RevisionSerializer)


class OneRevision(Endpoint):
    @operation("get_revision", RevisionDetailSerializer)
    def get(self, request: Request, match: str, revision: int) -> Response:
        """One revision, with its text, its JSON form and its changes."""
        return Response(RevisionDetailSerializer(find_revision(match, revision)).data)


class Revert(Endpoint):
    @operation(
        "revert_to_revision",
        RevisionDetailSerializer,
        body=RevertSerializer,
        example={"base": 2, "reason": "The source does not say this."},
        access="moderator",
    )
    def post(self, request: Request, match: str, revision: int) -> Response:
        """Make this revision's text the record again, as a new revision."""
        old = find_revision(match, revision)
        base = old.match.revisions.filter(number=self.body["base"]).first()
        if base is None:
            raise Http404
        new = revert(user=request.user, revision=old, base=base, reason=self.body["reason"])
        return Response(RevisionDetailSerializer(new).data)
