"""Minus Auction (마이너스 경매): pay to refuse a cube that costs points, or take the pile too."""

from functools import partial

from replay.core import (
    INTEGERS,
    PLAYER,
    Cast,
    Fact,
    Game,
    Number,
    Option,
    Param,
    RulingPoint,
    SetOf,
    Trend,
    Verb,
    Word,
)
from replay.games.minus_auction import play, view
from replay.games.minus_auction.rules import CUBES, MinusAuction
from replay.kit import EACH, tally

CUBE = Number(min(CUBES), max(CUBES))
LOT = Number(1, len(CUBES))
PAYMENT = Word({"chip": "칩", "garnet": "가넷"})
OF_CUBE = (Param("cube", CUBE, "큐브"),)
PAYING = (Param("payment", PAYMENT, "지불", default="chip"),)


def garnets_brought(state: MinusAuction) -> int:
    return sum(state.purse.values()) + state.pile("garnet")


GAME = Game(
    slug="minus-auction",
    version=2,
    state=MinusAuction,
    view=view.view,
    guide=play.GUIDE,
    cast=Cast(players=(2, 6, 13)),
    verbs=(
        Verb("hide", "히든", MinusAuction.hide, "hidden-cube", OF_CUBE, by_dealer=True),
        Verb("draw", "추첨", MinusAuction.draw, "lot", OF_CUBE, by_dealer=True),
        Verb("pass", "거부", MinusAuction.refuse, "pass", PAYING),
        Verb("take", "낙찰", MinusAuction.take, "take"),
    ),
    options=(
        Option("garnets", Number(0, 200), 0, per=PLAYER, assumed=True),
        Option("all-garnets", Number(0, 2600), None),
        Option("chips", Number(0, 100), 9),
        Option("hidden", Number(0, len(CUBES) - 1), 1),
    ),
    rulings=(
        RulingPoint("run", ("nearest-zero", "most-negative"), "run"),
        RulingPoint("garnet-pass", ("always", "needs-chip"), "last-resort"),
        RulingPoint("garnet-use", ("allowed", "banned"), "garnet-pass"),
        RulingPoint("joint-prize", ("each", "split"), "joint-prize"),
    ),
    facts=(
        Fact("chips", INTEGERS, lambda state, player: state.chips[player], EACH),
        Fact("garnets", INTEGERS, MinusAuction.garnets, EACH),
        Fact("cubes", SetOf(CUBE), lambda state, p: state.cubes[p], EACH, Trend.RISING),
        tally("tokens", MinusAuction.tokens),
        Fact("hidden", SetOf(CUBE), lambda state: state.hidden, trend=Trend.RISING),
        Fact("taker", PLAYER, MinusAuction.taker, (LOT,), Trend.ONCE),
        tally("garnet-passes", lambda state, player: state.garnet_passes[player]),
        Fact("garnets-brought", INTEGERS, garnets_brought),
    ),
    strategies={
        "thrifty": play.bid,
        "chips-only": partial(play.bid, garnets=False),
        "drain": partial(play.bid, drain=True),
    },
    move_cap=4000,
)
