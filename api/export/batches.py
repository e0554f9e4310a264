from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

# An episode comes with its cast and ledger.
EPISODES = 12


def in_batches(rows: QuerySet[Any, Any], size: int) -> Iterator[Any]:
    """`iterator()` would hold every row at once, since a pooler allows no server-side cursor."""
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), size):
        yield from rows.filter(pk__in=keys[start : start + size])
