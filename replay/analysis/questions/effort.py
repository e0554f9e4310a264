"""What a question costs, so that it can be cut into short parts on any machine.

Work is counted in moves of an ordinary strategy, each up to about 60 microseconds of one core.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from math import ceil
from random import Random

from replay.analysis.play import Lineup, play_out, sample_setup
from replay.core import Condition, Game, State

PART_WORK = 6_000
# The most that a queue is asked to do for one question.
MOST_WORK = 5_000_000
# One search for a completion, as it usually goes.
SEARCH_WORK = 2_000
# A random move builds no view.
RANDOM_EFFORT = 0.25
SAMPLE_PLAYOUTS = 3
COSTLY = 20
# With more lines of play than this, an exhaustive search gets only a share of its budget.
VAST = 10**9
SHARE_IF_VAST = 15
MOST_COUNTED = 1_000


def playout_work(game: Game, strategies: Iterable[str], rulings: Mapping[str, str]) -> int:
    """Of one whole match, by the costliest of these strategies."""

    def work(strategy: str) -> int:
        usual = min(game.usual_effort, RANDOM_EFFORT if strategy == "random" else 1)
        effort = game.effort.get(strategy, usual)
        return ceil(_sampled(game, strategy, rulings) * effort / SAMPLE_PLAYOUTS)

    return max(map(work, strategies))


def relative_cost(game: Game, strategy: str, rulings: Mapping[str, str]) -> float:
    """Of a match, against one by the default. A random move counts in full, since a default
    strategy that sees only a part of its view is as quick."""
    ours, usual = (
        _sampled(game, name, rulings) * game.effort.get(name, 1)
        for name in (strategy, game.default_strategy)
    )
    return ours / usual


def _sampled(game: Game, strategy: str, rulings: Mapping[str, str]) -> int:
    # This runs while a visitor waits, so a cheaper strategy shows how long a match is.
    cheap = (one for one in (strategy, *game.strategies) if game.effort.get(one, 1) <= COSTLY)
    return _sampled_moves(game, next(cheap), tuple(sorted(rulings.items())))


@lru_cache(maxsize=512)
def _sampled_moves(game: Game, strategy: str, rulings: tuple[tuple[str, str], ...]) -> int:
    setup, lineup = sample_setup(game, dict(rulings)), Lineup(game, strategy)
    seeds = range(SAMPLE_PLAYOUTS)
    return sum(len(play_out(setup.start(), lineup, Random(seed))) for seed in seeds)


def in_a_part(each: int) -> int:
    """How many things of this much work make one part."""
    return max(1, PART_WORK // each)


def nodes_to_spend(budget: int, start: State, goal: Sequence[Condition]) -> int:
    """How much of an exhaustive search's budget is worth spending from this position.

    The lines of play are estimated as Knuth did, by multiplying the choices along a random one.
    """
    state, rng, lines = start.clone(), Random(0), 1
    for _ in range(state.setup.game.move_cap):
        if state.over or lines > VAST or any(condition.ruled_out(state) for condition in goal):
            break
        actor = state.next_mover(rng)
        lines *= len(state.movers()) * len(list(islice(state.legal_moves(actor), MOST_COUNTED)))
        state.apply(state.random_move(actor, rng))
    return budget // SHARE_IF_VAST if lines > VAST else budget
