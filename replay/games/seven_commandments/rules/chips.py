"""A holding of chips. Bills can pay out without limit, so it is kept as a count of each colour."""

from collections.abc import Sequence
from dataclasses import dataclass

from replay.games.seven_commandments.rules.bills import COLOURS

ORDER = tuple(sorted(COLOURS))


@dataclass(frozen=True, slots=True)
class Chips:
    counts: tuple[int, ...] = (0,) * len(ORDER)

    def plus(self, colour: str) -> "Chips":
        counts = list(self.counts)
        counts[ORDER.index(colour)] += 1
        return Chips(tuple(counts))

    def without(self, lost: Sequence[str]) -> "Chips":
        """A lost chip that is not here is passed over."""
        return Chips(tuple([max(0, self.count(colour) - lost.count(colour)) for colour in ORDER]))

    def count(self, colour: str) -> int:
        return self.counts[ORDER.index(colour)]

    def colours(self) -> list[str]:
        return [colour for colour, count in zip(ORDER, self.counts, strict=True) if count]

    def listed(self) -> tuple[str, ...]:
        return sum([(ORDER[place],) * count for place, count in enumerate(self.counts)], ())

    def __len__(self) -> int:
        return sum(self.counts)
