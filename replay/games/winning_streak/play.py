"""A backer loses on purpose. Everyone else can do no better than chance."""

from collections.abc import Sequence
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


GUIDE = Guide(aim=aim, history=("announced", "beaten_by", "bouts", "last_shown", "round"))
