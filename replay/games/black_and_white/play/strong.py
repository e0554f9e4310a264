"""The strong player weighs every hand and kind of rival that fits the rounds so far."""

from random import Random
from typing import Any

import numpy as np

from replay.core import Move, Seat
from replay.games.black_and_white.play import could_be
from replay.games.black_and_white.play.habits import PRIOR, answers, leads, plans
from replay.games.black_and_white.rules import full_set
from replay.kit.regret import Array

__all__ = ["strong"]

# A tile that is worse by this much chance of winning is played about a third as often.
LOOSENESS = 0.012


def strong(seat: Seat, rng: Random) -> Move:
    view, player, size = seat.view, seat.player, len(full_set(seat.setup))
    (rival,) = set(view["scores"]) - {player}
    tiles = [move.args[0] for move in seat.moves()]
    settled = [duel for duel in view["rounds"] if duel["settled"]]
    hands, belief = _belief(settled, player, rival, size)
    ours, we_lead = sum(1 << tile for tile in tiles), len(settled) == len(view["rounds"])
    margin = view["scores"][player] - view["scores"][rival]
    chances = []
    for tile in tiles:
        if we_lead:
            often = answers(np.array([ours]), hands, size)[:, 0, :, tile % 2]
        else:
            often = _only(leads(hands), could_be(view["rounds"][-1], player, rival))
        rows, theirs = np.nonzero(often[0])
        weights, result = belief[:, rows] * often[:, rows, theirs], np.sign(tile - theirs)
        next_lead = np.where(result, result > 0, we_lead).astype(int)
        then = plans(size).chance(
            next_lead, ours - (1 << tile), hands[rows] - (1 << theirs), margin + result
        )
        chances.append(float((weights * then).sum() / weights.sum()))
    # Near a sure win or a sure loss, small differences are all there is to play for.
    best = max(chances)
    looseness = LOOSENESS * 4 * best * (1 - best) + 1e-6
    odds = np.exp((np.array(chances) - best) / looseness)
    return Move(player, "play", (rng.choices(tiles, odds.tolist())[0],))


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
