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
    Variant,
    Verb,
    Word,
)
from replay.games.minus_auction import play, view
from replay.games.minus_auction.rules import CUBES, MinusAuction
from replay.kit import EACH, WHO, nth, tally

CUBE = Number(min(CUBES), max(CUBES))
LOT = Number(1, len(CUBES))
PAYMENT = Word({"chip": "칩", "garnet": "가넷"})
OF_CUBE = (Param("cube", CUBE, "큐브"),)
PAYING = (Param("payment", PAYMENT, "지불", default="chip"),)
BID = (Param("garnets", Number(0, 2600), "가넷"),)
GIFT = (WHO, Param("garnets", Number(1, 30), "가넷"))


def garnets_brought(state: MinusAuction) -> int:
    return sum(state.purse.values()) + state.pile("garnet") + state.spent


def cube_of(state: MinusAuction, lot: int) -> int | None:
    sale = nth(state.sales, lot)
    return sale.cube if sale else state.lot if lot == state.round + 1 else None


def early_cubes(state: MinusAuction) -> list[int]:
    return [sale.cube for sale in state.sales[: state.sold_after]]


def late_cubes(state: MinusAuction) -> list[int]:
    return [] if state.sold_after is None else [s.cube for s in state.sales[state.sold_after :]]


def left_out(state: MinusAuction) -> tuple[int, ...]:
    return state.never_offered() if state.over else ()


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
        Verb("bid", "입찰", MinusAuction.bid, "garnet-auction", BID),
        Verb("put-back", "투입", MinusAuction.put_into_play, "garnet-auction"),
        Verb("remove", "제거", MinusAuction.remove, "garnet-auction"),
        Verb("give", "양도", MinusAuction.give, "garnet-gifts", GIFT, regular=False),
    ),
    options=(
        Option("garnets", Number(0, 200), 0, per=PLAYER, assumed=True),
        Option("all-garnets", Number(0, 2600), None),
        Option("chips", Number(0, 100), 9),
        Option("hidden", Number(0, len(CUBES) - 1), 1),
        Option("variant", Word({"season-2": "시즌2", "season-4": "시즌4"}), "season-2"),
    ),
    rulings=(
        RulingPoint("run", ("nearest-zero", "most-negative"), "run"),
        RulingPoint("garnet-pass", ("always", "needs-chip"), "last-resort"),
        RulingPoint("garnet-use", ("allowed", "banned"), "garnet-pass"),
        RulingPoint("joint-prize", ("each", "split"), "joint-prize"),
        RulingPoint("bidding", ("sealed", "open"), "bidding"),
        RulingPoint("losing-bids", ("kept", "paid"), "losing-bids"),
        RulingPoint("choice", ("secret", "announced"), "secret-choice"),
        RulingPoint("put-back", ("shuffled", "next"), "put-back"),
    ),
    variants=(Variant("season-4", {"variant": "season-4"}),),
    facts=(
        Fact("chips", INTEGERS, lambda state, player: state.chips[player], EACH),
        Fact("garnets", INTEGERS, MinusAuction.garnets, EACH),
        Fact("cubes", SetOf(CUBE), lambda state, p: state.cubes[p], EACH, Trend.RISING),
        tally("tokens", MinusAuction.tokens),
        Fact("hidden", SetOf(CUBE), lambda state: state.hidden, trend=Trend.RISING),
        Fact("taker", PLAYER, MinusAuction.taker, (LOT,), Trend.ONCE),
        tally("garnet-passes", lambda state, player: state.garnet_passes[player]),
        Fact("garnets-brought", INTEGERS, garnets_brought),
        Fact("lot", CUBE, cube_of, (LOT,), Trend.ONCE),
        Fact("buyer", PLAYER, lambda state: state.buyer, trend=Trend.ONCE),
        Fact("early-cubes", SetOf(CUBE), early_cubes, trend=Trend.RISING),
        Fact("late-cubes", SetOf(CUBE), late_cubes, trend=Trend.RISING),
        Fact("left-out", SetOf(CUBE), left_out, trend=Trend.RISING),
    ),
    usual_effort=0.15,
    strategies={
        "thrifty": play.bid,
        "chips-only": partial(play.bid, garnets=False),
        "drain": partial(play.bid, drain=True),
    },
    move_cap=4000,
)
