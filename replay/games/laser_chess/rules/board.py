"""The squares, the pieces and the path of a beam.

Squares are numbered from a1 = 0 along the ranks. Directions run clockwise from north = 0.
"""

from typing import NamedTuple, TypeAlias

from replay.core.errors import quoted
from replay.core.rulebook import fault

DARK, CREAM = 0, 1
SIDES = ("dark", "cream")
LASER, KING, SPLITTER, TRIANGLE, SQUARE = "laser", "king", "splitter", "triangle", "square"
KOREAN_KINDS = {
    "레이저": LASER,
    "왕": KING,
    "스플리터": SPLITTER,
    "세모기사": TRIANGLE,
    "네모기사": SQUARE,
}
NAMES = tuple(file + rank for rank in "12345678" for file in "abcdefgh")
NUMBERS = {name: number for number, name in enumerate(NAMES)}
CENTRE = frozenset(NUMBERS[name] for name in ("d4", "d5", "e4", "e5"))
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
STRAIGHT, SLANTED = ("n", "e", "s", "w"), ("ne", "se", "sw", "nw")
# A slanted mirror is open to `facing` and to the next direction clockwise.
FACINGS = {LASER: STRAIGHT, KING: STRAIGHT, SQUARE: STRAIGHT, TRIANGLE: SLANTED, SPLITTER: SLANTED}
# Clause "layout".
OPENING = (
    "king-a4-n", "laser-a1-e", "splitter-h1-ne", "square-a3-e", "square-a5-e", "triangle-a6-ne",
    "triangle-d4-se", "triangle-d5-ne", "triangle-e1-nw", "triangle-h7-nw",
)  # fmt: skip


def distance(one: int, other: int) -> int:
    return max(abs(one % 8 - other % 8), abs(one // 8 - other // 8))


def _ray(square: int, across: int, up: int) -> tuple[int, ...]:
    spots = ((square % 8 + across * n, square // 8 + up * n) for n in range(1, 8))
    return tuple(file + 8 * rank for file, rank in spots if 0 <= file < 8 and 0 <= rank < 8)


# RAYS[square][direction]: the squares from there to the edge.
RAYS = tuple(tuple(_ray(square, *step) for step in STEPS) for square in range(64))
NEIGHBOURS = tuple(tuple(n for n in range(64) if distance(n, square) == 1) for square in range(64))


class Piece(NamedTuple):
    side: int
    kind: str
    facing: int
    home: int

    def turned(self, quarters: int) -> "Piece":
        return Piece(self.side, self.kind, (self.facing + quarters) % 4, self.home)

    def spelled(self, square: int) -> str:
        return f"{self.kind}-{NAMES[square]}-{FACINGS[self.kind][self.facing]}"


Board: TypeAlias = list[Piece | None]


class Action(NamedTuple):
    """A step from `start` to `end`, or on one square a rotation by `quarters`."""

    start: int
    end: int
    quarters: int = 0

    def played_on(self, board: Board) -> Board:
        after = board.copy()
        piece, after[self.start] = board[self.start], None
        assert piece
        after[self.end] = piece.turned(self.quarters) if self.quarters else piece
        return after

    def fits(self, piece: Piece, board: Board) -> bool:
        """Whether the piece on `start` can do this."""
        start, end, quarters = self
        if piece.kind == LASER:
            return bool(quarters and RAYS[start][(piece.facing + quarters) % 4])
        return bool(quarters) or not board[end]


class Shot(NamedTuple):
    # Straight stretches as (start, direction, end). An end of None is off the board.
    legs: tuple[tuple[int, int, int | None], ...]
    hits: tuple[int, ...]

    def squares(self) -> set[int]:
        lit = set()
        for start, direction, end in self.legs:
            ray = RAYS[start][direction]
            lit.add(start)
            lit.update(ray if end is None else ray[: ray.index(end) + 1])
        return lit


def first_in_line(board: Board, square: int, direction: int) -> int | None:
    for ahead in RAYS[square][direction]:
        if board[ahead]:
            return ahead
    return None


def fire(board: Board, laser: int, squares_reflect: bool) -> Shot:
    """Follows every branch of the beam from the laser on this square."""
    gun = board[laser]
    assert gun
    beams, legs, hits = [(laser, gun.facing)], [], []
    for start, direction in beams:
        end = first_in_line(board, start, direction)
        legs.append((start, direction, end))
        if end is None or not (piece := board[end]):
            continue
        face = (direction + 2) % 4
        offset = (face - piece.facing) % 4
        bent = (face + (-1 if offset % 2 else 1)) % 4
        onward: tuple[int, ...] = ()
        if piece.kind == SPLITTER:
            onward = (direction, bent)
        elif piece.kind == TRIANGLE and offset < 2:
            onward = (bent,)
        elif piece.kind == SQUARE and offset == 0:
            onward = (face,) if squares_reflect else ()
        elif piece.kind != LASER and end not in hits:
            hits.append(end)
        for way in onward:
            # Following each stretch only once is what ends a loop.
            if (end, way) not in beams:
                beams.append((end, way))
    return Shot(tuple(legs), tuple(hits))


def read_piece(word: str) -> str:
    kind, square, facing = (*word.split("-", 2), "", "")[:3]
    kind = KOREAN_KINDS.get(kind, kind)
    if square not in NUMBERS or facing not in FACINGS.get(kind, ()):
        raise fault("laser-chess", "bad-piece", word=quoted(word))
    return f"{kind}-{square}-{facing}"


def lay_out(dark: tuple[str, ...], cream: tuple[str, ...] | None) -> tuple[Piece | None, ...]:
    """With no cream pieces given, they are the dark ones turned half round."""
    pieces = [_piece(DARK, word) for word in dark]
    if cream is None:
        pieces += [p.turned(2)._replace(side=CREAM, home=63 - p.home) for p in pieces]
    else:
        pieces += [_piece(CREAM, word) for word in cream]
    board: Board = [None] * 64
    for piece in pieces:
        name = NAMES[piece.home]
        if board[piece.home]:
            raise fault("laser-chess", "square-shared", square=name)
        if piece.kind == LASER and not RAYS[piece.home][piece.facing]:
            raise fault("laser-chess", "laser-off-board", square=name)
        board[piece.home] = piece
    vital = sorted((piece.side, piece.kind) for piece in pieces if piece.kind in (KING, LASER))
    if vital != [(DARK, KING), (DARK, LASER), (CREAM, KING), (CREAM, LASER)]:
        raise fault("laser-chess", "king-and-laser")
    return tuple(board)


def find(board: Board, side: int, kind: str) -> int:
    return next(n for n, p in enumerate(board) if p and p.kind == kind and p.side == side)


def _piece(side: int, word: str) -> Piece:
    kind, square, facing = word.split("-")
    return Piece(side, kind, FACINGS[kind].index(facing), NUMBERS[square])
