"""The strong player searches the sharp lines, as deep as its budget allows."""

from random import Random

from replay.core import Move, Seat
from replay.games.laser_chess.play.guide import sharp_moves
from replay.games.laser_chess.rules.board import NUMBERS, SIDES, Piece
from replay.games.laser_chess.rules.state import LaserChess
from replay.kit.lookahead import AlphaBeta

__all__ = ["strong"]

POSITIONS = 220
# About a step towards a pivot. Without it, one winning line would beat the player every time.
NOISE = 0.015


def strong(seat: Seat, rng: Random) -> Move:
    state = LaserChess(seat.setup)
    state.board, state.lead = [None] * 64, seat.player
    for shown in seat.view["pieces"]:
        square = NUMBERS[shown["square"]]
        side = SIDES.index(shown["side"])
        state.board[square] = Piece(side, shown["kind"], shown["facing"], square)
    return AlphaBeta(sharp_moves, POSITIONS).best_move(state, rng, NOISE)
