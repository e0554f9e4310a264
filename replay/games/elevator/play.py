"""How people place marks and vote, and a strategy that weighs the marks against the race."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from random import Random

from replay.core import Guide, Move, Seat, Setup
from replay.games.elevator import view
from replay.games.elevator.rules import TOP, Elevator, read_links, scoring_rooms

# How many rooms of the race a contestant would give for one point.
POINT_IN_ROOMS = 12
ROOMS_TRIED = 8


def hint(state: Elevator, actor: str, rng: Random) -> Move:
    """Marks lean to the upper floors. Most push their own piece and hold the other back."""
    if state.is_placing():
        moves = (state.random_move(actor, rng), state.random_move(actor, rng))
        return max(moves, key=lambda move: move.args)
    _, is_own, _ = view.race(state, actor)
    return Move(actor, "vote", (int(rng.random() < (0.85 if is_own else 0.3)),))


def sensible_moves(state: Elevator, actor: str) -> list[Move]:
    """Marks go where an elevator ends, and then from the top floor down."""
    ends = state.links.values()
    return sorted(state.legal_moves(actor), key=lambda m: (m.args[0] not in ends, -m.args[0]))


GUIDE = Guide(hint=hint, sensible_moves=sensible_moves, history=("turns",))


def steer(seat: Seat, rng: Random, *, for_marks: bool = True) -> Move:
    player = seat.player
    if placing := seat.see(view.placing):
        rooms, points, ends = placing
        # A piece stops more often where an elevator ends.
        room = max(rng.choices(rooms, k=ROOMS_TRIED), key=ends.__contains__)
        return Move(player, "mark", (room, rng.choice(points)))
    start, is_own, marks = seat.see(view.race)
    progress, chances = _effect_of_a_step(seat.setup, start)
    gain = progress if is_own else -progress
    for owner, room, worth in marks if for_marks and player in seat.setup.roster.players else ():
        if room in chances:
            gain += POINT_IN_ROOMS * chances[room] * worth * (1 if owner == player else -0.5)
    return Move(player, "vote", (noisy_vote(gain, rng),))


@lru_cache(maxsize=8 * TOP)
def _effect_of_a_step(setup: Setup, start: int) -> tuple[float, dict[int, float]]:
    """What a vote of 1 adds to the room that the piece reaches, and to each room's chance of
    scoring. It is the same for every voter, in every match of one set-up."""
    links, voters = read_links(setup.option("links"), 0), len(setup.roster.people)
    ends = [min(TOP, links.get(room, room)) for room in range(start, start + voters + 1)]
    scoring = [scoring_rooms(setup, links, start, steps) for steps in range(voters + 1)]
    rooms = set().union(*scoring)
    return mean_gain(ends), {room: mean_gain([room in one for one in scoring]) for room in rooms}


def mean_gain(worths: Sequence[float]) -> float:
    """Of voting 1, by the worth of each number of steps, if the others' votes were coin tosses."""
    others = len(worths) - 2
    gains = (comb(others, n) * (worths[n + 1] - worths[n]) for n in range(others + 1))
    return sum(gains) / 2.0**others


def noisy_vote(gain: float, rng: Random) -> int:
    """Some noise keeps a voter from being read, and a piece from riding one loop for ever."""
    return int(gain + rng.gauss(0, 1) > 0)
