"""A turn: one step or rotation, then the shot."""

from collections.abc import Iterator
from random import Random
from typing import Any

from replay.core import Move, Refusal, Setup, State
from replay.games.laser_chess.board import (
    CENTRE,
    KING,
    LASER,
    NAMES,
    NEIGHBOURS,
    NUMBERS,
    RAYS,
    SIDES,
    SPLITTER,
    STEPS,
    TRIANGLE,
    Piece,
    Shot,
    find,
    fire,
    first_in_line,
    lay_out,
)
from replay.games.laser_chess.tactics import EVERY_ACTION, Action, Tactician, actions

QUARTERS = {"left": -1, "right": 1}
BUNKER_SHARE = 0.5


def as_move(player: str, action: Action) -> Move:
    if action.quarters:
        return Move(
            player, "rotate", (NAMES[action.start], "right" if action.quarters > 0 else "left")
        )
    return Move(player, "move", (NAMES[action.start], NAMES[action.end]))


def as_action(move: Move) -> Action:
    start, other = NUMBERS[move.args[0]], move.args[1]
    return (
        Action(start, NUMBERS[other])
        if move.verb == "move"
        else Action(start, start, QUARTERS[other])
    )


class LaserChess(State):
    """`owners` and `lasers` are by side. `fallen` holds (turn, square, piece)."""

    __slots__ = ("board", "bunkered", "fallen", "lasers", "last", "owners", "shot", "turns")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.board = list(lay_out(setup.option("dark"), setup.option("cream")))
        self.owners = self.players if setup.option("first-side") == "dark" else self.players[::-1]
        self.lasers = (find(self.board, 0, LASER), find(self.board, 1, LASER))
        self.turns = 0
        self.last: Action | None = None
        self.shot = Shot((), ())
        self.fallen: tuple[tuple[int, int, Piece], ...] = ()
        self.bunkered: tuple[str, ...] = ()

    def movers(self) -> tuple[str, ...]:
        return (self.players[self.turns % 2],)

    def legal_moves(self, actor: str) -> Iterator[Move]:
        return (as_move(actor, action) for action in self._actions(actor))

    def random_move(self, actor: str, rng: Random) -> Move:
        """Draws from every action on the board until one is legal."""
        side, board = self.side(actor), self.board
        reserved = self._reserved(side)
        while True:
            action = EVERY_ACTION[int(rng.random() * len(EVERY_ACTION))]
            piece = board[action.start]
            is_possible = piece and piece.side == side and action.fits(piece, board)
            if is_possible and (action.quarters or action.end not in reserved):
                return as_move(actor, action)

    def hint(self, actor: str, rng: Random) -> Move:
        side, legal = self.side(actor), self._actions(actor)
        tactician = Tactician(self.board, side, self.setup.ruling("square-mirror") == "reflects")
        keen = self.owners[1 - side] not in self.bunkered and rng.random() < BUNKER_SHARE
        action = tactician.bunkering(legal) if keen else None
        return as_move(actor, action or tactician.choose(legal, rng))

    def _actions(self, player: str) -> list[Action]:
        side = self.side(player)
        reserved = self._reserved(side)
        return [a for a in actions(self.board, side) if a.quarters or a.end not in reserved]

    def _reserved(self, side: int) -> list[int]:
        return [] if self.setup.ruling("blocking") == "allowed" else self._beside_laser(1 - side)

    def _beside_laser(self, side: int) -> list[int]:
        return [ray[0] for ray in RAYS[self.lasers[side]] if ray]

    def move(self, player: str, start: str, end: str) -> None:
        piece, action = self._own_piece(player, start), Action(NUMBERS[start], NUMBERS[end])
        if piece.kind == LASER:
            raise Refusal("laser-fixed", "step")
        if action.end not in NEIGHBOURS[action.start]:
            raise Refusal("not-next-to", "step", start=start, end=end)
        if self.board[action.end]:
            raise Refusal("occupied", "empty-square", square=end)
        if action.end in self._reserved(piece.side):
            raise Refusal("reserved", "blocking", square=end)
        self.tell("moved", "step", player=player, piece=piece.kind, start=start, end=end)
        if self.events is not None and action.end in self._beside_laser(1 - piece.side):
            self.tell("beside-laser", "blocking", player=self.owners[1 - piece.side])
        self._end_turn(piece.side, action)

    def rotate(self, player: str, square: str, way: str) -> None:
        piece, number = self._own_piece(player, square), NUMBERS[square]
        if piece.kind == LASER and not RAYS[number][piece.turned(QUARTERS[way]).facing]:
            raise Refusal("off-board", "rotation")
        self.tell("rotated", "rotation", player=player, piece=piece.kind, square=square, way=way)
        self._end_turn(piece.side, Action(number, number, QUARTERS[way]))

    def _own_piece(self, player: str, square: str) -> Piece:
        piece = self.board[NUMBERS[square]]
        if not piece or self.owners[piece.side] != player:
            raise Refusal("not-own-piece", "turn", player=player, square=square)
        return piece

    def _end_turn(self, side: int, action: Action) -> None:
        self.board, self.last = action.played_on(self.board), action
        self.turns += 1
        self._note_bunker(1 - side)
        reflect = self.setup.ruling("square-mirror") == "reflects"
        self.shot = fire(self.board, self.lasers[side], reflect)
        if self.events is not None:
            self._tell_shot()
        removed = [self._remove(square) for square in self.shot.hits]
        beaten = [piece.side for piece in removed if piece.kind == KING]
        if len(beaten) == 2:
            self.tell("both-kings", "both-kings")
            beaten = [side if self.setup.ruling("both-kings") == "shooter-loses" else 1 - side]
        if beaten:
            self.finish([self.owners[1 - beaten[0]]], [self.owners[beaten[0]]], "king")

    def _tell_shot(self) -> None:
        legs, hits = self.shot
        passed = (self.board[start] for start, _, _ in legs)
        if is_split := any(piece and piece.kind == SPLITTER for piece in passed):
            self.tell("split", "splitter")
        if not hits:
            self.tell("missed", "firing")
        elif is_split:
            self.tell("together", "one-shot")
        elif first_in_line(self.board, hits[0], legs[-1][1]) is not None:
            self.tell("no-further", "one-shot")

    def _remove(self, square: int) -> Piece:
        piece, self.board[square] = self.board[square], None
        assert piece
        self.fallen += ((self.turns, square, piece),)
        clause, owner = "king" if piece.kind == KING else "removal", self.owners[piece.side]
        self.tell("removed", clause, player=owner, piece=piece.kind, square=NAMES[square])
        return piece

    def _note_bunker(self, side: int) -> None:
        laser, owner = self.lasers[side], self.owners[side]
        gun = self.board[laser]
        assert gun
        square = first_in_line(self.board, laser, gun.facing)
        piece = None if square is None or owner in self.bunkered else self.board[square]
        if piece and piece.side != side and piece.kind == TRIANGLE and piece.home in CENTRE:
            self.bunkered += (owner,)
            self.tell("bunkered", "blocking", player=owner)

    def side(self, player: str) -> int:
        return self.owners.index(player)

    def position(self, player: str) -> list[str]:
        side = self.side(player)
        return [p.spelled(square) for square, p in enumerate(self.board) if p and p.side == side]

    def score(self, player: str) -> int:
        side = self.side(player)
        return sum(1 for piece in self.board if piece and piece.side == side)

    def own_goals(self, player: str) -> int:
        side = self.side(player)
        shot_by_player = (p for turn, _, p in self.fallen if self.players[1 - turn % 2] == player)
        return sum(piece.side == side for piece in shot_by_player)

    def view(self, viewer: str | None) -> dict[str, Any]:
        """Nothing is hidden. `x` and `y` count squares from the top left corner, a8."""
        last = self.last
        return {
            "scores": {player: self.score(player) for player in self.players},
            "sides": [
                {
                    "player": owner,
                    "side": SIDES[side],
                    "to_move": not self.over and owner in self.movers(),
                    "fallen": [_shown(n, p) for _, n, p in self.fallen if p.side == side],
                }
                for side, owner in enumerate(self.owners)
            ],
            "turns": self.turns,
            "pieces": [_shown(square, piece) for square, piece in enumerate(self.board) if piece],
            "last": last
            and {
                "player": self.players[1 - self.turns % 2],
                "start": _spot(last.start),
                "end": _spot(last.end),
                "quarters": last.quarters,
            },
            "beam": [_leg(*leg) for leg in self.shot.legs],
            "hits": [_shown(n, piece) for turn, n, piece in self.fallen if turn == self.turns],
        }


def _spot(square: int) -> dict[str, Any]:
    return {"square": NAMES[square], "x": square % 8, "y": 7 - square // 8}


def _shown(square: int, piece: Piece) -> dict[str, Any]:
    return {**_spot(square), "side": SIDES[piece.side], "kind": piece.kind, "facing": piece.facing}


def _leg(start: int, direction: int, end: int | None) -> dict[str, Any]:
    """A beam that leaves the board ends at its edge, with no square's name."""
    begin, (across, up) = _spot(start), STEPS[direction]
    length = len(RAYS[start][direction]) + 0.5
    outside = {"square": None, "x": begin["x"] + across * length, "y": begin["y"] - up * length}
    return {"start": begin, "end": outside if end is None else _spot(end), "direction": direction}
