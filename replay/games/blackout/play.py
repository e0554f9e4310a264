"""How people cross in the dark, and two strategies that guess."""

from random import Random

from replay.core import Guide, Move, Seat
from replay.games.blackout.rules import Blackout
from replay.games.blackout.view import glance


def hint(state: Blackout, actor: str, rng: Random) -> Move:
    """Teammates mostly do as the one before them did."""
    if state.phase != "dark":
        return state.random_move(actor, rng)
    odds = 0.5 if not state.dark.cast else 0.7 if state.crossed() else 0.05
    return Move(actor, "cross" if rng.random() < odds or not state.reds_left() else "stay")


GUIDE = Guide(hint=hint, history=("past", "round", "starts"))


def guess(seat: Seat, rng: Random, *, together: bool = False) -> Move:
    phase, reds_left, tip, before = seat.see(glance)
    if phase == "press":
        suspects = rng.random() < 0.5 if tip is None else tip
        return Move(seat.player, "press", ("red" if suspects and reds_left else "green",))
    if phase != "dark":
        return seat.random_move(rng)
    if not reds_left:
        crosses = True
    elif not before:
        crosses = rng.random() < 0.5
    else:
        # Once one has crossed, a second adds nothing to the chance of red.
        crosses = any(before) and (together or rng.random() < 0.25)
    return Move(seat.player, "cross" if crosses else "stay")
