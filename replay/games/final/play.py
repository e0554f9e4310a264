"""A strategy that keeps the copy and the nullify for a strong item, or a game that must be won."""

from random import Random

from replay.core import DEALER, Guide, Move, Seat
from replay.games.final import view
from replay.games.final.rules.seasons import SEASONS
from replay.games.final.rules.state import WINS_NEEDED, Final

STRONG_ITEM = 0.6


def hint(state: Final, actor: str, rng: Random) -> Move:
    return state.random_move(actor, rng) if actor == DEALER else patient(Seat(state, actor), rng)


GUIDE = Guide(hint=hint, history=("nullified", "supports"))


def patient(seat: Seat, rng: Random) -> Move:
    moves = seat.moves() if seat.see(view.is_playing) else ()
    plays = [move for move in moves if move.verb in ("copy", "nullify")]
    if not plays:
        return seat.random_move(rng)
    items = SEASONS[seat.setup.option("variant")].items
    best = max(plays, key=lambda move: items[move.args[0]].wins)
    wins, scores = items[best.args[0]].wins, seat.see(view.scores)
    must_win = sum(scores.values()) - scores[seat.player] == WINS_NEEDED - 1
    is_time = wins >= STRONG_ITEM or (must_win and wins > 0.5)
    return best if is_time else Move(seat.player, "pass")
