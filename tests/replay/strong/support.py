from random import Random

from replay.core import Seat


def choices(state, player=None, tries=12):
    """The strong player's move here, for each of several seeds."""
    strong = state.setup.game.strategy("strong")
    seat = Seat(state, player or state.movers()[0])
    return [strong(seat, Random(seed)) for seed in range(tries)]
