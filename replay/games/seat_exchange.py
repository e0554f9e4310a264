"""Seat Exchange (자리 바꾸기): swap seats until exactly five secret numbers sit in order."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import Any

from replay.core import (
    DEALER,
    INTEGERS,
    PLAYER,
    Cast,
    Fact,
    Game,
    History,
    Move,
    Number,
    Param,
    Refusal,
    RulingPoint,
    Seat,
    SetOf,
    Setup,
    State,
    Trend,
    Verb,
    Word,
    knows,
)

STRAIGHT, MOST_PLAYERS, ANNOUNCEMENTS_SHOWN = 5, 16, 100
# Inside the engine X is 0, so that the numbers rise modulo the size of the ring.
X = 0
LABELS = ("x", *map(str, range(1, MOST_PLAYERS)))
NUMBER = Word({label: label.upper() for label in LABELS})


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


@lru_cache(maxsize=4096)
def runs(ring: tuple[int, ...], steps: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """The seats of every run of two or more consecutive numbers."""
    top, pairs = len(ring) - 1, list(enumerate(pairwise(ring + ring[:1])))
    found: list[tuple[int, ...]] = []
    for step in steps:
        links = [seat for seat, (a, b) in pairs if (b - a - step) % top == 0 and X not in (a, b)]
        found += stretches(links, len(ring))
    return tuple(found)


@lru_cache(maxsize=4096)
def project(ring: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[tuple[int, int], ...]]:
    """The longest stretch that stays in order as the numbers rise, X and all, and the pairs of
    seats whose swap would lengthen it."""
    size = len(ring)
    gaps = [(b - a) % size for a, b in pairwise(ring + ring[:1])]
    row: tuple[int, ...] = (0,)
    step = 1
    for way in (1, -1):
        if (gap := way % size) in gaps:
            for other in stretches([seat for seat in range(size) if gaps[seat] == gap], size):
                if len(other) > len(row):
                    row, step = other, way
    if len(row) == size:
        return row, ()
    first, last = row[0], row[-1]
    return row, (
        ((last + 1) % size, ring.index((ring[last] + step) % size)),
        ((first - 1) % size, ring.index((ring[first] - step) % size)),
    )


@lru_cache(maxsize=4096)
def keenness(ring: tuple[int, ...]) -> tuple[float, ...]:
    """By seat: those who can lengthen a row are keen to move, and those who sit in it are not."""
    row, wanted = project(ring)
    weights = [0.25] * len(ring)
    for one, other in wanted:
        weights[one] = weights[other] = 1.0
    for seat in row if len(row) >= STRAIGHT - 1 else ():
        weights[seat] = 0.02
    return tuple(weights)


class SeatExchange(State):
    """`ring` holds the numbers seat by seat, and `free` those who may still swap this round."""

    __slots__ = ("announced", "free", "ring", "risen", "seats", "starts", "straights", "swaps")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.seats = list(self.players)
        self.starts: dict[str, int] = {}
        self.risen = 0
        self.ring: tuple[int, ...] = ()
        self.free: list[str] = []
        # Who has changed seats with whom in this round, both ways round.
        self.swaps: dict[str, str] = {}
        self.announced: History[int] = History()
        self.straights: tuple[tuple[str, ...], ...] = ()

    def movers(self) -> tuple[str, ...]:
        return (*self.free, DEALER) if len(self.free) > 1 else (DEALER,)

    def _unused(self) -> list[str]:
        return [LABELS[n] for n in range(len(self.players)) if n not in self.starts.values()]

    def legal_moves(self, actor: str) -> Iterator[Move]:
        if not self.ring:
            waiting = [player for player in self.players if player not in self.starts]
            yield from (Move(actor, "deal", (p, n)) for n in self._unused() for p in waiting)
        elif actor == DEALER:
            yield Move(actor, "end")
        else:
            yield from (Move(actor, "swap", (other,)) for other in self.free if other != actor)

    def random_move(self, actor: str, rng: Random) -> Move:
        if not self.ring:
            waiting = [player for player in self.players if player not in self.starts]
            return Move(actor, "deal", (rng.choice(waiting), rng.choice(self._unused())))
        if actor == DEALER:
            return Move(actor, "end")
        return Move(actor, "swap", (rng.choice([other for other in self.free if other != actor]),))

    def deal(self, dealer: str, player: str, number: str) -> None:
        if player in self.starts:
            raise Refusal("already-dealt", "numbers", player=player)
        if number not in self._unused():
            raise Refusal("number-taken", "numbers", number=number)
        self.starts[player] = LABELS.index(number)
        self.tell("dealt", "numbers", player=player)
        self.confide((player,), "number", "numbers", number=number)
        if len(self.starts) == len(self.players):
            self.ring = tuple([self.starts[sitter] for sitter in self.seats])
            self.free = list(self.players)
            self._announce()

    def swap(self, player: str, partner: str) -> None:
        if partner == player:
            raise Refusal("own-seat", "swap", player=player)
        if partner in self.swaps:
            raise Refusal("already-swapped", "swap", player=partner)
        one, other = self.seats.index(player), self.seats.index(partner)
        self.seats[one], self.seats[other] = partner, player
        ring = list(self.ring)
        ring[one], ring[other] = ring[other], ring[one]
        self.ring = tuple(ring)
        self.swaps[player], self.swaps[partner] = partner, player
        self.free.remove(player)
        self.free.remove(partner)
        self.tell("swapped", "swap", player=player, partner=partner)

    def end(self, dealer: str) -> None:
        if not self.ring:
            raise Refusal("not-started", "announcement")
        self.round += 1
        self._announce()
        if not self.over:
            self.risen += 1
            self.ring = tuple([(number + 1) % len(self.ring) for number in self.ring])
            self.swaps, self.free = {}, list(self.players)
            self.tell("rose", "rising", round=self.round + 1)

    def _announce(self) -> None:
        rows = self.rows()
        longest = max(map(len, rows), default=1)
        self.announced = self.announced.plus(longest)
        self.tell("announced", "announcement", length=longest)
        straights = [run for run in rows if len(run) == STRAIGHT]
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

    def rows(self) -> list[tuple[str, ...]]:
        """Who sits in each run."""
        if not self.ring:
            return []
        steps = (1, -1) if self.setup.ruling("direction") == "either" else (1,)
        return [tuple([self.seats[seat] for seat in run]) for run in runs(self.ring, steps)]

    def longest(self) -> int:
        return max(map(len, self.rows()), default=1)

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

    def standing(self, player: str) -> float:
        """How many of the four seats around the player hold the right number."""
        if not self.ring:
            return 0
        ring, seat, size = self.ring, self.seats.index(player), len(self.seats)
        if ring[seat] == X:
            return -1
        return max(
            sum((ring[(seat + d) % size] - ring[seat] - d * step) % size == 0 for d in range(-2, 3))
            for step in (1, -1)
        )

    def urge(self, actor: str) -> float:
        if actor == DEALER:
            return 3.0 if len(project(self.ring)[0]) == STRAIGHT else 0.8
        return keenness(self.ring)[self.seats.index(actor)]

    def hint(self, actor: str, rng: Random) -> Move:
        if not self.ring:
            player = next(player for player in self.players if player not in self.starts)
            return Move(actor, "deal", (player, rng.choice(self._unused())))
        if actor == DEALER:
            return Move(actor, "end")
        row, wanted = project(self.ring)
        seat = self.seats.index(actor)
        useful = [sum(pair) - seat for pair in wanted if seat in pair]
        for seats in (useful, [other for other in range(len(self.seats)) if other not in row]):
            partners = [self.seats[s] for s in seats if self.seats[s] not in (actor, *self.swaps)]
            if partners:
                return Move(actor, "swap", (rng.choice(partners),))
        return self.random_move(actor, rng)

    def view(self, viewer: str | None) -> dict[str, Any]:
        rows = self.rows() if viewer is None else self.straights
        return {
            "scores": {p: self.score(p) if viewer is None else None for p in self.players},
            "round": self.risen + 1,
            "announced": self.announced.latest(ANNOUNCEMENTS_SHOWN),
            "seats": [
                {
                    "player": player,
                    "dealt": player in self.starts,
                    "number": self.number(player) if knows(viewer, player) else None,
                    "start": self.number(player, 0) if knows(viewer, player) else None,
                    "swapped_with": self.swaps.get(player),
                }
                for player in self.seats
            ],
            "order": list(self.seats),
            "runs": [list(row) for row in rows],
        }


def line_up(seat: Seat, rng: Random) -> Move | None:
    """Starting numbers 1 to 5 take seats 1 to 5, and whoever would lengthen that row leaves."""
    seats = seat.view["seats"]
    place = next(index for index, one in enumerate(seats) if one["player"] == seat.player)
    start, size = LABELS.index(seats[place]["start"]), len(seats)
    if 1 <= start <= STRAIGHT:
        wanted = [start - 1]
    elif place in (STRAIGHT, size - 1) and seat.view["announced"][-1] > STRAIGHT:
        wanted = list(range(STRAIGHT, size))
    else:
        return None
    free = [seats[s]["player"] for s in wanted if s != place and not seats[s]["swapped_with"]]
    return Move(seat.player, "swap", (rng.choice(free),)) if free else None


EACH = (PLAYER,)

GAME = Game(
    slug="seat-exchange",
    version=2,
    state=SeatExchange,
    cast=Cast(players=(7, 12, MOST_PLAYERS)),
    verbs=(
        Verb(
            "deal",
            "배분",
            SeatExchange.deal,
            "numbers",
            (Param("player", PLAYER, "플레이어"), Param("number", NUMBER, "번호")),
            by_dealer=True,
        ),
        Verb(
            "swap",
            "자리바꾸기",
            SeatExchange.swap,
            "swap",
            (Param("partner", PLAYER, "상대", consents=True),),
        ),
        Verb("end", "종료", SeatExchange.end, "announcement", by_dealer=True),
    ),
    rulings=(
        RulingPoint("direction", ("either", "rising"), "direction"),
        RulingPoint("longer-run", ("ignored", "blocks"), "longer-run"),
        RulingPoint("two-straights", ("both", "neither"), "two-straights"),
        RulingPoint("prize", ("ten", "five"), "result"),
    ),
    facts=(
        Fact("number", NUMBER, SeatExchange.number, EACH),
        Fact("role", NUMBER, lambda state, p: state.number(p, 0), EACH, Trend.ONCE),
        Fact("seat", INTEGERS, lambda state, p: state.seats.index(p) + 1, EACH),
        Fact("neighbours", SetOf(PLAYER), SeatExchange.neighbours, EACH),
        Fact("longest", INTEGERS, SeatExchange.longest),
        Fact("announced", INTEGERS, SeatExchange.heard, (Number(0, 99),), Trend.ONCE),
        Fact("straight", SetOf(PLAYER), SeatExchange.in_straight, trend=Trend.ONCE),
        Fact("garnets", INTEGERS, SeatExchange.garnets, EACH, Trend.RISING),
        Fact("tokens", INTEGERS, SeatExchange.tokens, EACH, Trend.RISING),
    ),
    strategies={"line-up": line_up},
    free_order=True,
    move_cap=600,
)
