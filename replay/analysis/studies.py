"""Measurements over many matches: which rulings matter, which roles win, where a match turned.

Each takes a range of seeds and returns counts, so that work can be split and simply added up.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from random import Random
from typing import NamedTuple

from replay.analysis.play import Lineup, play_out, sample_setup
from replay.analysis.questions.rerun import Planned, Rerun, plan
from replay.analysis.search.completion import Completion
from replay.core import Game, Setup, State
from replay.record import Gap, Record

ROLE_FACT = "role"


class Endings(NamedTuple):
    """Of so many playouts. A player's `wins` include those that they `shared`."""

    wins: dict[str, int]
    shared: dict[str, int]
    unfinished: int


def other_rulings(game: Game, given: Mapping[str, str]) -> list[tuple[str, str]]:
    """Every ruling value that is not the one in force."""
    return [
        (name, value)
        for name, point in game.ruling_named.items()
        for value in point.values
        if value != given.get(name, point.values[0])
    ]


class _WatchedRulings(dict[str, str]):
    """Notes which points a match asks about: the others cannot have changed it."""

    def __init__(self, rulings: Mapping[str, str]) -> None:
        super().__init__(rulings)
        self.asked: set[object] = set()

    def __contains__(self, name: object) -> bool:
        self.asked.add(name)
        return super().__contains__(name)


def _effects(
    record: Record, completion: Completion, lineup: Lineup, seed: str
) -> Iterator[tuple[str, str]]:
    """(`name=value`, effect) for each other ruling whose point arose in this match.

    Where play was cut off under either ruling, there are no two results to compare.
    """
    setup = completion.setup
    watched = _WatchedRulings(setup.rulings)
    by_line, recorded = plan(record, replace(completion, setup=replace(setup, rulings=watched)))
    planned = list(chain.from_iterable(by_line))
    for name, value in other_rulings(setup.game, setup.rulings):
        if name in watched.asked:
            ruled = replace(setup, rulings={**setup.rulings, name: value})
            changed = _replay(ruled, planned, lineup, Random(seed), recorded.over)
            was_cut_off = record.origin == "simulated" and not recorded.over
            unfinished = was_cut_off or (recorded.over and not changed.over)
            winners = changed.winners != recorded.winners and not unfinished
            losers = changed.losers != recorded.losers and not unfinished
            flags = {
                "arose": True,
                "winners": winners,
                "losers": losers,
                "either": winners or losers,
                "unfinished": unfinished,
            }
            yield from ((f"{name}={value}", effect) for effect, flag in flags.items() if flag)


def _replay(
    setup: Setup, planned: list[Planned], lineup: Lineup, rng: Random, to_the_end: bool
) -> State:
    rerun = Rerun(setup, lineup, rng)
    rerun.follow(planned)
    if to_the_end:
        rerun.play_on()
    return rerun.state


def _tally(
    game: Game, given: Mapping[str, str], effects: Counter[tuple[str, str]]
) -> dict[str, dict[str, int]]:
    words = (f"{name}={value}" for name, value in other_rulings(game, given))
    kinds = ("arose", "winners", "losers", "either", "unfinished")
    return {word: {kind: effects[word, kind] for kind in kinds} for word in words}


def ruling_scan(record: Record, completions: Sequence[Completion]) -> dict[str, dict[str, int]]:
    """For each other ruling value, in how many completions its point arose, and in how many the
    winners, the losers or either changed. These are counts of guesses: show none, some or all."""
    effects: Counter[tuple[str, str]] = Counter()
    for index, completion in enumerate(completions):
        effects.update(_effects(record, completion, Lineup(record.game), f"scan/{index}"))
    return _tally(record.game, record.rulings, effects)


def ruling_impact(
    game: Game, seeds: range, strategy: str | None = None
) -> dict[str, dict[str, int]]:
    """The same counts over simulated matches. Strategies make no irregular move, so a point
    about one never arises."""
    setup, lineup = sample_setup(game), Lineup(game, strategy)
    record = Record.of(setup, (Gap(),), "simulated")
    effects: Counter[tuple[str, str]] = Counter()
    for seed in seeds:
        moves = play_out(setup.start(), lineup, Random(f"impact/{seed}"))
        played = Completion(setup, (tuple(moves),))
        effects.update(_effects(record, played, lineup, f"impact/{seed}/on"))
    return _tally(game, {}, effects)


def balance(game: Game, seeds: range, strategy: str | None = None) -> dict[str, dict[str, int]]:
    """Matches played, won and lost by each role, or by each seat where a game has no roles.

    `won` includes the wins that were `shared`. An `unfinished` match is not among those `played`.
    """
    setup, lineup = sample_setup(game), Lineup(game, strategy)
    role = game.fact_named.get(ROLE_FACT)
    counts: dict[str, Counter[str]] = {}
    for seed in seeds:
        state = setup.start()
        play_out(state, lineup, Random(f"balance/{seed}"))
        for seat, player in enumerate(state.players, start=1):
            tally = counts.setdefault(str(role.read(state, player) if role else seat), Counter())
            won = player in state.winners
            tally.update(
                played=int(state.over),
                unfinished=int(not state.over),
                won=int(won),
                shared=int(won and len(state.winners) > 1),
                lost=int(player in state.losers),
            )
    return {name: dict(tally) for name, tally in counts.items()}


def endings_from(state: State, seeds: range, strategy: str | None = None) -> Endings:
    """How the playouts from a position end: one point of a turning-points chart."""
    lineup, unfinished = Lineup(state.setup.game, strategy), 0
    wins, shared = dict.fromkeys(state.players, 0), dict.fromkeys(state.players, 0)
    for seed in seeds:
        end = state.clone()
        play_out(end, lineup, Random(f"turning/{seed}"))
        unfinished += not end.over
        for player in end.winners:
            wins[player] += 1
            shared[player] += len(end.winners) > 1
    return Endings(wins, shared, unfinished)


def wins_from(state: State, seeds: range, strategy: str | None = None) -> dict[str, int]:
    return endings_from(state, seeds, strategy).wins
