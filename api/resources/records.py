"""Checking anyone's record, and the records that fans keep. None of it is in the archive."""

from functools import partial
from typing import Any
from uuid import UUID

from django.urls import reverse
from django.utils.cache import patch_cache_control
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api import uploads
from api.endpoint import Endpoint, accepted, operation
from api.errors import ErrorSerializer
from api.long_tables import read_waiting
from api.resources import checks
from api.resources.jobs import ProgressSerializer
from api.resources.steps import StepSerializer, ViewpointQuery, step_page
from api.shapes import Body, Shape, page_address, text, words
from archive.contributions import own_records
from archive.contributions.models import OwnRecord
from archive.viewer.loading import pasted_timeline
from genius_archive.base.limits import client_address
from replay.record import json_schema

EXAMPLE = """\
game: sun-moon-star
players: ann, bo
options: rounds=1
ann bet sun=1
bo bet moon=2
dealer reveal sun
check winners=ann
"""


class LineupSerializer(Shape):
    key = serializers.UUIDField(
        source="table.key", allow_null=True, help_text="Under `tables/`. Null for a kept copy."
    )
    finished = serializers.BooleanField(
        source="lineup.finished", help_text="False if the table was closed before the match ended."
    )
    names = serializers.DictField(child=serializers.CharField(), help_text="As pages show them.")
    computers = words("The seats that the computer played.", source="lineup.computers")
    stood_in = words("Those for which it made only some moves.", source="lineup.stood_in")
    handed_over = words("Those that the host gave to a new player.", source="lineup.handed_over")
    level = serializers.CharField(source="lineup.level", help_text="The computer's.")


class OwnRecordSerializer(checks.Verdict):
    key = serializers.UUIDField()
    game = serializers.CharField()
    title = serializers.CharField()
    shared = serializers.BooleanField(
        help_text="Whether its owner lets anyone with the key read it."
    )
    expires = serializers.DateTimeField(allow_null=True, help_text="Null once it is kept.")
    created = serializers.DateTimeField()
    page = page_address()


class FileProblemSerializer(checks.ProblemSerializer):
    row = serializers.IntegerField(allow_null=True, help_text="Its row, if the file was a table.")
    typed = serializers.CharField(help_text="That line or row, as it was typed.")


class OwnRecordDetailSerializer(OwnRecordSerializer, checks.Findings):
    version = serializers.CharField(help_text="Changes whenever the text does.")
    encoding = serializers.CharField(
        source="original.encoding", allow_null=True, help_text="The file's, unless it was UTF-8."
    )
    sheet = serializers.CharField(
        source="original.sheet", allow_null=True, help_text="The one that was read, of several."
    )
    run_on_rows = serializers.ListField(
        child=serializers.IntegerField(),
        source="original.run_on_rows",
        help_text="Up to ten rows in which a note, such as `~`, was read as part of the line.",
    )
    skipped_lines = serializers.ListField(
        child=serializers.IntegerField(), source="skipped", help_text="Read as titles or headings."
    )
    job = ProgressSerializer(allow_null=True, help_text="Null if it was settled at once.")
    table = serializers.SerializerMethodField(help_text="Null unless it was played at a table.")

    @extend_schema_field(LineupSerializer(allow_null=True))
    def get_table(self, row: OwnRecord) -> Any:
        return LineupSerializer(row).data if row.from_table else None

    @extend_schema_field(FileProblemSerializer(allow_null=True))
    def get_problem(self, row: Any) -> Any:
        if not (problem := super().get_problem(row)):
            return None
        line = problem["line"]
        return problem | {"row": row.original.row(line), "typed": row.original.typed(line)}


CHECKED = {200: OwnRecordDetailSerializer, 202: OwnRecordDetailSerializer, 503: ErrorSerializer}


class CorrectionSerializer(uploads.RecordSerializer):
    version = serializers.CharField(
        required=False,
        help_text="The version that you began from. If the text has changed since, it is left "
        "alone and the answer is 409 `record-changed`.",
    )


class KeepSerializer(Body):
    title = text(default="")
    shared = serializers.BooleanField(default=False)


class Private(Endpoint):
    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        patch_cache_control(response, private=True, no_cache=True)
        return super().finalize_response(request, response, *args, **kwargs)


