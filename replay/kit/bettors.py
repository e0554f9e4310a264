"""Simple ways to play a game of `Betting`, from what a player can see, and its guide's parts."""

from collections.abc import Iterator
from itertools import takewhile
from random import Random
from typing import Any

from replay.core import Move, Seat
from replay.kit.betting import Betting, betting_view

__all__ = [
    "WEAK", "always_all_in", "bet_by_chance", "bet_of", "bet_told", "emboldened", "evaluation",
    "is_restless", "sensible_moves", "size_of",
]  # fmt: skip

WEAK, STRONG, NEARLY_SURE = 0.35, 0.7, 0.95
BLUFF_SHARE = 0.1
# A big bet from the opponent suggests that our chance is less than it looks.
RESPECT = 0.15
VERBS_TOLD = {
    "called": "call", "called-at-once": "call", "checked": "call", "folded": "fold",
    "all-in": "all-in",
}  # fmt: skip


def bet_of(player: str, size: int, most: int) -> Move:
    """`size` is the chips to raise, with 0 for a call and -1 for a fold."""
    if size <= 0:
        return Move(player, "fold" if size else "call")
    return Move(player, "all-in") if size >= most else Move(player, "raise", (size,))


def size_of(move: Move, most: int) -> int:
    """The reverse of `bet_of`."""
    return {"fold": -1, "call": 0, "all-in": most}.get(move.verb, int(sum(move.args)))


def bet_told(key: str, details: dict[str, Any]) -> Move | None:
    """The bet that an event tells of, if it tells of one."""
    if key == "raised":
        return Move(details["player"], "raise", (details["chips"],))
    return Move(details["player"], VERBS_TOLD[key]) if key in VERBS_TOLD else None


def sensible_moves(state: Betting, actor: str) -> Iterator[Move]:
    """Of the raises, which are listed last, only a few sizes."""
    yield from takewhile(lambda move: move.verb != "raise", state.legal_moves(actor))
    pot, most = state.pot(), state.raise_limit(actor)
    for size in (1, pot // 2, pot, 2 * pot, most // 4, most // 2):
        yield bet_of(actor, size, most)


def evaluation(state: Betting, player: str) -> float:
    """The share of all the chips. A bet is still its owner's, and a carried pot is shared."""
    own = state.chips[player] + state.staked(player) + state.carried / 2
    return own / (sum(state.chips.values()) + state.pot())


def bet_by_chance(
    view: dict[str, Any], player: str, chance: float, penalty: float, rng: Random
) -> Move:
    """`chance` is of winning a showdown, and `penalty` what a fold costs beyond the pot."""
    owed, pot, most = view["to_call"], view["pot"], view["most_raise"]
    if most and (chance >= STRONG or rng.random() < BLUFF_SHARE * (not owed)):
        shorter_stack = min(view["scores"].values())
        size = round((pot + shorter_stack / 4) * chance * rng.uniform(0.4, 1.2))
        sure = chance >= NEARLY_SURE and rng.random() < 0.3
        if sure or chance >= NEARLY_SURE or not owed or owed < shorter_stack / 6:
            return bet_of(player, most if sure else max(1, size), most)
    price = owed or int(not view["may_call"])
    doubted = chance - RESPECT * owed / pot * 4 * chance * (1 - chance)
    if doubted * (pot + price + (price - owed)) - price < -penalty:
        return Move(player, "fold")
    return Move(player, "call") if view["may_call"] else bet_of(player, 1, most)


def is_restless(view: dict[str, Any], rng: Random) -> bool:
    """More often as the hands go by, so that a match that is filled in from hints ends."""
    return bool(rng.random() <= (view["hand"] - 5) / 20)


def emboldened(move: Move, view: dict[str, Any], chance: float) -> Move:
    if move.verb == "raise" and move.args[0] > 1:
        return Move(move.actor, "all-in")
    if move.verb == "fold" and view["may_call"] and chance > WEAK:
        return Move(move.actor, "call")
    return move


def always_all_in(seat: Seat, rng: Random) -> Move | None:
    view = seat.see(betting_view)
    if view["to_bet"] != seat.player:
        return None
    return Move(seat.player, "all-in" if view["most_raise"] else "call")
