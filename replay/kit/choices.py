"""One description of what a mover may do, from which moves are both listed and drawn."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise, product
from math import comb, prod
from random import Random
from typing import Any, TypeAlias

from replay.core import DEALER, Move, Refusal

__all__ = ["Bit", "Choice", "Lot", "Many", "Splits", "Subsets", "in_turn"]

Args: TypeAlias = tuple[Any, ...]


class Many:
    """Values that are too many to hold: they are counted, listed lazily and drawn evenly."""

    size: int

    def __iter__(self) -> Iterator[Any]:
        raise NotImplementedError

    def draw(self, rng: Random) -> Any:
        raise NotImplementedError


class Choice:
    """The moves of one verb: each takes one value from each list, as its arguments in order.

    A person's lists hold no repeats. In the dealer's they are the odds, as in a bag.

    Where the arguments depend on each other, `rows` lists them together instead.
    `check` is the verb's own test, given the actor and the arguments; what it refuses is left out.
    With `in_order`, a simulated dealer serves the first list from the front, as people deal.
    """

    __slots__ = ("check", "in_order", "lists", "rows", "verb")

    def __init__(
        self,
        verb: str,
        *lists: Sequence[Any] | Many,
        rows: Sequence[Args] | Many | None = None,
        check: Callable[..., object] | None = None,
        in_order: bool = False,
    ) -> None:
        self.verb = verb
        self.rows = rows
        self.check = check
        self.in_order = in_order
        self.lists: tuple[Any, ...] = lists if rows is None else (rows,)

    def size(self) -> int:
        """Repeats and what `check` refuses are counted too."""
        size = 1
        for values in self.lists:
            size *= values.size if isinstance(values, Many) else len(values)
        return size

    def listed(self, actor: str) -> Iterator[Args]:
        lists = [dict.fromkeys(values) for values in self.lists] if actor == DEALER else self.lists
        if len(lists) == 1:
            found: Iterator[Args] = zip(lists[0]) if self.rows is None else iter(lists[0])
        elif lists and isinstance(lists[-1], Many):
            # `product` would read them all before giving the first move.
            found = ((*rest, last) for rest in product(*lists[:-1]) for last in lists[-1])
        else:
            found = product(*lists)
        return (args for args in found if self.allows(actor, args)) if self.check else found

    def moves(self, actor: str) -> Iterator[Move]:
        return (Move(actor, self.verb, args) for args in self.listed(actor))

    def draw(self, rng: Random) -> Args:
        args = []
        for values in self.lists:
            args.append(values.draw(rng) if isinstance(values, Many) else rng.choice(values))
        if self.in_order:
            args[0] = self.lists[0][0]
        return tuple(args if self.rows is None else args[0])

    def ways(self, args: Args) -> int:
        """In how many ways the dealer can draw these arguments."""
        parts = args if self.rows is None else (args,)
        return prod(values.count(part) for values, part in zip(self.lists, parts, strict=True))

    def allows(self, actor: str, args: Args) -> bool:
        try:
            if self.check:
                self.check(actor, *args)
        except Refusal:
            return False
        return True


def in_turn(choices: Iterable[Choice], actor: str) -> Iterator[Move]:
    """One move of each choice, round and round, so that the first few hold every verb."""
    waiting = [choice.moves(actor) for choice in choices]
    while waiting:
        moves = waiting.pop(0)
        if move := next(moves, None):
            yield move
            waiting.append(moves)


class Bit(Many):
    """0 and 1. A draw takes one random bit, on which stored completions rest."""

    size = 2

    def __iter__(self) -> Iterator[int]:
        return iter((0, 1))

    def draw(self, rng: Random) -> int:
        return rng.getrandbits(1)


class Lot(Many):
    """The dealer's draw between people whose chances differ, by their weights."""

    def __init__(self, weights: dict[str, float]) -> None:
        self.weights, self.size = weights, len(weights)

    def __iter__(self) -> Iterator[str]:
        return iter(self.weights)

    def count(self, player: str) -> float:
        return self.weights[player]

    def draw(self, rng: Random) -> str:
        return rng.choices(list(self), list(self.weights.values()))[0]


class Splits(Many):
    """Every way to put from `least` to `most` chips into some piles, the smallest total first."""

    def __init__(self, least: int, most: int, piles: int) -> None:
        self.least, self.most, self.piles = least, most, piles
        self.size = self._under(most + 1) - self._under(least)

    def _under(self, total: int) -> int:
        """How many splits hold fewer chips than `total`."""
        return comb(total + self.piles - 1, self.piles)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        for total in range(self.least, self.most + 1):
            for dividers in combinations(range(total + self.piles - 1), self.piles - 1):
                yield self._piles(total, dividers)

    def draw(self, rng: Random) -> tuple[int, ...]:
        number = self._under(self.least) + rng.randrange(self.size)
        total = bisect_right(range(self.most + 1), number, self.least, key=self._under) - 1
        return self._piles(total, sorted(rng.sample(range(total + self.piles - 1), self.piles - 1)))

    def _piles(self, total: int, dividers: Sequence[int]) -> tuple[int, ...]:
        """The chips stand in a row, with dividers at these places among them."""
        return tuple([b - a - 1 for a, b in pairwise((-1, *dividers, total + self.piles - 1))])


class Subsets(Many):
    """Every sorted group of one of these sizes."""

    def __init__(self, items: Sequence[str], sizes: Sequence[int]) -> None:
        self.items = sorted(items)
        self.counts = {size: comb(len(items), size) for size in sizes}
        self.size = sum(self.counts.values())

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return (group for size in self.counts for group in combinations(self.items, size))

    def draw(self, rng: Random) -> tuple[str, ...]:
        (size,) = rng.choices(list(self.counts), list(self.counts.values()))
        return tuple(sorted(rng.sample(self.items, size)))
