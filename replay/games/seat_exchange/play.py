"""Who would move to lengthen a row, and a strategy."""

from functools import lru_cache
from itertools import pairwise
from random import Random

from replay.core import DEALER, Guide, Move, Seat, Seating
from replay.games.seat_exchange.rules import LABELS, STRAIGHT, SeatExchange, X, stretches
from replay.games.seat_exchange.view import table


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


def standing(state: SeatExchange, player: str) -> float:
    """How many of the four seats around the player hold the right number."""
    if not state.ring:
        return 0
    ring, seat, size = state.ring, state.seats.index(player), len(state.seats)
    if ring[seat] == X:
        return -1
    return max(
        sum((ring[(seat + d) % size] - ring[seat] - d * step) % size == 0 for d in range(-2, 3))
        for step in (1, -1)
    )


def urge(state: SeatExchange, actor: str) -> float:
    if actor == DEALER:
        return 3.0 if len(project(state.ring)[0]) == STRAIGHT else 0.8
    return keenness(state.ring)[state.seats.index(actor)]


def hint(state: SeatExchange, actor: str, rng: Random) -> Move:
    if not state.ring:
        return Move(actor, "deal", (state.undealt()[0], rng.choice(state.unused())))
    if actor == DEALER:
        return Move(actor, "end")
    row, wanted = project(state.ring)
    seat = state.seats.index(actor)
    useful = [sum(pair) - seat for pair in wanted if seat in pair]
    for seats in (useful, [other for other in range(len(state.seats)) if other not in row]):
        partners = [state.seats[s] for s in seats if state.seats[s] not in (actor, *state.swaps)]
        if partners:
            return Move(actor, "swap", (rng.choice(partners),))
    return state.random_move(actor, rng)


def agrees(seat: Seat, move: Move, rng: Random) -> bool:
    """Anyone will move but those who sit where `line_up` wants them. A view has one number."""
    row = seat.view["seats"][:STRAIGHT]
    return all(one["start"] != LABELS[number] for number, one in enumerate(row, start=1))


GUIDE: Guide[SeatExchange] = Guide(
    urge=urge,
    hint=hint,
    standing=standing,
    history=("announced", "risen", "round"),
    seating=Seating(agrees=agrees),
)


def line_up(seat: Seat, rng: Random) -> Move | None:
    """Starting numbers 1 to 5 take seats 1 to 5, and whoever would lengthen that row leaves."""
    start, seats, free, longest = seat.see(table)
    if 1 <= start <= STRAIGHT:
        wanted = [seats[start - 1]]
    elif longest > STRAIGHT and seat.player in (seats[STRAIGHT], seats[-1]):
        wanted = seats[STRAIGHT:]
    else:
        return None
    partners = [other for other in wanted if other != seat.player and other in free]
    return Move(seat.player, "swap", (rng.choice(partners),)) if partners else None
