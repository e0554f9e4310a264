"""Laser Chess (레이저 장기): turn mirrors until your beam reaches the other king."""

from random import Random

from replay.core import (
    INTEGERS,
    PLAYER,
    YES_NO,
    Cast,
    Code,
    Fact,
    Game,
    Move,
    Option,
    Param,
    RulingPoint,
    Seat,
    SetOf,
    Text,
    Trend,
    Verb,
    Word,
)
from replay.core.rulebook import rulebook
from replay.games.laser_chess.board import (
    FACINGS,
    NAMES,
    NUMBERS,
    OPENING,
    SIDES,
    Board,
    Piece,
    read_piece,
)
from replay.games.laser_chess.duel import LaserChess, as_action, as_move
from replay.games.laser_chess.tactics import Tactician

SQUARES = Word({name: name for name in NAMES})
SQUARES.label = "a1..h8"
SIDE = Word({"dark": "어두운쪽", "cream": "밝은쪽"})
WAY = Word({"left": "왼쪽", "right": "오른쪽"})
_COMPASS = {
    "n": Text("north", "북"), "ne": Text("north-east", "북동"),
    "e": Text("east", "동"), "se": Text("south-east", "남동"),
    "s": Text("south", "남"), "sw": Text("south-west", "남서"),
    "w": Text("west", "서"), "nw": Text("north-west", "북서"),
}  # fmt: skip


class _PlacedPiece(Code):
    def wordings(self) -> dict[str, Text]:
        terms = rulebook("laser-chess").terms
        return {
            f"{kind}-{square}-{facing}": Text(
                f"{terms[kind].en} on {square} facing {_COMPASS[facing].en}",
                f"{square} 칸에서 {_COMPASS[facing].ko}쪽을 향한 {terms[kind].ko}",
            )
            for kind, facings in FACINGS.items()
            for facing in facings
            for square in NAMES
        }


_A_PIECE = Text("a piece, such as square-a3-e", "종류-칸-방향으로 적은 말")
PIECES = SetOf(_PlacedPiece("kind-square-facing", read_piece, _A_PIECE))


def marksman(seat: Seat, rng: Random) -> Move:
    board: Board = [None] * 64
    for shown in seat.view["pieces"]:
        square = NUMBERS[shown["square"]]
        board[square] = Piece(SIDES.index(shown["side"]), shown["kind"], shown["facing"], square)
    side = [entry["player"] for entry in seat.view["sides"]].index(seat.player)
    tactician = Tactician(board, side, seat.setup.ruling("square-mirror") == "reflects")
    return as_move(seat.player, tactician.choose(list(map(as_action, seat.moves())), rng))


GAME = Game(
    slug="laser-chess",
    version=1,
    state=LaserChess,
    cast=Cast(),
    verbs=(
        Verb(
            "move",
            "이동",
            LaserChess.move,
            "turn",
            (Param("from", SQUARES, "출발"), Param("to", SQUARES, "도착")),
        ),
        Verb(
            "rotate",
            "방향전환",
            LaserChess.rotate,
            "turn",
            (Param("square", SQUARES, "칸"), Param("way", WAY, "방향")),
        ),
    ),
    options=(
        Option("first-side", SIDE, "dark"),
        Option("dark", PIECES, OPENING),
        Option("cream", PIECES, None),
    ),
    rulings=(
        RulingPoint("square-mirror", ("reflects", "absorbs"), "square"),
        RulingPoint("both-kings", ("shooter-loses", "shooter-wins"), "both-kings"),
        RulingPoint("blocking", ("allowed", "banned"), "blocking"),
    ),
    facts=(
        Fact("turns", INTEGERS, lambda state: state.turns, trend=Trend.RISING, clock=True),
        Fact("side", SIDE, lambda state, p: SIDES[state.side(p)], (PLAYER,), Trend.ONCE),
        Fact("position", PIECES, LaserChess.position, (PLAYER,)),
        Fact("bunkered", YES_NO, lambda state, p: p in state.bunkered, (PLAYER,), Trend.RISING),
        Fact("own-goals", INTEGERS, LaserChess.own_goals, (PLAYER,), Trend.RISING),
    ),
    strategies={"marksman": marksman},
    score_trend=Trend.FALLING,
    has_rounds=False,
    move_cap=1000,
    effort={"marksman": 13},
)
