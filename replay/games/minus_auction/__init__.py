"""Minus Auction (마이너스 경매): pay to refuse a cube that costs points, or take the pile too."""

from functools import partial
from random import Random

from replay.core import (
    INTEGERS,
    PLAYER,
    Cast,
    Fact,
    Game,
    Move,
    Number,
    Option,
    Param,
    RulingPoint,
    Seat,
    SetOf,
    Trend,
    Verb,
    Word,
)
from replay.games.minus_auction.auction import MinusAuction
from replay.games.minus_auction.cubes import CUBES, added_cost, is_worth_taking

CUBE = Number(min(CUBES), max(CUBES))
LOT = Number(1, len(CUBES))
PAYMENT = Word({"chip": "칩", "garnet": "가넷"})
# A cube that costs its owner nothing is safe to send round while it costs the others this much.
DRAIN_MARGIN = 3


def bid(seat: Seat, rng: Random, *, garnets: bool = True, drain: bool = False) -> Move:
    view, take = seat.view, Move(seat.player, "take")
    own, lot, pile = view["seats"][seat.player], view["lot"], view["pile"]["chips"]
    passes = [m for m in seat.moves() if m.verb == "pass" and (garnets or m.args == ("chip",))]
    if not passes:
        return take

    def cost(player: str) -> int:
        held = [cube for run in view["seats"][player]["runs"] for cube in run["cubes"]]
        return added_cost(held, lot, seat.setup.ruling("run"))

    if not is_worth_taking(cost(seat.player), pile, own["chips"] + garnets * own["garnets"], rng):
        return passes[-1]
    comes_back = drain and all(
        other["chips"] and cost(player) > DRAIN_MARGIN * (pile + len(view["seats"]) / 2)
        for player, other in view["seats"].items()
        if player != seat.player
    )
    return passes[-1] if comes_back else take


def garnets_brought(state: MinusAuction) -> int:
    return sum(state.purse.values()) + state.pile("garnet")


GAME = Game(
    slug="minus-auction",
    version=2,
    state=MinusAuction,
    cast=Cast(players=(2, 6, 13)),
    verbs=(
        Verb(
            "hide",
            "히든",
            MinusAuction.hide,
            "hidden-cube",
            (Param("cube", CUBE, "큐브"),),
            by_dealer=True,
        ),
        Verb(
            "draw", "추첨", MinusAuction.draw, "lot", (Param("cube", CUBE, "큐브"),), by_dealer=True
        ),
        Verb(
            "pass",
            "거부",
            MinusAuction.refuse,
            "pass",
            (Param("payment", PAYMENT, "지불", default="chip"),),
        ),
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
        Fact("chips", INTEGERS, lambda state, player: state.chips[player], (PLAYER,)),
        Fact("garnets", INTEGERS, MinusAuction.garnets, (PLAYER,)),
        Fact("cubes", SetOf(CUBE), lambda state, p: state.cubes[p], (PLAYER,), Trend.RISING),
        Fact("tokens", INTEGERS, MinusAuction.tokens, (PLAYER,), Trend.RISING),
        Fact("hidden", SetOf(CUBE), lambda state: state.hidden, trend=Trend.RISING),
        Fact("taker", PLAYER, MinusAuction.taker, (LOT,), Trend.ONCE),
        Fact(
            "garnet-passes",
            INTEGERS,
            lambda state, p: state.garnet_passes[p],
            (PLAYER,),
            Trend.RISING,
        ),
        Fact("garnets-brought", INTEGERS, garnets_brought),
    ),
    strategies={
        "thrifty": bid,
        "chips-only": partial(bid, garnets=False),
        "drain": partial(bid, drain=True),
    },
    move_cap=4000,
)
