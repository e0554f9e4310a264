"""Random playouts through the real engine, beside OpenSpiel's. No fan waits for these."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from random import Random
from time import process_time
from typing import Any

from benchmarks.measuring import Row, in_turn
from replay.analysis.play import Lineup, play_out, sample_setup
from replay.core import Game
from replay.core.registry import all_games

GOOFSPIEL = "goofspiel(num_cards=9,imp_info=True,points_order=descending)"
KUHN, DOMINOES = "python_kuhn_poker", "python_block_dominoes"
SECONDS = 0.25
ROUNDS = 5


def moves_a_second(playout: Callable[[], int]) -> float:
    moves, start = 0, process_time()
    while (spent := process_time() - start) < SECONDS:
        moves += sum(playout() for _ in range(5))
    return moves / spent


def our_playout(game: Game) -> Callable[[], int]:
    setup, lineup, rng = sample_setup(game), Lineup(game, "random"), Random(0)
    return lambda: len(play_out(setup.start(), lineup, rng))


def peer_playout(game: Any, rng: Random) -> int:
    """A simultaneous turn counts as one move for each player, as it does in our records."""
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_simultaneous_node():
            state.apply_actions([rng.choice(state.legal_actions(player)) for player in (0, 1)])
            moves += 1
        elif state.is_chance_node():
            actions, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choices(actions, chances)[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
        moves += 1
    return moves


def rows() -> Iterator[Row]:
    import_module("open_spiel.python.games")
    load = import_module("pyspiel").load_game
    ours = {game.slug: our_playout(game) for game in all_games()}
    peers = {
        name: partial(peer_playout, load(name), Random(0)) for name in (GOOFSPIEL, KUHN, DOMINOES)
    }
    playouts: dict[str, Callable[[], int]] = {**ours, **peers}
    speeds = in_turn({name: partial(moves_a_second, one) for name, one in playouts.items()}, ROUNDS)
    ranked = sorted(ours, key=speeds.__getitem__)
    for label, slug, peer in (
        ("Playouts", "black-and-white", GOOFSPIEL),
        ("Playouts, median game", ranked[len(ranked) // 2], KUHN),
        ("Playouts, slowest game", ranked[0], DOMINOES),
    ):
        yield Row(f"{label} ({slug})", speeds[slug], speeds[peer], "moves/s", "at least", None)
