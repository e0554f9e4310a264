"""The one maker of completions: each is searched for once, stored, and then read by everyone."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from django.db import transaction
from django.db.models import Model, Q, QuerySet

from archive.models import Completion, Report
from replay.analysis import questions
from replay.analysis.search import USUAL_COUNT, complete
from replay.analysis.search.completion import Completion as Played
from replay.record import Record

__all__ = ["Numbered", "StoredCompletions"]

Numbered = list[tuple[int, dict[str, Any]]]


class StoredCompletions(Sequence[Any]):
    """A record's completions as the engine numbers them. Reading one that is missing makes it.

    An item is None where the search finds nothing, which the engine passes over. Row 0 is the
    match as the check played it, so the engine's own number 0 is kept in row `USUAL_COUNT`.
    """

    def __init__(self, record: Record, model: type[Model], **owner: Any) -> None:
        """`owner` is the columns that tell this record's rows from the others of `model`."""
        self._record, self._model, self._owner = record, model, owner
        self._read: dict[int, Played | None] = {}

    @classmethod
    def of(cls, report: Report) -> Self:
        return cls(report.revision.record, Completion, report=report)

    def __len__(self) -> int:
        return USUAL_COUNT

    def __getitem__(self, index: Any) -> Any:
        place = range(USUAL_COUNT)[index]
        if isinstance(place, range):
            return [self[one] for one in place]
        if place not in self._read:
            number = place or USUAL_COUNT
            data = self._current().filter(number=number).values_list("data", flat=True).first()
            if data is None:
                self.store(found := self.search([number]))
                data = dict(found).get(number)
            self._read[place] = Played.from_json(self._record, data) if data else None
        return self._read[place]

    def at_hand(self, most: int) -> list[Played]:
        """Some that are stored already, by any method. It searches for nothing."""
        rows = self._rows().order_by("number").values_list("data", flat=True)[:most]
        return [Played.from_json(self._record, data) for data in rows]

    def search(self, numbers: Iterable[int]) -> Numbered:
        """Those of these rows that are not stored yet. It writes nothing."""
        stored = set(self._current().values_list("number", flat=True))
        missing = (number for number in numbers if number not in stored)
        found = ((n, complete(self._record, index=0 if n == USUAL_COUNT else n)) for n in missing)
        return [(number, completion.as_json()) for number, completion in found if completion]

    @transaction.atomic
    def store(self, found: Numbered) -> None:
        """Safe to repeat. A row that another method made gives way."""
        self._rows().filter(number__in=dict(found)).exclude(_is_current()).delete()
        columns = {**self._owner, "method_version": questions.METHOD_VERSION}
        rows = [self._model(number=number, data=data, **columns) for number, data in found]
        self._model._default_manager.bulk_create(rows, ignore_conflicts=True)

    def _rows(self) -> QuerySet[Any]:
        return self._model._default_manager.filter(**self._owner)

    def _current(self) -> QuerySet[Any]:
        return self._rows().filter(_is_current())


def _is_current() -> Q:
    """Another method would find other completions, and so give another answer under today's id."""
    return Q(number=0) | Q(method_version=questions.METHOD_VERSION)
