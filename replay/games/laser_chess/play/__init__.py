"""`marksman` and the hints look one move ahead. `strong` searches the sharp lines."""

from random import Random

from replay.core import Guide, Move, Seat
from replay.games.laser_chess.play import guide
from replay.games.laser_chess.play.guide import as_move
from replay.games.laser_chess.rules.board import (
    CENTRE,
    KING,
    LASER,
    NUMBERS,
    RAYS,
    SIDES,
    SQUARE,
    TRIANGLE,
    Action,
    Board,
    Piece,
    distance,
    find,
    fire,
)
from replay.games.laser_chess.rules.state import QUARTERS, LaserChess
from replay.kit.lookahead import AlphaBeta

WORTH = {KING: 1000, TRIANGLE: 6, SQUARE: 4}
QUIET_MOVES_TRIED = 14
# Two players who never overlook a threat would shuffle for ever.
ALERTNESS = 0.6
BUNKER_SHARE = 0.5
# How many positions `strong` searches.
POSITIONS = 220
# About a step towards a pivot. Without it, one winning line would beat `strong` every time.
NOISE = 0.015


def hint(state: LaserChess, actor: str, rng: Random) -> Move:
    legal = list(map(as_action, state.legal_moves(actor)))
    tactician = Tactician(state.board, state.side(actor), state.squares_reflect())
    keen = state.rival(actor) not in state.bunkered and rng.random() < BUNKER_SHARE
    action = tactician.bunkering(legal) if keen else None
    return as_move(actor, action or tactician.choose(legal, rng))


GUIDE = Guide(
    hint=hint,
    sensible_moves=guide.sensible_moves,
    evaluation=guide.evaluation,
    history=("bunkered", "fallen", "last", "shot", "turns"),
)


def marksman(seat: Seat, rng: Random) -> Move:
    side = [entry["player"] for entry in seat.view["sides"]].index(seat.player)
    tactician = Tactician(_board(seat), side, seat.setup.ruling("square-mirror") == "reflects")
    return as_move(seat.player, tactician.choose(list(map(as_action, seat.moves())), rng))


def strong(seat: Seat, rng: Random) -> Move:
    state = LaserChess(seat.setup)
    state.board, state.lead = _board(seat), seat.player
    return AlphaBeta(guide.sharp_moves, POSITIONS).best_move(state, rng, NOISE)


def _board(seat: Seat) -> Board:
    board: Board = [None] * 64
    for shown in seat.view["pieces"]:
        square = NUMBERS[shown["square"]]
        board[square] = Piece(SIDES.index(shown["side"]), shown["kind"], shown["facing"], square)
    return board


def as_action(move: Move) -> Action:
    start, other = NUMBERS[move.args[0]], move.args[1]
    if move.verb == "move":
        return Action(start, NUMBERS[other])
    return Action(start, start, QUARTERS[other])


class Tactician:
    def __init__(self, board: Board, side: int, squares_reflect: bool) -> None:
        self.board, self.side, self.squares_reflect = board, side, squares_reflect
        self.laser, self.other_laser = find(board, side, LASER), find(board, 1 - side, LASER)

    def choose(self, legal: list[Action], rng: Random) -> Action:
        lit = fire(self.board, self.laser, self.squares_reflect).squares()
        tried = [action for action in legal if action.start in lit or action.end in lit]
        tried += rng.sample(legal, min(QUIET_MOVES_TRIED, len(legal)))
        valued = sorted(((self._value(a) + 2 * rng.random(), a) for a in tried), reverse=True)
        if valued[0][0] < WORTH[KING] / 2 and rng.random() < ALERTNESS:
            for value, action in valued[:5]:
                if value > -WORTH[KING] / 2 and not self._loses_king(action):
                    return action
        return valued[0][1]

    def bunkering(self, legal: list[Action]) -> Action | None:
        """A safe step of a centre triangle towards the mouth of the other laser."""
        gun = self.board[self.other_laser]
        assert gun
        mouth = RAYS[self.other_laser][gun.facing][0]
        steps = [
            action
            for action in legal
            if (piece := self.board[action.start])
            and piece.home in CENTRE
            and distance(action.end, mouth) < distance(action.start, mouth)
        ]
        steps.sort(key=lambda action: distance(action.end, mouth))
        for action in steps[:2]:
            if self._value(action) > -WORTH[KING] / 2 and not self._loses_king(action):
                return action
        return None

    def _value(self, action: Action) -> float:
        board = action.played_on(self.board)
        shot = fire(board, self.laser, self.squares_reflect)
        threat = fire(board, self.other_laser, self.squares_reflect)
        value = self._gain(board, shot.hits) + 0.4 * min(0, self._gain(board, threat.hits))
        return value - guide.steps_to_pivot(board, self.side, shot.squares())

    def _gain(self, board: Board, hits: tuple[int, ...]) -> float:
        pieces = filter(None, (board[square] for square in hits))
        return sum(WORTH[p.kind] * (-1.5 if p.side == self.side else 1) for p in pieces)

    def _loses_king(self, action: Action) -> bool:
        """Whether the opponent could hit the king with the reply."""
        board = action.played_on(self.board)
        king = find(board, self.side, KING)
        shot = fire(board, self.other_laser, self.squares_reflect)
        return king in shot.hits or any(
            king in fire(reply.played_on(board), self.other_laser, self.squares_reflect).hits
            for reply in guide.actions(board, 1 - self.side, shot.squares())
        )
