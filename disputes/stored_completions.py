"""A revision's stored completions, as the engine takes them."""

from collections.abc import Sequence
from itertools import count, takewhile
from typing import Any, overload

from archive.models import Report
from replay.analysis.search import complete
from replay.analysis.search.completion import Completion


class StoredCompletions(Sequence[Completion]):
    """Up to the first missing number, since the engine knows a completion by its place.

    Each is fetched when it is wanted: a part of a question uses only a few.
    """

    def __init__(self, report: Report, *, own_first: bool = False) -> None:
        """Number 0 came from the check. `own_first` searches for the command line's instead."""
        self._report, self._record = report, report.revision.record
        numbers = set(report.completions.values_list("number", flat=True))
        self._length = len(list(takewhile(numbers.__contains__, count())))
        self._read: dict[int, Completion] = {}
        if own_first and (first := complete(self._record, index=0)):
            self._read[0] = first

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Completion: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Completion]: ...
    def __getitem__(self, index: Any) -> Any:
        number = range(self._length)[index]
        if isinstance(number, range):
            return [self[one] for one in number]
        if number not in self._read:
            data = self._report.completions.get(number=number).data
            self._read[number] = Completion.from_json(self._record, data)
        return self._read[number]
