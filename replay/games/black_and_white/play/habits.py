"""Four kinds of rival, and our chance against each from every pair of hands.

A hand is a number with one bit for each tile. The chances are worked out backwards from the last
round, as if we knew the rival's hand but not which tile they have put down.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from replay.games.black_and_white.rules import TILES
from replay.kit.regret import Array

__all__ = ["PRIOR", "Plans", "answers", "leads", "plans"]

# A rival who plays at random, and three who count tiles and lead low, anyhow or high.
PRIOR = np.array([0.25, 0.35, 0.25, 0.15])
LEANING = np.array([0, -1, 0, 1])
COUNTS = np.array([0, 1, 1, 1])
# How often anyone plays a tile at random, and how large a gain those who count can overlook.
WHIM, VAGUENESS = 0.15, 0.03
# A lead of this many points cannot be lost.
SAFE = len(TILES) // 2 + 1
NUMBERS = np.array(TILES)
BEATS = np.sign(NUMBERS[:, None] - NUMBERS)
IS_COLOUR = np.array([NUMBERS % 2 == 0, NUMBERS % 2 == 1])


def _held(hands: Array) -> Array:
    held: Array = hands[:, None] >> NUMBERS & 1
    return held


def _shares(weights: Array, held: Array) -> Array:
    weights = weights * held
    shares: Array = (1 - WHIM) * weights / weights.sum(axis=-1, keepdims=True)
    shares += WHIM * held / held.sum(axis=-1, keepdims=True)
    return shares


def leads(theirs: Array) -> Array:
    """How often the rival leads each tile: by kind of rival, their hand and the tile."""
    held = _held(theirs)
    return _shares(np.exp(0.8 * LEANING[:, None, None] * held.cumsum(axis=1)), held)


def answers(ours: Array, theirs: Array, tiles: int) -> Array:
    """By kind of rival, our hand, theirs, the colour that we lead, and their answer.

    One who counts plays the tile that does best now, against how it would do later. They know
    how many of each colour we hold, and have some idea which.
    """
    held, in_set = _held(ours)[:, None] * IS_COLOUR, IS_COLOUR * (tiles > NUMBERS)
    counts = held.sum(axis=2, keepdims=True)
    guess = (held + counts * in_set / np.maximum(1, in_set.sum(axis=1, keepdims=True))) / 2
    now = guess / np.maximum(1, counts)
    rounds_after = np.maximum(1, counts.sum(axis=1, keepdims=True) - 1)
    later = (guess.sum(axis=1, keepdims=True) - now) / rounds_after
    keenness = np.exp(COUNTS[:, None, None, None] * ((now - later) @ BEATS.T) / VAGUENESS)
    return _shares(keenness[:, :, None], _held(theirs)[:, None])


class Plans(NamedTuple):
    # Each hand's number among the hands of its size.
    places: Array
    # For each size of hand: by kind of rival, whether we lead, our hand, theirs, and our margin.
    chances: list[Array]

    def chance(self, we_lead: Array, ours: int, theirs: Array, margin: Array) -> Array:
        """By kind of rival. A level set counts a half."""
        table, margin = self.chances[ours.bit_count()], np.clip(margin, -SAFE, SAFE) + SAFE
        found: Array = table[:, we_lead, self.places[ours], self.places[theirs], margin]
        return found


@cache
def plans(tiles: int) -> Plans:
    margins, places = np.arange(2 * SAFE + 1), np.zeros(1 << tiles, int)
    ends = ((1 + np.sign(margins - SAFE)) / 2).astype(np.float32)
    chances = [np.broadcast_to(ends, (len(PRIOR), 2, 1, 1, len(margins)))]
    up, down = np.minimum(margins + 1, 2 * SAFE), np.maximum(margins - 1, 0)
    for size in range(1, tiles):
        held = np.array(list(combinations(range(tiles), size)))
        hands, count = (1 << held).sum(axis=1), np.arange(len(held))
        places[hands] = count
        rest = places[hands[:, None] - (1 << held)]
        # Axes from here on: our hand, theirs, our tile, theirs, and the margin.
        one, other = count[:, None, None, None], count[None, :, None, None]
        our, their = held[:, None, :, None], held[None, :, None, :]
        left = rest[:, None, :, None], rest[None, :, None, :]
        answered, led = answers(hands, hands, tiles), leads(hands)
        level = np.zeros((len(PRIOR), 2, len(held), len(held), len(margins)), np.float32)
        for kind, (following, leading) in enumerate(chances[-1]):
            lost, won, result = following[..., down], leading[..., up], BEATS[our, their] + 1
            often = answered[kind][one, other, our % 2, their].astype(np.float32)
            then = np.array([lost, leading, won])[result, *left]
            level[kind, 1] = (often[..., None, :] @ then)[..., 0, :].max(axis=2)
            # We answer once for each colour that they may lead.
            often = (led[kind][count[:, None], held] * IS_COLOUR[:, held]).astype(np.float32)
            then = np.array([lost, following, won])[result, *left]
            level[kind, 0] = (often.swapaxes(0, 1)[:, None] @ then).max(axis=2).sum(axis=2)
        chances.append(level)
    return Plans(places, chances)
