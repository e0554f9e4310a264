from random import Random

import pytest

from replay.analysis.play import Lineup, play_out, sample_setup
from replay.core import DEALER
from replay.core.registry import game_slugs, get_game
from tests.replay.support import by_game

MOST_MATCHES = 400
# Sampling the usual set-up cannot show the edge, so the game's own tests do.
TESTED_APART = set(by_game("EDGE_TESTED_HERE"))
# One player among careless ones gains nothing that 400 matches show: these turn on the others.
# Each says if a move does what the rulebook says of the strategy, or None where that is silent.
PROMISES = by_game("keeps_its_word")


def played(game, seed, own):
    state = sample_setup(game).start()
    return play_out(state, Lineup(game, "random", own), Random(seed)), state


@pytest.mark.parametrize("slug", sorted(set(game_slugs()) - TESTED_APART - set(PROMISES)))
def test_the_default_strategy_beats_random(slug):
    """Each seat in turn plays a match both ways, until the lead is three standard deviations."""
    game, better, worse = get_game(slug), 0, 0
    players = sample_setup(game).roster.players
    for seed in range(MOST_MATCHES):
        player = players[seed % len(players)]
        ends = (played(game, seed, own)[1] for own in ({player: game.default_strategy}, {}))
        sensible, careless = ((player in end.winners) - (player in end.losers) for end in ends)
        better += sensible > careless
        worse += sensible < careless
        if better - worse > 3 * (better + worse) ** 0.5:
            break
    assert better - worse > 3 * (better + worse) ** 0.5


@pytest.mark.parametrize("slug", sorted(PROMISES))
def test_the_default_strategy_does_what_its_rulebook_says_where_a_random_move_would_not(slug):
    game, keeps_its_word, own, careless = get_game(slug), PROMISES[slug], set(), set()
    everyone = dict.fromkeys(sample_setup(game).roster.people, game.default_strategy)
    for seed in range(20):
        state, rng = sample_setup(game).start(), Random(seed)
        for move in played(game, seed, everyone)[0]:
            if move.actor != DEALER:
                own.add(keeps_its_word(state, move))
                careless.add(keeps_its_word(state, state.random_move(move.actor, rng)))
            state.apply(move)
        assert state.over
    assert own - {None} == {True}
    assert False in careless
