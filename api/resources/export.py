from django.http import Http404, StreamingHttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.endpoint import Endpoint, operation
from api.errors import ErrorSerializer
from api.export.formats import as_csv, as_ndjson
from api.export.play import Scope
from api.export.tables import TABLES, Table
from api.shapes import Shape
from genius_archive.base.limits import Limit, client_address, spend

EXPORTING = Limit("exports by address", count=120, seconds=3600)
FORMATS = {"csv": ("text/csv", as_csv), "ndjson": ("application/x-ndjson", as_ndjson)}


class TableSerializer(Shape):
    name = serializers.CharField()
    about = serializers.CharField()
    columns = serializers.DictField(child=serializers.CharField(), help_text="With their meanings.")
    files = serializers.SerializerMethodField()

    def get_files(self, table: Table) -> list[str]:
        return [f"/api/v1/export/{table.name}.{ending}" for ending in FORMATS]


class ExportQuery(Shape):
    match = serializers.SlugField(required=False, help_text="Only what concerns this match.")
    filled = serializers.BooleanField(
        required=False, help_text="Add filled moves, and the facts that rest on them."
    )


class Tables(Endpoint):
    @operation("list_tables", lists=TableSerializer)
    def get(self, request: Request) -> Response:
        """The tables of the bulk export, with their data dictionary."""
        return self.page(list(TABLES.values()), TableSerializer)


class Download(Endpoint):
    @operation(
        "download_table",
        {(200, media): str for media, _write in FORMATS.values()} | {429: ErrorSerializer},
        query=ExportQuery,
    )
    def get(self, request: Request, table: str, ending: str) -> StreamingHttpResponse:
        """One whole table, streamed as `csv` or `ndjson`."""
        if table not in TABLES or ending not in FORMATS:
            raise Http404
        spend(EXPORTING, who=client_address(request))
        media, write = FORMATS[ending]
        return StreamingHttpResponse(
            write(list(TABLES[table].columns), TABLES[table].rows(Scope(**self.query))),
            content_type=f"{media}; charset=utf-8",
            headers={"Content-Disposition": f'attachment; filename="{table}.{ending}"'},
        )