def find_record(request: Request, key: UUID) -> OwnRecord:
    row = own_records.find(user=request.user, key=key)
    return own_records.ensure_checked(row, address=client_address(request))


def _checked(row: OwnRecord) -> Response:
    data = OwnRecordDetailSerializer(row).data
    if row.report:
        return Response(data)
    return accepted(data, poll=reverse("api:record", args=[row.key]))


class Verify(Private):
    parser_classes = uploads.PARSERS

    @operation(
        "verify_record",
        CHECKED,
        body=uploads.RecordSerializer,
        media={
            "application/json": uploads.RecordSerializer,
            "multipart/form-data": {
                "type": "object",
                "properties": {"file": uploads.FILE},
                "required": ["file"],
            },
            "application/octet-stream": uploads.FILE,
        },
        example={"text": EXAMPLE},
    )
    def post(self, request: Request) -> Response:
        """Check a record in any spelling: the body itself, a `file` in a form, or in JSON.

        A record that needs a long search gets 202. It is kept for a day under its `key`: with a
        token for that account alone, and without one for whoever holds the key. What cannot be
        read gets 400 with every line at fault, and nothing is stored.
        """
        address, read = client_address(request), partial(read_waiting, request)
        row = own_records.check(user=request.user, address=address, read=read, **self.body)
        return _checked(row)


class RecordSchema(Endpoint):
    @operation("get_record_schema", {200: dict})
    def get(self, request: Request) -> Response:
        """The JSON Schema of a record's JSON form."""
        return Response(json_schema())


class Records(Private):
    @operation("list_records", lists=OwnRecordSerializer, access="account")
    def get(self, request: Request) -> Response:
        """The records that you keep, oldest first."""
        kept = own_records.kept_by(request.user).defer("text").order_by("created", "pk")
        return self.page(kept, OwnRecordSerializer)


class OneRecord(Private):
    @operation("get_record", OwnRecordDetailSerializer)
    def get(self, request: Request, key: UUID) -> Response:
        """A record that is yours, shared or a table's. Its `verdict` is null until it is known."""
        return Response(OwnRecordDetailSerializer(find_record(request, key)).data)

    @operation(
        "keep_record",
        OwnRecordDetailSerializer,
        body=KeepSerializer,
        example={"title": "Game night", "shared": False},
        access="account",
    )
    def put(self, request: Request, key: UUID) -> Response:
        """Keep a checked record, rename it, or open or close its link."""
        kept = own_records.keep(user=request.user, key=key, **self.body)
        return Response(OwnRecordDetailSerializer(kept).data)

    @operation("delete_record", {204: None})
    def delete(self, request: Request, key: UUID) -> Response:
        """Delete a record of yours."""
        own_records.delete(user=request.user, key=key)
        return Response(status=204)


class RecordCopy(Private):
    @operation("copy_record", OwnRecordDetailSerializer, access="account")
    def post(self, request: Request, key: UUID) -> Response:
        """Keep a private copy of a table's record, which outlasts the table."""
        copy = own_records.keep_copy(user=request.user, key=key)
        return Response(OwnRecordDetailSerializer(copy).data)


class RecordText(Private):
    parser_classes = uploads.PARSERS

    @operation(
        "correct_record",
        CHECKED,
        body=CorrectionSerializer,
        media=dict.fromkeys(("application/json", "multipart/form-data"), CorrectionSerializer),
        example={"text": EXAMPLE},
    )
    def put(self, request: Request, key: UUID) -> Response:
        """Replace the text of a record of yours, and check it again. Its `key` stays the same."""
        address, read = client_address(request), partial(read_waiting, request)
        return _checked(
            own_records.correct(user=request.user, address=address, key=key, read=read, **self.body)
        )


class RecordSteps(Private):
    @operation(
        "list_record_steps", {202: ProgressSerializer}, lists=StepSerializer, query=ViewpointQuery
    )
    def get(self, request: Request, key: UUID) -> Response:
        """The replay of a checked record. 202 until its check is done."""
        row = find_record(request, key)
        if row.report is None and row.job:
            return accepted(ProgressSerializer(row.job).data, poll=request.get_full_path())
        played = row.findings["completion"] if row.findings and row.report else None
        if not played:
            return step_page(self, None)
        return step_page(self, pasted_timeline(row.text, played, row.from_table), row.names)
