"""Seat Exchange (자리 바꾸기): swap seats until exactly five secret numbers sit in order."""

from replay.core import (
    INTEGERS,
    PLAYER,
    Cast,
    Fact,
    Game,
    Number,
    Param,
    RulingPoint,
    SetOf,
    Trend,
    Verb,
    Word,
)
from replay.games.seat_exchange import play, view
from replay.games.seat_exchange.rules import LABELS, MOST_PLAYERS, SeatExchange
from replay.kit import EACH, PARTNER, WHO, tally

NUMBER = Word({label: label.upper() for label in LABELS})
DEALT = (WHO, Param("number", NUMBER, "번호"))

GAME = Game(
    slug="seat-exchange",
    version=2,
    state=SeatExchange,
    view=view.view,
    guide=play.GUIDE,
    cast=Cast(players=(7, 12, MOST_PLAYERS)),
    verbs=(
        Verb("deal", "배분", SeatExchange.deal, "numbers", DEALT, by_dealer=True),
        Verb("swap", "자리바꾸기", SeatExchange.swap, "swap", (PARTNER,)),
        Verb("end", "종료", SeatExchange.end, "announcement", by_dealer=True),
    ),
    rulings=(
        RulingPoint("direction", ("either", "rising"), "direction"),
        RulingPoint("longer-run", ("ignored", "blocks"), "longer-run"),
        RulingPoint("two-straights", ("both", "neither"), "two-straights"),
        RulingPoint("prize", ("ten", "five"), "result"),
    ),
    facts=(
        Fact("number", NUMBER, SeatExchange.number, EACH),
        Fact("role", NUMBER, lambda state, p: state.number(p, 0), EACH, Trend.ONCE),
        Fact("seat", INTEGERS, lambda state, p: state.seats.index(p) + 1, EACH),
        Fact("neighbours", SetOf(PLAYER), SeatExchange.neighbours, EACH),
        Fact("longest", INTEGERS, SeatExchange.longest),
        Fact("announced", INTEGERS, SeatExchange.heard, (Number(0, 99),), Trend.ONCE),
        Fact("straight", SetOf(PLAYER), SeatExchange.in_straight, trend=Trend.ONCE),
        tally("garnets", SeatExchange.garnets),
        tally("tokens", SeatExchange.tokens),
    ),
    strategies={"line-up": play.line_up},
    free_order=True,
    move_cap=600,
)
