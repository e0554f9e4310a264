"""OpenSpiel's C++ CFR+, on a duel's whole tree. It is given the tree as a Gambit file, so that no
Python runs while it solves."""

from collections.abc import Iterator
from importlib import import_module
from itertools import count
from time import process_time
from typing import Any, NamedTuple

from replay.analysis.solving.beliefs import news
from replay.core import State

pyspiel = import_module("pyspiel")

# A check of the gap costs as much as a dozen iterations, so it is not made after each.
BETWEEN_CHECKS = 10


class Solved(NamedTuple):
    seconds: float
    # The first player's chance.
    value: float
    # What best responses gain against the two strategies together, in chances to win.
    gap: float


def load(start: State) -> Any:
    """For a duel in turns with no dealer. Forced moves are left out, to spare the peer."""
    sets: tuple[dict[str, int], ...] = ({}, {})
    outcomes = count(1)

    def nodes(state: State, stories: list[str]) -> Iterator[str]:
        if state.over:
            lead = state.evaluation(state.players[0]) - 0.5
            yield f't "" {next(outcomes)} "" {{ {lead} {-lead} }}'
            return
        (mover,) = state.movers()
        seat, moves = state.players.index(mover), list(state.legal_moves(mover))
        if len(moves) > 1:
            number = sets[seat].setdefault(stories[seat], len(sets[seat]) + 1)
            names = " ".join(f'"{index}"' for index in range(len(moves)))
            yield f'p "" {seat + 1} {number} "{seat}-{number}" {{ {names} }} 0'
        for move in moves:
            child = state.clone()
            events = child.narrate(move)
            told = zip(stories, state.players, strict=True)
            yield from nodes(child, [story + news(events, move, one) for story, one in told])

    return pyspiel.load_efg_game("\n".join(['EFG 2 R "" { "0" "1" } ""', *nodes(start, ["", ""])]))


def solve(game: Any, gap: float) -> Solved:
    """Only iterations are timed, and not those since the last check that failed."""
    solver, seconds = pyspiel.CFRPlusSolver(game), 0.0
    while True:
        start = process_time()
        for _ in range(BETWEEN_CHECKS):
            solver.evaluate_and_update_policy()
        latest, policy = process_time() - start, solver.average_policy()
        if (reached := pyspiel.nash_conv(game, policy)) <= gap:
            lead, _ = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)
            return Solved(seconds, lead + 0.5, reached)
        seconds += latest
