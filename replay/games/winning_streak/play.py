"""A backer loses on purpose. Everyone else can do no better than chance."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from random import Random

from replay.core import DEALER, Condition, Guide, Move, Seat
from replay.games.winning_streak.rules import BEATS, THROWS, WinningStreak
from replay.kit.favourites import favourites

# What a player and their backers agree on, if nothing was announced.
AGREED = "rock"


def by_agreement(seat: Seat, rng: Random) -> Move:
    player, opponent = seat.view["runner"], seat.view["to_come"][0]
    if seat.setup.option("backs", opponent) != player:
        return seat.random_move(rng)
    agreed = seat.view["announced"].get(player, AGREED)
    return Move(seat.player, "throw", (agreed if seat.player == player else BEATS[agreed],))


def aim(state: WinningStreak, actor: str, rng: Random, wanted: Sequence[Condition]) -> Move:
    """The second hand of a bout leans towards the recorded winner."""
    winner, _ = favourites(wanted)
    if actor == DEALER or not winner or not state.hands.cast or rng.random() < 0.5:
        return state.random_move(actor, rng)
    ((_, other),) = state.hands.cast
    should_lose = (actor == state.lead) != (state.lead == winner)
    throws = [t for t in THROWS if t != other and (t == BEATS[other]) == should_lose]
    return Move(actor, "throw", (throws[0],))


def evaluation(state: WinningStreak, player: str) -> float:
    """The chance of the longer streak, if backers lose on purpose and other bouts are even."""
    ours, theirs = _longest(state, player), _longest(state, state.rival(player))
    pairs = product(ours.items(), theirs.items())
    return sum(p * q * ((one > other) + (one == other) / 2) for (one, p), (other, q) in pairs)


def _longest(state: WinningStreak, player: str) -> dict[int, float]:
    """The chance of each longest streak. A line not yet drawn is taken in the roster's order."""
    line, streak = (*state.line, *state.outside_line()), 0
    if player == state.lead:
        line, streak = line[state.met :], state.streak
    elif player == state.players[0]:
        line = ()
    runs = {(streak, state.longest[player]): 1.0}
    for opponent in line:
        wins = 1 if state.setup.option("backs", opponent) == player else 0.5
        before, runs = runs, defaultdict(float)
        for (streak, longest), chance in before.items():
            runs[streak + 1, max(longest, streak + 1)] += chance * wins
            runs[0, longest] += chance * (1 - wins)
    chances: dict[int, float] = defaultdict(float)
    for (_, longest), chance in runs.items():
        chances[longest] += chance
    return chances


GUIDE = Guide(
    evaluation=evaluation,
    aim=aim,
    history=("announced", "beaten_by", "bouts", "last_shown", "round"),
)
