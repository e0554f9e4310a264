"""The `odds` question under the default strategies, in each game of the release.

Both sides get the same record, and play as many matches from it. Half of the games are asked at
the opening, and half a third of the way through. This checkout then also plays the game's other
strategies, to compare them, which the release did not. Sun Moon Star's default has changed since.

For each game's figures: python -m benchmarks.odds [GAME…] [--runs N]
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter
from statistics import geometric_mean

from benchmarks.measuring import Row
from benchmarks.trees import OURS, Tree, release

# What a fan gets who names no number. The release would take 5 to 15 s over each of the slowest.
RUNS = 1000
FEWER_RUNS = {
    "elevator": 250, "gods-judgment": 500, "laser-chess": 250, "quattro": 500,
    "seven-commandments": 500,
}  # fmt: skip


@dataclass(frozen=True, order=True)
class Speeds:
    """In matches of the default strategy for a second of CPU."""

    slug: str
    released: float
    same_work: float
    with_comparing: float

    def __str__(self) -> str:
        return (
            f"{self.slug:19} {self.same_work / self.released:5.2f}x on the same work, "
            f"{self.with_comparing / self.released:5.2f}x with the comparison "
            f"({1000 / self.same_work:.2f} ms a run against {1000 / self.released:.2f})"
        )


def released_games(tree: Tree) -> list[str]:
    return sorted(path.stem for path in (tree.root / "fixtures" / "rules").glob("[!_]*.yaml"))


def measure(tree: Tree, slug: str, runs: int | None = None) -> Speeds:
    """Each side has a new process, which remembers nothing of an earlier question."""
    played, share = runs or FEWER_RUNS.get(slug, RUNS), released_games(tree).index(slug) % 2 / 3
    theirs = tree.probe("odds", slug, played, share)
    ours = OURS.probe("odds", slug, played, share, theirs["record"])
    if not ours["finished"] == theirs["finished"] == played:
        raise SystemExit(f"Not every match of {slug} was played to its end.")
    same_work = ours["seconds"] - ours["comparing"]
    return Speeds(slug, played / theirs["seconds"], played / same_work, played / ours["seconds"])


def summarise(games: list[Speeds]) -> Iterator[Row]:
    released = geometric_mean(game.released for game in games)
    for what, speed in (
        ("the same playouts", attrgetter("same_work")),
        ("other strategies compared too", attrgetter("with_comparing")),
    ):
        name = f"Odds, geometric mean of {len(games)} games, {what}"
        yield Row(name, geometric_mean(map(speed, games)), released, "runs/s", "at least", 3)
        _, worst = min((speed(game) / game.released, game) for game in games)
        name = f"Odds, worst game ({worst.slug}), {what}"
        yield Row(name, speed(worst), worst.released, "runs/s", "at least", 1)


def rows() -> Iterator[Row]:
    tree = release()
    yield from summarise([measure(tree, slug) for slug in released_games(tree)])


def main() -> None:
    tree = release()
    parser = ArgumentParser(prog="python -m benchmarks.odds", description="Time each game's odds.")
    parser.add_argument("games", nargs="*", default=released_games(tree))
    parser.add_argument("--runs", type=int, help="in place of the usual 1,000")
    args = parser.parse_args()
    if unknown := set(args.games) - set(released_games(tree)):
        parser.error(f"the release has no game {', '.join(sorted(unknown))}")
    games = []
    for slug in args.games:
        games.append(measure(tree, slug, args.runs))
        print(games[-1], flush=True)
    print(*summarise(games), sep="\n")


if __name__ == "__main__":
    main()
