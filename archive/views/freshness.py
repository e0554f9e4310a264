"""A stamp that changes whenever the archive's content does, for keying cached parts of pages.

It is read from PostgreSQL's own row versions, so no writer has to remember to clear a cache,
and every web machine sees a change at once.
"""

from functools import cache

from django.apps import apps
from django.db import connection

from archive.models import Completion, Progress

# These are many and change often, and no cached part shows them.
UNWATCHED = (Completion, Progress)


def content_stamp() -> str:
    with connection.cursor() as cursor:
        cursor.execute(_stamp_query())
        return "/".join(map(str, cursor.fetchone()))


@cache
def _stamp_query() -> str:
    models = apps.get_app_config("archive").get_models(include_auto_created=True)
    tables = (connection.ops.quote_name(m._meta.db_table) for m in models if m not in UNWATCHED)
    # `xmin` alone would miss a row that is written twice in one transaction.
    rows = " UNION ALL ".join(f"SELECT tableoid, xmin, ctid FROM {table}" for table in tables)
    return (
        f"SELECT count(*), sum(hashtextextended(concat(tableoid, xmin, ctid), 0)) FROM ({rows}) r"
    )
