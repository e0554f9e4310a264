"""Ways to bet, from what a player can see."""

from collections.abc import Iterator
from itertools import takewhile
from random import Random
from statistics import fmean
from typing import Any

from replay.core import DEALER, Guide, Move, Seat
from replay.games.indian_holdem.rules.cards import CARDS, fold_penalty, strength
from replay.games.indian_holdem.rules.state import IndianHoldem

WEAK, STRONG, NEARLY_SURE = 0.35, 0.7, 0.95
BLUFF_SHARE = 0.1
# A big bet from the opponent suggests that our own card is poor.
RESPECT = 0.15


def hint(state: IndianHoldem, actor: str, rng: Random) -> Move:
    sensible = restless(Seat(state, actor), rng) if actor != DEALER else None
    return sensible or state.random_move(actor, rng)


def sensible_moves(state: IndianHoldem, actor: str) -> Iterator[Move]:
    """Of the raises, which are listed last, only a few sizes."""
    yield from takewhile(lambda move: move.verb != "raise", state.legal_moves(actor))
    pot, most = state.pot(), state.raise_limit(actor)
    for size in (1, pot // 2, pot, 2 * pot, most // 4, most // 2):
        yield bet_of(actor, size, most)


def evaluation(state: IndianHoldem, player: str) -> float:
    """The share of all the chips. A bet is still its owner's, and a carried pot is shared."""
    own = state.chips[player] + state.bets[player] + state.carried / 2
    return own / (sum(state.chips.values()) + state.pot())


GUIDE = Guide(
    hint=hint,
    sensible_moves=sensible_moves,
    evaluation=evaluation,
    history=("hands", "round", "shoves", "swapped"),
)


def counting(seat: Seat, rng: Random) -> Move | None:
    view, player = seat.view, seat.player
    # A swap is worth more once the opponent's card is showing.
    if view["to_bet"] is None:
        return None
    chance, penalty = _outlook(view, player, seat.setup.option("double-penalty"))
    is_outranked = chance < WEAK and _rival(view, player)["combination"] != "plain"
    if player in view["may_swap"] and is_outranked:
        return Move(player, "swap")
    if view["to_bet"] != player:
        return None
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


def restless(seat: Seat, rng: Random) -> Move | None:
    """A hint: `counting`, but bolder as the hands go by, so that a filled-in match ends."""
    move, view = counting(seat, rng), seat.view
    if move is None or rng.random() > (view["hand"] - 5) / 20:
        return move
    if move.verb == "raise" and move.args[0] > 1:
        return Move(seat.player, "all-in")
    if move.verb == "fold" and view["may_call"] and _outlook(view, seat.player, 0)[0] > WEAK:
        return Move(seat.player, "call")
    return move


def always_all_in(seat: Seat, rng: Random) -> Move | None:
    if seat.view["to_bet"] != seat.player:
        return None
    return Move(seat.player, "all-in" if seat.view["most_raise"] else "call")


def bet_of(player: str, size: int, most: int) -> Move:
    """`size` is the chips to raise, with 0 for a call and -1 for a fold."""
    if size <= 0:
        return Move(player, "fold" if size else "call")
    return Move(player, "all-in") if size >= most else Move(player, "raise", (size,))


def _rival(view: dict[str, Any], player: str) -> dict[str, Any]:
    rival: dict[str, Any] = next(place for place in view["seats"] if place["player"] != player)
    return rival


def _outlook(view: dict[str, Any], player: str, for_double: int) -> tuple[float, float]:
    """The chance of winning a showdown, a tie counting half, and the average cost of folding."""
    community = view["community"]
    theirs = strength(_rival(view, player)["card"], community)
    strengths = [strength(card, community) for card in CARDS]
    wins = [1 if ours > theirs else 0.5 if ours == theirs else 0 for ours in strengths]
    penalties = [fold_penalty(card, community, for_double) for card in CARDS]
    unseen = [entry["left"] for entry in view["unseen"]]
    return fmean(wins, unseen), fmean(penalties, unseen)
