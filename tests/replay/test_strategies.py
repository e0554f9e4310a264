from random import Random

import pytest

from replay.analysis.play import Lineup, play_out, sample_setup
from replay.core.registry import game_slugs, get_game
from tests.replay.support import by_game

MOST_MATCHES = 400
# Too slight an edge to sample. The game's own tests work it out exactly.
WORKED_OUT = set(by_game("EDGE_WORKED_OUT"))
# One player among careless ones gains nothing that 400 matches show: these turn on the others.
NO_EDGE_ALONE = set(by_game("NO_EDGE_ALONE"))


def played(game, seed, own):
    state = sample_setup(game).start()
    return play_out(state, Lineup(game, "random", own), Random(seed)), state


@pytest.mark.parametrize("slug", sorted(set(game_slugs()) - WORKED_OUT - NO_EDGE_ALONE))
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


@pytest.mark.parametrize("slug", sorted(NO_EDGE_ALONE))
def test_a_table_of_the_default_strategy_plays_its_own_way_to_the_end(slug):
    game = get_game(slug)
    everyone = dict.fromkeys(sample_setup(game).roster.people, game.default_strategy)
    for seed in range(3):
        moves, end = played(game, seed, everyone)
        assert end.over
        assert moves != played(game, seed, {})[0]
