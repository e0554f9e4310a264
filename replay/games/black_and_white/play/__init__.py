"""A strategy that counts the rival's tiles, and an evaluation that counts both hands."""

from functools import cache
from itertools import product
from math import sqrt, tanh
from random import Random
from typing import Any

from replay.core import Guide, Move, Seat
from replay.games.black_and_white.rules import BLACK, WHITE, BlackAndWhite, full_set
from replay.games.black_and_white.view import glance

Tiles = tuple[int, ...]


def evaluation(state: BlackAndWhite, player: str) -> float:
    """From the margin to expect if the tiles left were paired by lot, against its spread."""
    hands = dict(state.hands)
    if state.led is not None:
        hands[state.lead] += (state.led,)
    ours, theirs = hands[player], hands[state.rival(player)]
    margin = state.score(player) - state.score(state.rival(player))
    if abs(margin) > len(ours):
        return float(margin > 0)
    to_come = sum((one > other) - (one < other) for one in ours for other in theirs) / len(ours)
    return (1 + tanh((margin + to_come) / sqrt(0.6 * len(ours) - 0.5))) / 2


GUIDE = Guide(evaluation=evaluation, history=("level_losses", "opened_with", "rounds"))


def counter(seat: Seat, rng: Random) -> Move:
    """Lead low. Answer with the tile that does best now, against how it would do later."""
    hand, colour, clues = seat.see(glance)
    if colour is None:
        return Move(seat.player, "play", (rng.choice(hand[:2]),))
    # Each colour is counted apart, since neither says anything of the other.
    full = full_set(seat.setup)
    same, other = (BLACK, WHITE) if colour == "black" else (WHITE, BLACK)
    fits = sorted([(clue[0] == colour, _fitting(*clue)) for clue in clues])
    alike = tuple([tiles for is_same, tiles in fits if is_same])
    now = _unplayed(same, full, alike)[1]
    ways, later = _unplayed(same, full, (*alike, same))
    other_ways, others = _unplayed(other, full, tuple([t for is_same, t in fits if not is_same]))
    to_come = ways * other_ways * (len(hand) - 1) or 1
    gains = [now[t] / ways - (later[t] * other_ways + others[t] * ways) / to_come for t in hand]
    return Move(seat.player, "play", (hand[gains.index(max(gains))],))


def could_be(duel: dict[str, Any], player: str, rival: str) -> list[int]:
    """The rival's tiles that fit one round of the view."""
    colour = duel["tiles"][rival]["colour"]
    if not duel["settled"]:
        return list(BLACK if colour == "black" else WHITE)
    won = duel["winner"] and duel["winner"] == player
    return list(_fitting(colour, duel["tiles"][player]["number"], won))


@cache
def _fitting(colour: str, own: int, won: bool | None) -> Tiles:
    tiles = BLACK if colour == "black" else WHITE
    return tuple(tile for tile in tiles if won == (None if tile == own else own > tile))


@cache
def _unplayed(colour: Tiles, full: Tiles, played: tuple[Tiles, ...]) -> tuple[int, list[int]]:
    """In how many ways the rival can have played one of each of these groups. Over all those
    ways, how many of their other tiles of the colour each tile beats, less those it loses to."""
    tiles = set(colour) & set(full)
    ways = [way for way in product(*played) if len(tiles.intersection(way)) == len(way)]
    left = [tile for way in ways for tile in tiles.difference(way)]
    return len(ways), [sum((own > tile) - (own < tile) for tile in left) for own in full]
