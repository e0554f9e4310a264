"""The shapes of a checked record, whether the archive's or a fan's."""

from contextlib import suppress
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.shapes import Shape
from archive.contributions.diffs import compare
from archive.contributions.models import Checked
from archive.language import language
from archive.models import Report, Revision
from replay.core import Unreadable
from replay.record import Record, write_json

VERDICTS = Report.Verdict.values


class MoveCountsSerializer(Shape):
    reported = serializers.IntegerField()
    deduced = serializers.IntegerField()
    filled = serializers.IntegerField(help_text="Added by the program in one completion.")

    def get_fields(self) -> dict[str, Any]:
        # Declared here, since a serializer has a `partial` of its own.
        about = "Reported or deduced, with an unknown part."
        return super().get_fields() | {"partial": serializers.IntegerField(help_text=about)}


class ProblemSerializer(Shape):
    line = serializers.IntegerField(allow_null=True)
    code = serializers.CharField()
    clause = serializers.CharField(allow_null=True)
    message = serializers.CharField()
    clashes_with = serializers.ListField(child=serializers.IntegerField())


class AssumptionSerializer(Shape):
    kind = serializers.ChoiceField(["clause", "option", "ruling"])
    name = serializers.CharField()
    text = serializers.CharField()


class ChangeSerializer(Shape):
    kind = serializers.ChoiceField(["added", "removed"])
    number = serializers.IntegerField(help_text="In the new text; if removed, in the old one.")
    text = serializers.CharField()


def changes(base: Revision | None, text: str) -> Any:
    """In the shape of `ChangeSerializer`, which is slow over 20,000 lines."""
    rows = compare(base.text if base else "", text).rows
    return [row._asdict() for row in rows if row.kind in ("added", "removed")]


def readable(row: Revision | Checked) -> Record | None:
    with suppress(Unreadable):
        return row.record
    return None


class Verdict(Shape):
    """For any row with a `text`, its `record` and a `report`."""

    verdict = serializers.ChoiceField(
        VERDICTS, source="report.verdict", allow_null=True, help_text="Null while being checked."
    )
    moves = MoveCountsSerializer(source="report", allow_null=True)


class Findings(Verdict):
    rules_version = serializers.IntegerField(source="report.rules_version", allow_null=True)
    origin = serializers.SerializerMethodField(help_text="`simulated`, `completed` or null.")
    facts = serializers.SerializerMethodField(
        help_text="The last position that the moves reach. Null if any part of the record is "
        "unknown or filled in, since one completion's facts are not what happened."
    )
    problem = serializers.SerializerMethodField()
    assumptions = serializers.SerializerMethodField(help_text="The assumed rules that it rests on.")
    text = serializers.CharField(help_text="The record in its text form.")
    record = serializers.SerializerMethodField(help_text="The same in its JSON form.")

    def get_origin(self, row: Revision | Checked) -> str | None:
        record = readable(row)
        return record.origin if record else None

    @extend_schema_field(serializers.DictField(allow_null=True))
    def get_facts(self, row: Revision | Checked) -> Any:
        record, report = readable(row), row.report
        if report is None or record is None or record.has_unknowns or record.has_filled:
            return None
        return dict(sorted(report.facts.items()))

    @extend_schema_field(ProblemSerializer(allow_null=True))
    def get_problem(self, row: Revision | Checked) -> Any:
        report = row.report
        return report and report.problem and report.problem | {"message": report.problem_message}

    @extend_schema_field(AssumptionSerializer(many=True))
    def get_assumptions(self, row: Revision | Checked) -> Any:
        assumed = row.report.assumptions if row.report else ()
        return [one | {"text": one["text"][language()]} for one in assumed]

    @extend_schema_field(serializers.DictField(allow_null=True))
    def get_record(self, row: Revision | Checked) -> Any:
        record = readable(row)
        return record and write_json(record)
