"""A vote or a sealed choice, which several people make in any order."""

from collections import Counter
from typing import Generic, NamedTuple, TypeVar

from replay.core import knows
from replay.kit.tuples import without

__all__ = ["Ballot"]

T = TypeVar("T")


class Ballot(NamedTuple, Generic[T]):
    waiting: tuple[str, ...] = ()
    # Sorted by person, so that the order of voting does not make another position.
    cast: tuple[tuple[str, T], ...] = ()

    def plus(self, person: str, choice: T) -> "Ballot[T]":
        return Ballot(without(self.waiting, person), tuple(sorted((*self.cast, (person, choice)))))

    def tally(self) -> Counter[T]:
        return Counter(choice for _, choice in self.cast)

    def seen_by(self, viewer: str | None) -> dict[str, T | None]:
        """Who has chosen. The viewer sees only their own choice."""
        return {person: choice if knows(viewer, person) else None for person, choice in self.cast}
