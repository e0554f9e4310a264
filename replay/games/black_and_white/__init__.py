"""Black and White (흑과 백): nine blind duels of tiles, in which only the colours show."""

from replay.core import (
    INTEGERS,
    PLAYER,
    Fact,
    Game,
    Number,
    Option,
    Param,
    RulingPoint,
    SetOf,
    Trend,
    Verb,
)
from replay.games.black_and_white import play, view
from replay.games.black_and_white.play.strong import strong
from replay.games.black_and_white.rules import BLACK, WHITE, BlackAndWhite

TILE = Number(0, 8, {"black": BLACK, "white": WHITE, "흑": BLACK, "백": WHITE})
ROUND = Number(1, 90)

GAME = Game(
    slug="black-and-white",
    version=1,
    state=BlackAndWhite,
    view=view.view,
    guide=play.GUIDE,
    verbs=(Verb("play", "제시", BlackAndWhite.play, "lead", (Param("tile", TILE, "타일"),)),),
    options=(Option("tiles", Number(1, 9), 9),),
    rulings=(
        RulingPoint("finish", ("all-rounds", "clinch"), "early-finish"),
        RulingPoint("overtime-lead", ("same", "other"), "overtime-lead"),
        RulingPoint("tie", ("overtime", "drawn"), "overtime"),
    ),
    facts=(
        Fact("tiles", SetOf(TILE), BlackAndWhite.tiles, (PLAYER,)),
        Fact("tile", TILE, BlackAndWhite.tile_played, (PLAYER, ROUND), Trend.ONCE),
        Fact("round-winner", PLAYER, BlackAndWhite.round_winner, (ROUND,), Trend.ONCE),
        Fact("openings", SetOf(TILE), BlackAndWhite.openings, (PLAYER,), Trend.RISING),
        Fact("lost-level", SetOf(TILE), BlackAndWhite.lost_level, (PLAYER,), Trend.RISING),
        Fact("margin", INTEGERS, BlackAndWhite.margin),
    ),
    strategies={"counter": play.counter, "strong": strong},
    effort={"strong": 130},
    usual_effort=0.2,
    score_trend=Trend.RISING,
    move_cap=400,
)
