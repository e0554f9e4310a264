"""Our solver and our strongest search, each beside OpenSpiel's on the same game."""

import json
import resource
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.measuring import Row
from benchmarks.trees import OURS
from replay.analysis.play import Lineup, sample_setup
from replay.core import Move, State
from replay.core.registry import get_game
from replay.seats.computer import computer_move

FIVE_TILES = "game: black-and-white\nplayers: a, b\noptions: tiles=5\nrulings: tie=drawn\n"
GAP = 0.001
ROUNDS = 3
OPENINGS, OPENING_MOVES = 25, 4


def rows() -> Iterator[Row]:
    yield five_tiles()
    yield twelve_janggi()


def five_tiles() -> Row:
    from benchmarks.peers import cfr

    full = sample_setup(get_game("black-and-white"), {"tie": "drawn"})
    game = cfr.load(replace(full, options={"tiles": 5}).start())
    rounds = [(cfr.Solved(*solve_command()), cfr.solve(game, GAP)) for _ in range(ROUNDS)]
    ours, peer = (median(side) for side in zip(*rounds, strict=True))
    if ours.gap > GAP or abs(ours.value - peer.value) > ours.gap + peer.gap:
        raise SystemExit(f"Five tiles were not solved alike: {ours} and {peer}")
    name = (
        f"Solving five tiles of Black and White, beside CFR+ (values {ours.value:.2%} and "
        f"{peer.value:.2%}, gaps {ours.gap:.0e} and {peer.gap:.0e})"
    )
    return Row(name, ours.seconds, peer.seconds, "CPU s", "at most", 0.1)


def solve_command() -> tuple[float, float, float]:
    """The whole process is timed, from Python's start. The gap is that of its best responses."""
    with TemporaryDirectory() as folder:
        (record := Path(folder, "tiles.match")).write_text(FIVE_TILES)
        command = [str(OURS.python), str(OURS.root / "manage.py"), "solve", str(record), "--json"]
        start = children_seconds()
        printed = subprocess.check_output(command, env=OURS.environment())
        seconds = children_seconds() - start
    answer = json.loads(printed)
    return seconds, answer["value"]["a"], answer["exploitability"]


def children_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


class Contest:
    """The table's strong computer against the peer, which is given the time of our last move, or
    our mean if that is longer."""

    def __init__(self, start: State) -> None:
        from benchmarks.peers.mcts import Bot

        self.start, self.peer = start, Bot()
        self.seconds: list[float] = []
        # The peer may be the first to move.
        self.our_move(start, Random(0))

    def our_move(self, state: State, rng: Random) -> Move:
        start = process_time()
        move = computer_move(state, state.movers()[0], "strong", rng)
        self.seconds.append(process_time() - start)
        assert move
        return move

    def score(self, seed: int, player: str) -> float:
        """The default strategy plays the opening, which is the same for both seats."""
        state, game, rng = self.start.clone(), self.start.setup.game, Random(seed)
        for _ in range(OPENING_MOVES):
            state.apply(Lineup(game).next_move(state, rng))
        for _ in range(game.move_cap):
            if state.over:
                return 100 * state.evaluation(player)
            if state.movers() == (player,):
                state.apply(self.our_move(state, rng))
            else:
                state.apply(self.peer.move(state, max(self.seconds[-1], fmean(self.seconds)), rng))
        return 50


def twelve_janggi() -> Row:
    start = sample_setup(get_game("twelve-janggi")).start()
    contest = Contest(start)
    pairs = [fmean(contest.score(seed, one) for one in start.players) for seed in range(OPENINGS)]
    name = (
        f"Twelve Janggi against MCTS ({2 * OPENINGS} games, ±{stdev(pairs) / sqrt(OPENINGS):.1f}; "
        f"our move {1000 * fmean(contest.seconds):.0f} ms, its "
        f"{1000 * fmean(contest.peer.seconds):.0f} ms for "
        f"{fmean(contest.peer.simulations):.0f} simulations)"
    )
    return Row(name, fmean(pairs), 90, "%", "at least", 1)
