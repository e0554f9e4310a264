"""How people trade, and a strategy."""

from itertools import groupby
from operator import attrgetter
from random import Random

from replay.core import DEALER, Guide, Move, Seat
from replay.games.status_exchange.play.aiming import aim, hint, needs
from replay.games.status_exchange.play.seating import SEATING
from replay.games.status_exchange.rules.state import CITIZEN, CONDEMNED, StatusExchange
from replay.games.status_exchange.view import own_hand

# Time runs out after about this many exchanges a player, when play is simulated.
USUAL_EXCHANGES = 3


def urge(state: StatusExchange, actor: str) -> float:
    return 1 / USUAL_EXCHANGES if actor == DEALER else 1.0


GUIDE = Guide(
    urge=urge,
    hint=hint,
    aim=aim,
    needs=needs,
    fragile=("score",),
    history=("journey", "witnessed"),
    seating=SEATING,
)


def trader(seat: Seat, rng: Random) -> Move | None:
    """Take a card that may score to the table, and be rid of the condemned one at any price."""
    hand = seat.see(own_hand)
    if hand == [CITIZEN] and rng.random() < 0.5:
        return None
    moves = (m for m in seat.moves() if m.args[1] in (CONDEMNED, None) or CONDEMNED not in hand)
    # Official exchanges are listed first, if any is left.
    verb, alike = next(groupby(moves, attrgetter("verb")), (None, ()))
    return rng.choice(list(alike)) if verb == "exchange" or CONDEMNED in hand else None
