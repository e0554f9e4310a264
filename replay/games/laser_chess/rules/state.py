"""A turn: one step or rotation, then the shot."""

from collections.abc import Iterator

from replay.core import Refusal, Setup
from replay.games.laser_chess.rules.board import (
    CENTRE,
    KING,
    LASER,
    NAMES,
    NEIGHBOURS,
    NUMBERS,
    RAYS,
    SPLITTER,
    TRIANGLE,
    Action,
    Piece,
    Shot,
    find,
    fire,
    first_in_line,
    lay_out,
)
from replay.kit import Choice, Duel

QUARTERS = {"left": -1, "right": 1}


class LaserChess(Duel):
    """`owners` is by side. `fallen` holds (turn, square, piece)."""

    __slots__ = ("board", "bunkered", "fallen", "lasers", "last", "owners", "shot", "turns")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.board = list(lay_out(setup.option("dark"), setup.option("cream")))
        self.owners = self.players if setup.option("first-side") == "dark" else self.players[::-1]
        self.lasers = {p: find(self.board, self.side(p), LASER) for p in self.players}
        self.turns = 0
        self.last: Action | None = None
        self.shot = Shot((), ())
        self.fallen: tuple[tuple[int, int, Piece], ...] = ()
        self.bunkered: tuple[str, ...] = ()

    def movers(self) -> tuple[str, ...]:
        return (self.lead,)

    def choices(self, actor: str) -> Iterator[Choice]:
        own = self.pieces(actor)
        steps = [(NAMES[start], NAMES[end]) for start in own for end in NEIGHBOURS[start]]
        yield Choice("move", rows=steps, check=self._step)
        yield Choice("rotate", [NAMES[n] for n in own], tuple(QUARTERS), check=self._rotation)

    def move(self, player: str, start: str, end: str) -> None:
        piece, action = self._step(player, start, end)
        self.tell("moved", "step", player=player, piece=piece.kind, start=start, end=end)
        if self._is_beside_rival_laser(player, action.end):
            self.tell("beside-laser", "blocking", player=self.rival(player))
        self._end_turn(player, action)

    def _step(self, player: str, start: str, end: str) -> tuple[Piece, Action]:
        piece, action = self._own_piece(player, start), Action(NUMBERS[start], NUMBERS[end])
        if piece.kind == LASER:
            raise Refusal("laser-fixed", "step")
        if action.end not in NEIGHBOURS[action.start]:
            raise Refusal("not-next-to", "step", start=start, end=end)
        if not action.fits(piece, self.board):
            raise Refusal("occupied", "empty-square", square=end)
        is_banned = self.setup.ruling("blocking") == "banned"
        if is_banned and self._is_beside_rival_laser(player, action.end):
            raise Refusal("reserved", "blocking", square=end)
        return piece, action

    def _is_beside_rival_laser(self, player: str, square: int) -> bool:
        return square in [ray[0] for ray in RAYS[self.lasers[self.rival(player)]] if ray]

    def rotate(self, player: str, square: str, way: str) -> None:
        piece, action = self._rotation(player, square, way)
        self.tell("rotated", "rotation", player=player, piece=piece.kind, square=square, way=way)
        self._end_turn(player, action)

    def _rotation(self, player: str, square: str, way: str) -> tuple[Piece, Action]:
        piece, number = self._own_piece(player, square), NUMBERS[square]
        action = Action(number, number, QUARTERS[way])
        if not action.fits(piece, self.board):
            raise Refusal("off-board", "rotation")
        return piece, action

    def _own_piece(self, player: str, square: str) -> Piece:
        piece = self.board[NUMBERS[square]]
        if not piece or self.owners[piece.side] != player:
            raise Refusal("not-own-piece", "turn", player=player, square=square)
        return piece

    def _end_turn(self, player: str, action: Action) -> None:
        self.board, self.last = action.played_on(self.board), action
        self.turns += 1
        self.pass_lead()
        self._note_bunker(self.lead)
        self.shot = fire(self.board, self.lasers[player], self.squares_reflect())
        self._tell_shot()
        removed = [self._remove(square) for square in self.shot.hits]
        beaten = [self.owners[piece.side] for piece in removed if piece.kind == KING]
        if len(beaten) == 2:
            self.tell("both-kings", "both-kings")
            shooter_wins = self.setup.ruling("both-kings") == "shooter-wins"
            self.win(player if shooter_wins else self.rival(player), "king")
        elif beaten:
            self.win(self.rival(beaten[0]), "king")

    def squares_reflect(self) -> bool:
        return self.setup.ruling("square-mirror") == "reflects"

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

    def _note_bunker(self, owner: str) -> None:
        laser = self.lasers[owner]
        gun = self.board[laser]
        assert gun
        square = first_in_line(self.board, laser, gun.facing)
        piece = None if square is None or owner in self.bunkered else self.board[square]
        if piece and piece.side != gun.side and piece.kind == TRIANGLE and piece.home in CENTRE:
            self.bunkered += (owner,)
            self.tell("bunkered", "blocking", player=owner)

    def side(self, player: str) -> int:
        return self.owners.index(player)

    def pieces(self, player: str) -> dict[int, Piece]:
        """By square."""
        side = self.side(player)
        return {n: piece for n, piece in enumerate(self.board) if piece and piece.side == side}

    def position(self, player: str) -> list[str]:
        return [piece.spelled(square) for square, piece in self.pieces(player).items()]

    def score(self, player: str) -> int:
        return len(self.pieces(player))

    def own_goals(self, player: str) -> int:
        lost_on = (turn for turn, _, piece in self.fallen if self.owners[piece.side] == player)
        return sum(self.players[1 - turn % 2] == player for turn in lost_on)
