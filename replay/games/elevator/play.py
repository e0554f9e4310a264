"""How people place marks and vote, and a strategy that weighs the marks against the race."""

from collections.abc import Callable
from math import comb
from random import Random

from replay.core import Guide, Move, Seat
from replay.games.elevator.rules import TOP, Elevator, scoring_rooms

# How many rooms of the race a contestant would give for one point.
POINT_IN_ROOMS = 12


def hint(state: Elevator, actor: str, rng: Random) -> Move:
    """Marks lean to the upper floors. Most push their own piece and hold the other back."""
    if state.is_placing():
        moves = (state.random_move(actor, rng), state.random_move(actor, rng))
        return max(moves, key=lambda move: move.args)
    is_own = (actor in state.players) == (state.team_to_move() == "genius")
    return Move(actor, "vote", (int(rng.random() < (0.85 if is_own else 0.3)),))


def sensible_moves(state: Elevator, actor: str) -> list[Move]:
    """Marks go where an elevator ends, and then from the top floor down."""
    ends = state.links.values()
    return sorted(state.legal_moves(actor), key=lambda m: (m.args[0] not in ends, -m.args[0]))


GUIDE = Guide(hint=hint, sensible_moves=sensible_moves, history=("turns",))


def steer(seat: Seat, rng: Random, *, for_marks: bool = True) -> Move:
    view, player = seat.view, seat.player
    links: dict[int, int] = dict(view["links"])
    if view["placing"]:
        # A piece stops more often where an elevator ends.
        moves = [seat.random_move(rng) for _ in range(8)]
        return max(moves, key=lambda move: move.args[0] in links.values())
    start: int = view["rooms"][view["next"]]
    side = 1 if player in view["voters"][view["next"]] else -1
    is_removed = seat.setup.ruling("used-mark") == "removed"
    edges: dict[int, float] = {}
    for mark in view["marks"] if for_marks and player in view["scores"] else ():
        if not (mark["scored"] and is_removed):
            share = 1 if mark["player"] == player else -0.5
            edges[mark["room"]] = edges.get(mark["room"], 0) + share * mark["points"]

    def worth(steps: int) -> float:
        edge = sum(edges.get(room, 0) for room in scoring_rooms(seat.setup, links, start, steps))
        return side * min(TOP, links.get(start + steps, start + steps)) + POINT_IN_ROOMS * edge

    return Move(player, "vote", (better_vote(len(seat.setup.roster.people), worth, rng),))


def better_vote(voters: int, worth: Callable[[int], float], rng: Random) -> int:
    """0 or 1, by the worth of each number of steps if the others' votes were coin tosses."""
    worths = [worth(steps) for steps in range(voters + 1)]
    gain = sum(comb(voters - 1, n) * (worths[n + 1] - worths[n]) for n in range(voters))
    # Some noise keeps a voter from being read, and a piece from riding one loop for ever.
    return int(gain / 2 ** (voters - 1) + rng.gauss(0, 1) > 0)
