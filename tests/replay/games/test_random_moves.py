"""A game that draws a move without listing them all must give the odds that the list would."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from replay.core import DEALER
from replay.core.registry import game_slugs
from tests.replay.test_every_game import some_positions

DRAWS, GROUPS = 1000, 12
# A fair draw from 12 groups passes this chi-square value about once in a million tries.
UNFAIR = 49
MOST_LISTED = 20_000


def choices(slug):
    """For each set of verbs that someone may choose among, the position with the most moves."""
    widest = {}
    for state in some_positions(slug):
        actor = state.movers()[0]
        listed = list(islice(state.legal_moves(actor), MOST_LISTED))
        verbs = frozenset(move.verb for move in listed)
        if len(widest.get(verbs, (None, [None]))[1]) < len(listed) < MOST_LISTED:
            widest[verbs] = state, listed
    return list(widest.values())


def unfairness(state, listed, draw):
    actor, rng = listed[0].actor, Random(1)
    moves = [draw(actor, rng) for _ in range(DRAWS)]
    if actor == DEALER and len(listed[0].args) > 1 and len({move.args[0] for move in moves}) == 1:
        # A record may deal to people in any order. A draw serves them one by one.
        listed = [move for move in listed if move.args[0] == moves[0].args[0]]
    weights = [state.chance(move) if actor == DEALER else 1 for move in listed]
    place = {move: index for index, move in enumerate(listed)}
    drawn = [place[move] for move in moves]
    for group in (lambda index: index % GROUPS, lambda index: index * GROUPS // len(listed)):
        shares = Counter()
        for index, weight in enumerate(weights):
            shares[group(index)] += weight
        counts, each = Counter(map(group, drawn)), DRAWS / sum(weights)
        yield sum((counts[g] - each * w) ** 2 / (each * w) for g, w in shares.items())


@pytest.mark.parametrize("slug", game_slugs())
def test_drawn_moves_are_spread_over_the_listed_ones(slug):
    found = choices(slug)
    assert found
    for state, listed in found:
        assert max(unfairness(state, listed, state.random_move)) < UNFAIR, listed[0]


def test_a_draw_that_favours_early_moves_is_caught():
    state, listed = choices("black-and-white")[0]

    def draw(actor, rng):
        return min(state.random_move(actor, rng), state.random_move(actor, rng))

    assert max(unfairness(state, listed, draw)) > UNFAIR
