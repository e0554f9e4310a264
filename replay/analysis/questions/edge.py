"""The questions that tell whether a duel favours whoever goes first."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from replay.analysis.play import Lineup, sample_setup
from replay.analysis.questions.duels import effort_of, require_duel, strongest
from replay.analysis.questions.question import Question
from replay.analysis.solving import looks_solvable
from replay.analysis.solving.playouts import length_of
from replay.core import Game, Malformed, Number, Option, Setup
from replay.record import Record

__all__ = ["edge_questions"]

EDGE_WORK = 1_500_000
FEWEST_MATCHES, MOST_MATCHES = 100, 2_000
# Of the sizes that an option allows and that can be solved, so many of the largest.
SIZES = 3


@cache
def edge_questions(game: Game) -> tuple[tuple[Record, Question], ...]:
    """Each is a `solve` of a record with no moves: first the smaller set-ups, and last the full
    game. `language.edge` words their answers. Raises Unanswerable for a game that is no duel."""
    require_duel(game)
    full = sample_setup(game)
    smaller = [
        setup
        for option in game.option_named.values()
        for setup in list(_solvable(full, option))[-SIZES:]
    ]
    # Only a solution is of use here, so a queue need not play many matches in case there is none.
    solved = [(Record.of(setup, (), "simulated"), Question("solve", runs=1)) for setup in smaller]
    return (*solved, (Record.of(full, (), "simulated"), _played_out(full)))


def _solvable(full: Setup, option: Option) -> Iterator[Setup]:
    """From the option's least value up. Another reading is used only if it alone ends the game."""
    if option.per or not isinstance(option.kind, Number) or not isinstance(option.default, int):
        return
    points = full.game.ruling_named.values()
    readings = [{}, *({point.name: value} for point in points for value in point.values[1:])]
    for size in range(option.kind.low, option.default):
        setups = (replace(full, options={option.name: size}, rulings=one) for one in readings)
        if not (setup := next(filter(_is_small, setups), None)):
            return
        yield setup


def _is_small(setup: Setup) -> bool:
    try:
        return looks_solvable(setup.start())
    except Malformed:
        return False


def _played_out(full: Setup) -> Question:
    """The strongest strategy against itself, unless it could play too few matches to tell."""
    game, length = full.game, length_of(full.start())
    for name in (strongest(game), game.default_strategy):
        matches = EDGE_WORK // (length * effort_of(game, Lineup(game, name)))
        if matches >= FEWEST_MATCHES:
            break
    return Question("solve", then=name, runs=min(MOST_MATCHES, max(FEWEST_MATCHES, matches)))
