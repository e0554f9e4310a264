"""Each duel's strong player against simpler ones, in seeded matches with the seats alternating.

For one pairing: python -m benchmarks.strength GAME OPPONENT [--matches N] [--first-seed N]
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time

from benchmarks.measuring import Row
from replay.analysis.play import Lineup, sample_setup
from replay.core import Game, Move, State
from replay.core.registry import get_game

MATCHES = 200
# The default of the first release, the least that `strong` should score against it, and how many
# matches to play: more where they are quick and close.
TARGETS = {
    "sun-moon-star": ("hedge", 60, 2000),
    "black-and-white": ("counter", 60, 400),
    "indian-holdem": ("counting", 60, 300),
    "laser-chess": ("marksman", 90, 200),
}


@dataclass(frozen=True)
class Result:
    """`score` is a percentage, in which a tie or an unfinished match counts a half."""

    score: float
    error: float
    unfinished: int
    ms_a_move: float

    def __str__(self) -> str:
        return (
            f"{self.score:.1f}% (standard error {self.error:.1f}), {self.unfinished} unfinished, "
            f"{self.ms_a_move:.1f} ms of CPU a move"
        )


class TimedLineup(Lineup):
    """One player has the strategy on trial. Any onlookers play the game's default."""

    def __init__(self, game: Game, own: dict[str, str], timed: str, times: list[float]) -> None:
        super().__init__(game, own=own)
        self.timed, self.times = timed, times

    def move_of(self, state: State, actor: str, rng: Random) -> Move | None:
        start = process_time()
        move = super().move_of(state, actor, rng)
        if move and actor == self.timed:
            self.times.append(process_time() - start)
        return move


def contest(game: Game, strategy: str, opponent: str, seeds: range) -> Result:
    setup, scores, unfinished = sample_setup(game), [], 0
    times: list[float] = []
    for seed in seeds:
        player, rival = setup.roster.players[:: -1 if seed % 2 else 1]
        lineup = TimedLineup(game, {player: strategy, rival: opponent}, player, times)
        state, rng = setup.start(), Random(seed)
        for _ in range(game.move_cap):
            if state.over:
                break
            state.apply(lineup.next_move(state, rng))
        unfinished += not state.over
        scores.append(100 * state.evaluation(player) if state.over else 50)
    error = stdev(scores) / sqrt(len(scores))
    return Result(fmean(scores), error, unfinished, 1000 * fmean(times or [0]))


def rows() -> Iterator[Row]:
    for slug, (default, target, matches) in TARGETS.items():
        game, seeds = get_game(slug), range(matches)
        ours = contest(game, "strong", default, seeds)
        name = f"Strong against {default} ({slug}, ±{ours.error:.1f}, {ours.unfinished} unfinished)"
        yield Row(name, ours.score, target, "%", "at least", 1)
        yield Row(f"Strong's move ({slug})", ours.ms_a_move, 1000, "ms", "at most", 1)
        ours, theirs = (contest(game, name, "random", seeds) for name in ("strong", default))
        errors = f"±{ours.error:.1f} and ±{theirs.error:.1f}"
        name = f"Strong against random, beside {default} ({slug}, {errors})"
        yield Row(name, ours.score, theirs.score, "%", "at least", 1)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.strength", description="Play one pairing.")
    parser.add_argument("game", type=get_game)
    parser.add_argument("opponents", nargs="+")
    parser.add_argument("--strategy", default="strong")
    parser.add_argument("--matches", type=int, default=MATCHES)
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    if not args.game.is_duel:
        parser.error(f"{args.game.slug} is not a duel")
    if args.matches < 2:
        parser.error("--matches must be at least 2")
    if unknown := {args.strategy, *args.opponents} - set(args.game.strategies):
        parser.error(f"{args.game.slug} has no strategy {', '.join(sorted(unknown))}")
    seeds = range(args.first_seed, args.first_seed + args.matches)
    for opponent in args.opponents:
        result = contest(args.game, args.strategy, opponent, seeds)
        print(f"{args.game.slug}: {args.strategy} against {opponent}: {result}", flush=True)


if __name__ == "__main__":
    main()
