"""Laser Chess (레이저 장기): turn mirrors until your beam reaches the other king."""

from replay.core import (
    INTEGERS,
    YES_NO,
    Code,
    Fact,
    Game,
    Option,
    Param,
    RulingPoint,
    SetOf,
    Text,
    Trend,
    Verb,
    Word,
)
from replay.core.rulebook import phrase, rulebook
from replay.games.laser_chess import play, view
from replay.games.laser_chess.rules.board import FACINGS, NAMES, OPENING, SIDES, read_piece
from replay.games.laser_chess.rules.state import LaserChess
from replay.kit import EACH, tally

SQUARES = Word({name: name for name in NAMES})
SQUARES.label = "a1..h8"
SIDE = Word({"dark": "어두운쪽", "cream": "밝은쪽"})
WAY = Word({"left": "왼쪽", "right": "오른쪽"})
STEP = (Param("from", SQUARES, "출발"), Param("to", SQUARES, "도착"))
ROTATION = (Param("square", SQUARES, "칸"), Param("way", WAY, "방향"))


class _PlacedPiece(Code):
    def wordings(self) -> dict[str, Text]:
        terms = rulebook("laser-chess").terms
        return {
            f"{kind}-{square}-{facing}": phrase(
                "laser-chess", f"facing-{facing}", piece=terms[kind], square=square
            )
            for kind, facings in FACINGS.items()
            for facing in facings
            for square in NAMES
        }


PIECES = SetOf(_PlacedPiece("kind-square-facing", read_piece, phrase("laser-chess", "a-piece")))

GAME = Game(
    slug="laser-chess",
    version=1,
    state=LaserChess,
    view=view.view,
    guide=play.GUIDE,
    verbs=(
        Verb("move", "이동", LaserChess.move, "turn", STEP),
        Verb("rotate", "방향전환", LaserChess.rotate, "turn", ROTATION),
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
        Fact("side", SIDE, lambda state, p: SIDES[state.side(p)], EACH, Trend.ONCE),
        Fact("position", PIECES, LaserChess.position, EACH),
        Fact("bunkered", YES_NO, lambda state, p: p in state.bunkered, EACH, Trend.RISING),
        tally("own-goals", LaserChess.own_goals),
    ),
    strategies={"marksman": play.marksman, "strong": play.strong},
    score_trend=Trend.FALLING,
    has_rounds=False,
    has_secrets=False,
    move_cap=1000,
    effort={"marksman": 5, "strong": 1000},
)
