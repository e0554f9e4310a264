"""Finds the legal moves that fit a line of a record."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from math import prod
from random import Random

from replay.core import DEALER, Move, Refusal, State, Value
from replay.core.deadline import require_time
from replay.core.moves import require_in_range
from replay.record import MoveLine

# Up to this many combinations of a line's unknowns are tried one by one; past it, the
# game's own list of legal moves is the shorter way.
FEW_COMBINATIONS = 300
QUICK_DRAWS = 6
MOST_CANDIDATES = 2000


def checked(state: State, move: Move) -> Move:
    """A move that came from outside the game, made ready for `apply`. May refuse."""
    verb = state.setup.game.verb_named[move.verb]
    require_in_range(verb, move.args)
    if state.over:
        raise Refusal("match-over", "match-end")
    return state.spell_out(move) if verb.by_dealer == (move.actor == DEALER) else move


def try_move(state: State, move: Move) -> Move | None:
    """Plays the move if it is legal, and returns it spelled out."""
    require_time()
    try:
        move = checked(state, move)
        state.apply(move)
    except Refusal:
        return None
    return move


def possible_actors(state: State, line: MoveLine) -> list[str]:
    verb = state.setup.game.verb_named[line.verb]
    if state.over:
        return []
    able = state.movers() if verb.regular else (*state.setup.roster.people, DEALER)
    return [a for a in able if line.actor.fits(a) and verb.by_dealer == (a == DEALER)]


def _domains(state: State, line: MoveLine) -> list[Sequence[Value] | None]:
    params = state.setup.game.verb_named[line.verb].params
    return [
        part.choices or param.kind.values(state.setup.roster)
        for param, part in zip(params, line.args, strict=True)
    ]


def lists_every_fit(state: State, line: MoveLine) -> bool:
    """Whether `candidates` misses nothing, so that finding no move proves there is none."""
    verb = state.setup.game.verb_named[line.verb]
    return None not in _domains(state, line) or (verb.regular and not verb.open_ended)


def candidates(state: State, line: MoveLine) -> Iterator[Move | None]:
    """Moves that fit the line and may be legal. A None stands for a move that was looked at
    and did not fit, so that a caller can count the work."""
    verb = state.setup.game.verb_named[line.verb]
    domains = _domains(state, line)
    listed = [domain for domain in domains if domain is not None]
    by_product = len(listed) == len(domains) and (
        verb.open_ended or not verb.regular or prod(map(len, listed)) <= FEW_COMBINATIONS
    )
    for actor in possible_actors(state, line):
        if by_product:
            yield from (Move(actor, line.verb, args) for args in _lazy_product(listed))
        elif verb.regular:
            yield from (move if line.fits(move) else None for move in state.legal_moves(actor))


def _lazy_product(domains: list[Sequence[Value]]) -> Iterator[tuple[Value, ...]]:
    """Like `product`, which would first copy a range of a billion numbers."""
    if all(len(domain) <= MOST_CANDIDATES for domain in domains):
        yield from product(*domains)
    else:
        for first in domains[0]:
            yield from ((first, *rest) for rest in _lazy_product(domains[1:]))


def draws(
    state: State, line: MoveLine, rng: Random, spend: Callable[[int], None] | None = None
) -> Iterator[Move]:
    """Moves that fit the line and may be legal, in a random order with sensible ones first.

    `spend` is told how many had to be listed.
    """
    actors = possible_actors(state, line)
    if not actors:
        return
    if not line.is_open:
        yield line.move
        return
    if state.setup.game.verb_named[line.verb].regular:
        for _ in range(QUICK_DRAWS):
            hint = state.hint(rng.choice(actors), rng)
            if hint.verb == line.verb:
                args = (
                    value if part.fits(value) else rng.choice(part.choices or ())
                    for part, value in zip(line.args, hint.args, strict=True)
                )
                yield hint._replace(args=tuple(args))
    seen = list(islice(candidates(state, line), MOST_CANDIDATES))
    if spend:
        spend(len(seen))
    rest = [move for move in seen if move]
    rng.shuffle(rest)
    yield from rest


def play_line(
    state: State, line: MoveLine, rng: Random, spend: Callable[[int], None] | None = None
) -> Move | None:
    """Plays some legal move that fits the line, if one can be found."""
    for move in draws(state, line, rng, spend):
        if played := try_move(state, move):
            return played
    return None
