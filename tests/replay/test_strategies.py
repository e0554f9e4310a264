from importlib import import_module
from random import Random

import pytest

from replay.analysis.play import Lineup, play_out, sample_setup
from replay.core.registry import game_slugs, get_game

MOST_MATCHES = 400


@pytest.mark.parametrize("slug", game_slugs())
def test_the_default_strategy_is_a_sensible_one_and_beats_random_in_a_duel(slug):
    """Plays from both seats until the lead is three standard deviations."""
    game = get_game(slug)
    assert game.default_strategy != "random"
    own_tests = import_module(f"tests.replay.games.test_{slug.replace('-', '_')}")
    # Where the edge is too slight to sample, the game's own tests work it out exactly.
    if not game.is_duel or hasattr(own_tests, "test_the_default_strategy_beats_random"):
        return
    setup, wins, losses = sample_setup(game), 0, 0
    for seed in range(MOST_MATCHES):
        sensible, careless = setup.roster.players[:: 1 if seed % 2 else -1]
        state = setup.start()
        play_out(state, Lineup(game, own={careless: "random"}), Random(seed))
        wins += state.winners == (sensible,)
        losses += state.winners == (careless,)
        if wins - losses > 3 * (wins + losses) ** 0.5:
            return
    pytest.fail(f"{game.default_strategy} won {wins} and lost {losses}")
