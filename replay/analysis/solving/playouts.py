"""Estimates chances by playing matches out, with as little noise as their number allows.

Moves that are compared meet the same draws. Luck is measured at each draw, as the change in the
game's evaluation beyond what was to be expected, and taken out as a control variate. Luck averages
zero under any evaluation, so a poor one makes an estimate no less true, only no sharper.
"""

from collections.abc import Sequence
from itertools import islice
from math import sqrt
from random import Random
from statistics import covariance, fmean
from typing import NamedTuple
from zlib import crc32

from replay.analysis.play import Lineup, play_out
from replay.analysis.search.matching import try_move
from replay.core import DEALER, Move, State
from replay.kit.lookahead import after

__all__ = [
    "Estimate",
    "Run",
    "candidates",
    "estimate",
    "gain",
    "length_of",
    "run",
    "without_history",
]

# Luck is measured only where the dealer has so few moves.
FEW_DRAWS = 4
# A match's length is taken from several, but from fewer where they are long.
SAMPLE_MATCHES, SAMPLE_WORK = 12, 600
BLOCKS = 8


class Run(NamedTuple):
    outcome: float
    luck: float
    # Runs that share it are not fresh evidence: they are one match that chance had no part in,
    # or start from one position that a random walk did not leave.
    identity: int
    is_cut_off: bool


class Estimate(NamedTuple):
    value: float
    # One standard error.
    error: float


def run(start: State, first: Move | None, lineup: Lineup, player: str, seed: str) -> Run:
    """A match that the game's move cap cuts off counts as a tie. If `first` is not legal in this
    position, the strategy moves in its place."""
    state, luck, moves = start.clone(), 0.0, []
    game, dealer, rng = state.setup.game, Random(f"{seed}/dealer"), Random(seed)
    if first:
        try_move(state, first)
    has_chance = game.has_secrets
    for _ in range(game.move_cap):
        if state.over:
            break
        if state.movers() == (DEALER,):
            has_chance = True
            state, drawn = _draw(state, player, dealer)
            luck += drawn
            if not game.has_secrets:
                state.forget_history()
        else:
            state.apply(move := lineup.next_move(state, rng))
            moves.append(move)
    identity = crc32(repr(seed if has_chance else moves).encode())
    outcome = state.evaluation(player) if state.over else 0.5
    return Run(outcome, round(luck, 6), identity, not state.over)


def without_history(state: State) -> State:
    """For a game without secrets. What a position is worth cannot depend on how it was reached,
    but a strategy that adapts to the rival's habits would make it so. So in a playout the players
    forget, at each of the dealer's moves, all that came before."""
    again = state.setup.start()
    for move in state.moves_played():
        again.apply(move)
        if move.actor == DEALER:
            again.forget_history()
    return again


def _draw(state: State, player: str, rng: Random) -> tuple[State, float]:
    moves = list(islice(state.legal_moves(DEALER), FEW_DRAWS + 1))
    if len(moves) > FEW_DRAWS:
        state.apply(state.random_move(DEALER, rng))
        return state, 0.0
    weights, children = list(map(state.chance, moves)), [after(state, move) for move in moves]
    guesses = [child.evaluation(player) for child in children]
    (drawn,) = rng.choices(range(len(moves)), weights)
    return children[drawn], guesses[drawn] - fmean(guesses, weights)


def estimate(runs: Sequence[Run]) -> Estimate:
    value, error = _mean(runs)
    return Estimate(min(1.0, max(0.0, value)), min(0.5, error))


def gain(runs: Sequence[Run], others: Sequence[Run]) -> Estimate:
    """How much better one move did than another, over the same draws."""
    pairs = zip(runs, others, strict=True)
    return _mean(
        [
            Run(a.outcome - b.outcome, a.luck - b.luck, a.identity + b.identity, False)
            for a, b in pairs
        ]
    )


def _mean(runs: Sequence[Run]) -> Estimate:
    outcomes, lucks = [one.outcome for one in runs], [one.luck for one in runs]
    # Runs that all agree do not show that no other result exists, least of all if they are one
    # match played again and again.
    different = len({one.identity for one in runs})
    doubt = sqrt(1 / different**2 + (1 / different - 1 / len(runs)) / 4)
    if len(runs) < 3:
        return Estimate(fmean(outcomes), doubt)
    if (spread := covariance(lucks, lucks)) > 1e-12:
        weight = covariance(outcomes, lucks) / spread
        outcomes = [one.outcome - weight * one.luck for one in runs]
    noise = covariance(outcomes, outcomes) / len(runs)
    # Positions that are drawn again by a random walk resemble their neighbours. That shows in
    # the spread between blocks of runs.
    if (size := len(runs) // BLOCKS) > 1:
        means = [fmean(outcomes[block * size :][:size]) for block in range(BLOCKS)]
        noise = max(noise, covariance(means, means) / BLOCKS)
    return Estimate(fmean(outcomes), sqrt(max(0.0, noise) + doubt**2))


def length_of(state: State) -> int:
    """About how many moves are left, as the game's default strategy plays. The dealer's cost
    little, and count for less."""
    game, lengths = state.setup.game, list[float]()
    most = SAMPLE_WORK // game.effort.get(game.default_strategy, 1)
    while len(lengths) < 2 or (len(lengths) < SAMPLE_MATCHES and sum(lengths) < most):
        moves = play_out(state.clone(), Lineup(game), Random(len(lengths)))
        lengths.append(sum(0.25 if move.actor == DEALER else 1 for move in moves))
    return 1 + int(fmean(lengths))


def candidates(state: State, mover: str) -> list[Move]:
    """The sensible moves, the likelier ones first. It reads the position, so where there are
    secrets it must be given one that was drawn again from the mover's seat."""
    guesses = {move: _guess(after(state, move), mover) for move in state.sensible_moves(mover)}
    # Moves that look exactly alike are often mirror images, so one of each look comes first.
    met: dict[float, int] = {}
    order = {}
    for move, guess in guesses.items():
        met[guess] = met.get(guess, 0) + 1
        order[move] = (met[guess], -guess)
    return sorted(guesses, key=order.__getitem__)


def _guess(state: State, player: str) -> float:
    if not state.over and state.movers() == (DEALER,):
        moves = list(islice(state.legal_moves(DEALER), FEW_DRAWS + 1))
        if len(moves) <= FEW_DRAWS:
            guesses = [after(state, move).evaluation(player) for move in moves]
            return round(fmean(guesses, list(map(state.chance, moves))), 9)
    return round(state.evaluation(player), 9)
