"""The strong player weighs every hand and kind of rival that fits the rounds so far.

It mixes its tiles, so that a rival who knows how it plays cannot beat each one by a little.
"""

from random import Random
from typing import Any

import numpy as np

from replay.core import Move, Seat
from replay.games.black_and_white.play import could_be
from replay.games.black_and_white.play.habits import PRIOR, answers, leads, plans
from replay.games.black_and_white.rules import full_set
from replay.kit.regret import Array

__all__ = ["mixture", "strong"]

# How often the rival is taken to keep to a habit. Otherwise they have seen through our mixture.
TRUST = 0.65
# A tile that is worse by this much chance of winning is played about a third as often.
LOOSENESS = 0.012
PASSES, STEP = 40, 0.12


def strong(seat: Seat, rng: Random) -> Move:
    shares = mixture(seat)
    return Move(seat.player, "play", (rng.choices(list(shares), list(shares.values()))[0],))


def mixture(seat: Seat) -> dict[int, float]:
    """How often to play each tile."""
    view, player, size = seat.view, seat.player, len(full_set(seat.setup))
    (rival,) = set(view["scores"]) - {player}
    tiles = np.array([move.args[0] for move in seat.moves()])
    settled = [duel for duel in view["rounds"] if duel["settled"]]
    hands, belief = _belief(settled, player, rival, size)
    ours, we_lead = int((1 << tiles).sum()), len(settled) == len(view["rounds"])
    margin = view["scores"][player] - view["scores"][rival]
    # What the rival has seen when they choose: the colour of our tile if we lead, or else nothing.
    seen = tiles % 2 * we_lead
    if we_lead:
        often = answers(np.array([ours]), hands, size)[:, 0].swapaxes(1, 2)[:, seen]
    else:
        led = _only(leads(hands), could_be(view["rounds"][-1], player, rival))
        often = led[:, None][:, seen]
    # By kind of rival, our tile, their hand and their tile.
    weights, chances = often * belief[:, None, :, None], np.zeros(often.shape)
    weights /= weights[:, 0].sum()
    rows, theirs = np.nonzero(often[0, 0])
    for number, tile in enumerate(tiles.tolist()):
        result = np.sign(tile - theirs)
        next_lead = np.where(result, result > 0, we_lead).astype(int)
        chances[:, number, rows, theirs] = plans(size).chance(
            next_lead, ours - (1 << tile), hands[rows] - (1 << theirs), margin + result
        )
    return dict(zip(tiles.tolist(), _balance(weights, chances, seen).tolist(), strict=True))


def _balance(weights: Array, chances: Array, seen: Array) -> Array:
    """We and a rival who sees through us lean, step by step, to what does better against the
    other. After this round that rival is judged as one with no habit to exploit."""
    by_habit = (weights * chances).sum(axis=(0, 2, 3))
    # Near a sure win or a sure loss, small differences are all there is to play for.
    scale = LOOSENESS * max(4 * by_habit.max() * (1 - by_habit.max()), 1e-3)
    by_habit, unread = by_habit / scale, chances[0] / scale
    hands, is_held = weights[:, 0].sum(axis=(0, 2)), weights[0, 0] > 0
    alike = seen[:, None] == seen
    liking, their_liking, total = np.zeros(len(seen)), np.zeros(unread.shape), np.zeros(len(seen))
    for number in range(PASSES):
        ours = _shares(liking)
        given = alike * (ours + 1e-12)
        losses = np.tensordot(given / given.sum(axis=1, keepdims=True), unread, 1)
        their_liking -= STEP * (losses + their_liking)
        theirs = _shares(np.where(is_held, their_liking, -1e12))
        values = TRUST * by_habit + (1 - TRUST) * (theirs * unread).sum(axis=2) @ hands
        liking += STEP * (values - liking)
        total += number * _shares(liking)
    shares: Array = total / total.sum()
    return shares


def _shares(liking: Array) -> Array:
    odds: Array = np.exp(liking - liking.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def _belief(
    rounds: list[dict[str, Any]], player: str, rival: str, size: int
) -> tuple[Array, Array]:
    """The hands that the rival may hold, and the weight of each for each kind of rival."""
    ours = full = (1 << size) - 1
    hands, belief = np.array([full]), PRIOR[:, None]
    for duel in rounds:
        own = duel["tiles"][player]["number"]
        if duel["leader"] == player:
            often = answers(np.array([ours]), hands, size)[:, 0, :, own % 2]
        else:
            often = leads(hands)
        rows, theirs = np.nonzero(_only(often, could_be(duel, player, rival))[0])
        weights = belief[:, rows] * often[:, rows, theirs]
        hands, merged = np.unique(hands[rows] - (1 << theirs), return_inverse=True)
        belief = np.array([np.bincount(merged, kind) for kind in weights]) / weights.sum()
        ours -= 1 << own
        if not ours:
            ours, hands = full, np.array([full])
    return hands, belief


def _only(often: Array, tiles: list[int]) -> Array:
    kept: Array = often * np.isin(np.arange(often.shape[-1]), tiles)
    return kept
