"""A duel as a game tree: whose turn it is, what the dealer may draw, and how large it looks."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from replay.core import DEALER, Event, Move, State

__all__ = [
    "DEEPEST", "Size", "Solution", "Unsolvable", "all_moves", "draws", "listed_moves",
    "size_of", "starts_overtime", "turn",
]  # fmt: skip

# A line of play that is longer than this is taken never to end.
DEEPEST = 48
MOST_COUNTED = 2_000
PROBES = 12


class Unsolvable(Exception):
    """From here the match is not a finite game of two players who take turns."""


class Solution(NamedTuple):
    """Values are the mover's, or the first player's where nobody is to move."""

    method: str
    value: float
    # For each move that was valued: its value, and how often best play makes it.
    moves: dict[Move, tuple[float, float]]
    # False if the value hangs on overtime, which was counted as even and not solved.
    is_proved: bool = True
    # The rest are for duels with secrets. The value to an onlooker who knows only what is public:
    public_value: float | None = None
    # What best responses gain against the two strategies, together.
    exploitability: float | None = None
    # Whether earlier unseen moves leave the players in doubt.
    assumes_beliefs: bool = False
    meets_overtime: bool = False


def turn(state: State, first: str | None = None) -> str:
    """Who moves. Two players may move at once only if their choices are sealed, for then it
    changes nothing to let one of them, `first` if given, go before the other."""
    movers = state.movers()
    if len(movers) == 1:
        return movers[0]
    if set(movers) == set(state.players) and all(_is_sealed(state, one) for one in movers):
        return first or movers[0]
    raise Unsolvable


def _is_sealed(state: State, player: str) -> bool:
    """Whether the rival is told the same, and has the same moves, whatever the player chooses."""
    (rival,) = set(state.players) - {player}
    theirs, stories = all_moves(state, rival), set()
    for move in all_moves(state, player):
        child = state.clone()
        stories.add(repr([event for event in child.narrate(move) if event.seen_by(rival)]))
        if len(stories) > 1 or child.over or child.movers() != (rival,):
            return False
        if all_moves(child, rival) != theirs:
            return False
    return True


def listed_moves(state: State, actor: str) -> Iterator[Move]:
    """Raises Unsolvable if they are not all of the actor's moves, or a third person chooses."""
    verbs = state.setup.game.verb_named
    for count, move in enumerate(state.legal_moves(actor)):
        if verbs[move.verb].open_ended or (count and actor not in (DEALER, *state.players)):
            raise Unsolvable
        yield move


def all_moves(state: State, actor: str) -> list[Move]:
    moves = list(islice(listed_moves(state, actor), MOST_COUNTED + 1))
    if len(moves) > MOST_COUNTED:
        raise Unsolvable
    return moves


def draws(state: State) -> list[tuple[Move, float]]:
    """The dealer's moves, each with its probability."""
    moves = all_moves(state, DEALER)
    weights = list(map(state.chance, moves))
    total = sum(weights)
    return [(move, weight / total) for move, weight in zip(moves, weights, strict=True)]


def starts_overtime(events: list[Event]) -> bool:
    """A game tells `overtime` when a level match starts afresh."""
    return any(event.key == "overtime" for event in events)


class Size(NamedTuple):
    # As far as overtime, or DEEPEST moves.
    lines: int
    ends: bool
    meets_overtime: bool


def size_of(start: State, probes: int = PROBES) -> Size:
    """Knuth's estimate: multiply the choices along a random line of play, and take the mean."""
    rng, total, ends, meets_overtime = Random(0), 0, True, False
    for _ in range(probes):
        state, lines = start.clone(), 1
        for _ in range(DEEPEST):
            if state.over:
                break
            count, move = _fork(state, rng)
            lines *= count
            if starts_overtime(state.narrate(move)):
                meets_overtime = True
                break
            if lines > 10**18:
                return Size(lines, False, meets_overtime)
        else:
            ends &= state.over
        total += lines
    return Size(total // probes, ends, meets_overtime)


def _fork(state: State, rng: Random) -> tuple[int, Move]:
    """How many moves a solver must consider here, and one of them."""
    actor, sufficient = state.next_mover(rng), state.setup.game.guide.sufficient_moves
    if sufficient and actor != DEALER:
        moves = list(islice(sufficient(state, actor), MOST_COUNTED))
        return len(moves), rng.choice(moves)
    count = sum(1 for _ in islice(state.legal_moves(actor), MOST_COUNTED))
    return count, state.random_move(actor, rng)
