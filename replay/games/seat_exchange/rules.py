"""Rounds of swaps, each ending in an announcement, until there is a straight."""

from collections.abc import Iterator
from itertools import pairwise

from replay.core import DEALER, History, Refusal, Setup
from replay.kit import Choice, Rules, without

STRAIGHT, MOST_PLAYERS = 5, 16
# Inside the engine X is 0, so that the numbers rise modulo the size of the ring.
X = 0
LABELS = ("x", *map(str, range(1, MOST_PLAYERS)))


def stretches(links: list[int], size: int) -> Iterator[tuple[int, ...]]:
    """The unbroken rows of seats, given each seat that the next one follows on from."""
    if len(links) == size:
        yield tuple(links)
    for first in links:
        if (first - 1) % size not in links:
            row = [first]
            while row[-1] in links:
                row.append((row[-1] + 1) % size)
            yield tuple(row)


def runs(ring: tuple[int, ...], steps: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """The seats of every run of two or more consecutive numbers."""
    top = len(ring) - 1
    gaps = [None if X in (a, b) else (b - a) % top for a, b in pairwise(ring + ring[:1])]
    found: list[tuple[int, ...]] = []
    for step in steps:
        if (gap := step % top) in gaps:
            found += stretches([seat for seat, own in enumerate(gaps) if own == gap], len(ring))
    return tuple(found)


class SeatExchange(Rules):
    """`ring` holds the numbers seat by seat, and `free` those who may still swap this round."""

    __slots__ = ("announced", "free", "ring", "risen", "seats", "starts", "straights", "swaps")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.seats = list(self.players)
        self.starts: dict[str, int] = {}
        self.risen = 0
        self.ring: tuple[int, ...] = ()
        self.free: tuple[str, ...] = ()
        # Who has changed seats with whom in this round, both ways round.
        self.swaps: dict[str, str] = {}
        self.announced: History[int] = History()
        self.straights: tuple[tuple[str, ...], ...] = ()

    def movers(self) -> tuple[str, ...]:
        return (*self.free, DEALER) if len(self.free) > 1 else (DEALER,)

    def choices(self, actor: str) -> Iterator[Choice]:
        if not self.ring:
            yield Choice("deal", self.undealt(), self.unused())
        elif actor == DEALER:
            yield Choice("end")
        else:
            yield Choice("swap", without(self.free, actor))

    def undealt(self) -> list[str]:
        return [player for player in self.players if player not in self.starts]

    def unused(self) -> list[str]:
        used = set(self.starts.values())
        return [LABELS[n] for n in range(len(self.players)) if n not in used]

    def deal(self, dealer: str, player: str, number: str) -> None:
        if player in self.starts:
            raise Refusal("already-dealt", "numbers", player=player)
        start = LABELS.index(number)
        if start >= len(self.players) or start in self.starts.values():
            raise Refusal("number-taken", "numbers", number=number)
        self.starts[player] = start
        self.tell("dealt", "numbers", player=player)
        self.confide((player,), "number", "numbers", number=number)
        if len(self.starts) == len(self.players):
            self.ring = tuple([self.starts[sitter] for sitter in self.seats])
            self.free = self.players
            self._announce()

    def swap(self, player: str, partner: str) -> None:
        if partner == player:
            raise Refusal("own-seat", "swap", player=player)
        if partner not in self.free:
            raise Refusal("already-swapped", "swap", player=partner)
        one, other = self.seats.index(player), self.seats.index(partner)
        self.seats[one], self.seats[other] = partner, player
        ring = list(self.ring)
        ring[one], ring[other] = ring[other], ring[one]
        self.ring = tuple(ring)
        self.swaps[player], self.swaps[partner] = partner, player
        self.free = without(without(self.free, player), partner)
        self.tell("swapped", "swap", player=player, partner=partner)

    def end(self, dealer: str) -> None:
        if not self.ring:
            raise Refusal("not-started", "announcement")
        self.round += 1
        self._announce()
        if not self.over:
            self.risen += 1
            self.ring = tuple([(number + 1) % len(self.ring) for number in self.ring])
            self.swaps, self.free = {}, self.players
            self.tell("rose", "rising", round=self.round + 1)

    def _announce(self) -> None:
        found = self._runs()
        longest = max(map(len, found), default=1)
        self.announced = self.announced.plus(longest)
        self.tell("announced", "announcement", length=longest)
        # Clause "exactly-five".
        straights = [self._sitters(run) for run in found if len(run) == STRAIGHT]
        if not straights:
            return
        if self._has_long_falling_run():
            self.confide((), "falling", "direction")
        if longest > STRAIGHT:
            self.confide((), "beside-longer", "longer-run")
            if self.setup.ruling("longer-run") == "blocks":
                return
        if len(straights) > 1:
            if self.setup.ruling("two-straights") == "neither":
                self.confide((), "two-straights", "two-straights")
                return
            self.tell("two-straights", "two-straights")
        self.straights = tuple(straights)
        for straight in straights:
            self.tell("straight", "straight", players=straight)
        candidate = self.seats[self.ring.index(X)]
        self.finish(self._centres(), (candidate,), "result")

    def _has_long_falling_run(self) -> bool:
        is_counted = self.setup.ruling("direction") == "either"
        return is_counted and any(len(run) >= STRAIGHT for run in runs(self.ring, (-1,)))

    def _centres(self) -> list[str]:
        return [straight[STRAIGHT // 2] for straight in self.straights]

    def _runs(self) -> tuple[tuple[int, ...], ...]:
        return runs(self.ring, (1, -1) if self.setup.ruling("direction") == "either" else (1,))

    def _sitters(self, run: tuple[int, ...]) -> tuple[str, ...]:
        return tuple([self.seats[seat] for seat in run])

    def rows(self) -> list[tuple[str, ...]]:
        """Who sits in each run."""
        return [self._sitters(run) for run in self._runs()]

    def longest(self) -> int:
        return max(map(len, self._runs()), default=1)

    def score(self, player: str) -> int:
        return max((len(run) for run in self.rows() if player in run), default=1)

    def number(self, player: str, risen: int | None = None) -> str | None:
        if player not in self.starts:
            return None
        risen = self.risen if risen is None else risen
        return LABELS[(self.starts[player] + risen) % len(self.players)]

    def neighbours(self, player: str) -> tuple[str, str]:
        seat = self.seats.index(player)
        return self.seats[seat - 1], self.seats[(seat + 1) % len(self.seats)]

    def heard(self, round_number: int) -> int | None:
        return self.announced[round_number] if round_number < len(self.announced) else None

    def in_straight(self) -> list[str]:
        return [player for straight in self.straights for player in straight]

    def tokens(self, player: str) -> int:
        return int(player in self.in_straight() and player not in self.losers)

    def garnets(self, player: str) -> int:
        won = player in self.winners and player in self._centres()
        return won * (10 if self.setup.ruling("prize") == "ten" else 5)
