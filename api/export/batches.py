from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Model, QuerySet

# An episode comes with its cast and ledger.
EPISODES = 12


def in_batches(rows: QuerySet[Any, Any], size: int) -> Iterator[Any]:
    """`iterator()` would hold every row at once, since a pooler allows no server-side cursor.

    A row's related rows are let go when the next batch is read.
    """
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), size):
        batch = rows.filter(pk__in=keys[start : start + size])
        yield from batch
        _unlink(row for row in batch if isinstance(row, Model))


def _unlink(rows: Iterable[Model]) -> None:
    """Related rows point back at each other, and so would pile up until a full collection."""
    for row in rows:
        row._state.fields_cache.clear()
        for related in vars(row).pop("_prefetched_objects_cache", {}).values():
            _unlink(related)
