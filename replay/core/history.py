"""An immutable list that only grows, for what a game remembers of a match with no set length."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Generic, TypeVar

T = TypeVar("T")
PAGE = 128


# Not `frozen`, which would make each addition take twice as long.
@dataclass(slots=True)
class History(Generic[T]):
    """Positions share its full pages, where a list or a tuple would be copied for every move."""

    full: tuple[tuple[T, ...], ...] = ()
    last_page: tuple[T, ...] = ()

    def plus(self, item: T) -> "History[T]":
        if len(self.last_page) == PAGE:
            return History((*self.full, self.last_page), (item,))
        return History(self.full, (*self.last_page, item))

    def with_last(self, item: T) -> "History[T]":
        return History(self.full, (*self.last_page[:-1], item))

    def latest(self, count: int) -> list[T]:
        items = self.last_page
        if count > len(items):
            items = sum(self.full[-1 - count // PAGE :], ()) + items
        return list(items[-count:]) if count > 0 else []

    def __len__(self) -> int:
        return PAGE * len(self.full) + len(self.last_page)

    def __getitem__(self, index: int) -> T:
        if index == -1:
            return self.last_page[-1]
        page, place = divmod(range(len(self))[index], PAGE)
        return (self.full[page] if page < len(self.full) else self.last_page)[place]

    def __iter__(self) -> Iterator[T]:
        return chain(*self.full, self.last_page)

    def __hash__(self) -> int:
        # Search hashes every position that it meets, so this must not read the whole match.
        return hash((len(self.full), self.last_page))
