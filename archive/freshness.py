"""Stamps that change whenever some rows do, for keying what a process keeps of them.

They are read from PostgreSQL's own row versions, so no writer has to remember to clear a cache,
and every web machine sees a change at once. Read the stamp first, so that what is kept under it
is never older than it.
"""

from functools import cache
from typing import Any

from django.apps import apps
from django.db import connection

from archive.models import Completion, Progress

__all__ = ["UNWATCHED", "content_stamp", "stamp_of"]

# These are many and change often, and nothing that is kept shows them.
UNWATCHED = (Completion, Progress)


def stamp_of(*rows: str, **parameters: Any) -> str:
    """Each of `rows` is SQL: a table, with a WHERE clause or without.

    Building a query in the ORM costs several times what running this one does.
    """
    # `xmin` alone would miss a row that is written twice in one transaction.
    versions = " UNION ALL ".join(f"SELECT tableoid, xmin, ctid FROM {some}" for some in rows)
    digest = "count(*), sum(hashtextextended(concat(tableoid, xmin, ctid), 0))"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {digest} FROM ({versions}) r", parameters)
        return "/".join(map(str, cursor.fetchone()))


def content_stamp() -> str:
    """Of the archive's whole content."""
    return stamp_of(*_content_tables())


@cache
def _content_tables() -> list[str]:
    models = apps.get_app_config("archive").get_models(include_auto_created=True)
    return [connection.ops.quote_name(m._meta.db_table) for m in models if m not in UNWATCHED]
