"""A one-move look-ahead, shared by `marksman` and by the hints that fill gaps."""

from random import Random

from replay.core import Guide, Move, Seat
from replay.games.laser_chess.play.guide import ACTIONS_FROM, as_move, evaluation, sensible_moves
from replay.games.laser_chess.rules.board import (
    CENTRE,
    KING,
    LASER,
    NUMBERS,
    RAYS,
    SIDES,
    SPLITTER,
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

WORTH = {KING: 1000, TRIANGLE: 6, SQUARE: 4}
QUIET_MOVES_TRIED = 14
# Two players who never overlook a threat would shuffle for ever.
ALERTNESS = 0.6
BUNKER_SHARE = 0.5


def hint(state: LaserChess, actor: str, rng: Random) -> Move:
    legal = list(map(as_action, state.legal_moves(actor)))
    tactician = Tactician(state.board, state.side(actor), state.squares_reflect())
    keen = state.rival(actor) not in state.bunkered and rng.random() < BUNKER_SHARE
    action = tactician.bunkering(legal) if keen else None
    return as_move(actor, action or tactician.choose(legal, rng))


GUIDE = Guide(
    hint=hint,
    sensible_moves=sensible_moves,
    evaluation=evaluation,
    history=("bunkered", "fallen", "last", "shot", "turns"),
)


def marksman(seat: Seat, rng: Random) -> Move:
    board: Board = [None] * 64
    for shown in seat.view["pieces"]:
        square = NUMBERS[shown["square"]]
        board[square] = Piece(SIDES.index(shown["side"]), shown["kind"], shown["facing"], square)
    side = [entry["player"] for entry in seat.view["sides"]].index(seat.player)
    tactician = Tactician(board, side, seat.setup.ruling("square-mirror") == "reflects")
    return as_move(seat.player, tactician.choose(list(map(as_action, seat.moves())), rng))


def as_action(move: Move) -> Action:
    start, other = NUMBERS[move.args[0]], move.args[1]
    if move.verb == "move":
        return Action(start, NUMBERS[other])
    return Action(start, start, QUARTERS[other])


def actions(board: Board, side: int) -> list[Action]:
    """What a side could do on a board that is only imagined, whatever the ruling on blocking."""
    return [
        action
        for square, piece in enumerate(board)
        if piece and piece.side == side
        for action in ACTIONS_FROM[square]
        if action.fits(piece, board)
    ]


class Tactician:
    def __init__(self, board: Board, side: int, squares_reflect: bool) -> None:
        self.board, self.side, self.squares_reflect = board, side, squares_reflect
        self.laser, self.other_laser = find(board, side, LASER), find(board, 1 - side, LASER)
        self.target = find(board, 1 - side, KING)
        self.mirrors = [
            square
            for square, piece in enumerate(board)
            if piece and piece.side == side and piece.kind in (TRIANGLE, SPLITTER)
        ]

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
        # A mirror where the beam crosses the king's rank or file can turn it onto the king.
        file, rank = self.target % 8, self.target // 8
        pivots = [n for n in shot.squares() if (n % 8 == file or n // 8 == rank) and not board[n]]
        mirrors = [action.end if square == action.start else square for square in self.mirrors]
        return value - min((distance(m, pivot) for m in mirrors for pivot in pivots), default=6)

    def _gain(self, board: Board, hits: tuple[int, ...]) -> float:
        pieces = filter(None, (board[square] for square in hits))
        return sum(WORTH[p.kind] * (-1.5 if p.side == self.side else 1) for p in pieces)

    def _loses_king(self, action: Action) -> bool:
        """Whether the opponent could hit the king with the reply."""
        board = action.played_on(self.board)
        king = find(board, self.side, KING)
        shot = fire(board, self.other_laser, self.squares_reflect)
        lit = shot.squares()
        return king in shot.hits or any(
            king in fire(reply.played_on(board), self.other_laser, self.squares_reflect).hits
            for reply in actions(board, 1 - self.side)
            if reply.start in lit or reply.end in lit
        )
