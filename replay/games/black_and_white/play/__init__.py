"""A strategy that counts the rival's tiles, and an evaluation that counts both hands."""

from collections import Counter
from math import sqrt, tanh
from random import Random
from typing import Any

from replay.core import Guide, Move, Seat
from replay.games.black_and_white.rules import BLACK, WHITE, BlackAndWhite, full_set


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
    tiles = [move.args[0] for move in seat.moves()]
    rounds, full = seat.view["rounds"], full_set(seat.setup)
    rounds = rounds[sum(duel["settled"] for duel in rounds) // len(full) * len(full) :]
    if not rounds or rounds[-1]["settled"]:
        return Move(seat.player, "play", (rng.choice(tiles[:2]),))
    rival = rounds[-1]["leader"]
    hands = Counter({frozenset(full): 1})
    for duel in rounds:
        led: Counter[int] = Counter()
        before, hands = hands, Counter()
        for tile in could_be(duel, seat.player, rival):
            for hand, ways in before.items():
                if tile in hand:
                    hands[hand - {tile}] += ways
                    led[tile] += ways
    later = Counter({t: sum(ways for hand, ways in hands.items() if t in hand) for t in full})
    best = max(tiles, key=lambda tile: _edge(tile, led) - _edge(tile, later))
    return Move(seat.player, "play", (best,))


def could_be(duel: dict[str, Any], player: str, rival: str) -> list[int]:
    """The rival's tiles that fit the colour and the result of one round."""
    tiles = BLACK if duel["tiles"][rival]["colour"] == "black" else WHITE
    if not duel["settled"]:
        return list(tiles)
    own = duel["tiles"][player]["number"]
    return [t for t in tiles if duel["winner"] == (None if t == own else (player, rival)[t > own])]


def _edge(tile: int, rivals: Counter[int]) -> float:
    net = sum(ways * ((tile > rival) - (tile < rival)) for rival, ways in rivals.items())
    return net / (rivals.total() or 1)
