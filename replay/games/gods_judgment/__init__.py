"""God's Judgment (신의 판결): mark two sums, then throw the best dice you can get ten times."""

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
from replay.games.gods_judgment.choices import GodsJudgment, plan
from replay.games.gods_judgment.dice import HIGHEST_MARK, Die

DIE, FACE, MARK = Die(), Number(1, 6), Number(1, HIGHEST_MARK)
DICE = SetOf(DIE)
PARITY = Word({"odd": "홀수", "even": "짝수"})
WHO, WHICH = Param("player", PLAYER, "대상"), Param("die", DIE, "주사위")
PARTNER = Param("partner", PLAYER, "상대", consents=True)
POUCH = (WHO, Param("parity", PARITY, "종류"))
MARKS = (Param("first", MARK, "첫째"), Param("second", MARK, "둘째"))
TRADE = (PARTNER, Param("gives", DIE, "줌", named=True), Param("gets", DIE, "받음", named=True))
REBUILD = (WHICH, Param("from", DIE, "원래", implied=True, named=True))
PAIR = (Param("first", DIE, "첫째"), Param("second", DIE, "둘째"))
ROLL = (
    Param("first", FACE, "첫째"),
    Param("second", FACE, "둘째"),
    Param("dice", DICE, "주사위", implied=True, named=True),
)


def calculate(seat: Seat, rng: Random, *, spends: bool) -> Move | None:
    own = seat.view["seats"][seat.player]
    verbs = {move.verb for move in seat.moves()}
    return plan(
        seat.player,
        [die["faces"] for die in own["hand"]],
        own["marks"],
        is_next=bool(verbs & {"choose", "pass"}),
        will_buy=spends and "buy" in verbs,
    )


GAME = Game(
    slug="gods-judgment",
    version=2,
    state=GodsJudgment,
    cast=Cast(players=(2, 7, 8)),
    verbs=(
        Verb("pouch", "주머니", GodsJudgment.pouch, "pouches", POUCH, by_dealer=True),
        Verb("mark", "마커", GodsJudgment.mark, "markers", MARKS),
        Verb("buy", "구매", GodsJudgment.buy, "buying"),
        Verb("draw", "뽑기", GodsJudgment.draw, "buying", (WHO, WHICH), by_dealer=True),
        Verb("give", "양도", GodsJudgment.give, "transfer", (PARTNER, WHICH)),
        Verb("trade", "교환", GodsJudgment.trade, "transfer", TRADE),
        Verb("rebuild", "조립", GodsJudgment.rebuild, "rebuilding", REBUILD, regular=False),
        Verb("choose", "선택", GodsJudgment.choose, "final-dice", PAIR),
        Verb("pass", "패스", GodsJudgment.pass_turn, "too-few-dice"),
        Verb("roll", "던지기", GodsJudgment.roll, "throws", ROLL, by_dealer=True),
    ),
    options=(
        Option("garnets", Number(0, 999), 10, per=PLAYER, assumed=True),
        Option("odd-die", DIE, "113355", assumed=True),
        Option("even-die", DIE, "224466", assumed=True),
        Option("throws", Number(1, 20), 10),
    ),
    rulings=(
        RulingPoint("rebuilding", ("allowed", "void", "placed-last"), "rebuilding"),
        RulingPoint("order", ("poorest-first", "richest-first"), "order-direction"),
        RulingPoint("prize", ("score", "ten"), "sole-win"),
    ),
    facts=(
        Fact("thrower", PLAYER, lambda state: state.thrower),
        Fact("place", INTEGERS, lambda state, p: state.order.index(p) + 1, (PLAYER,), Trend.ONCE),
        Fact("marks", SetOf(MARK), lambda state, p: state.marks.get(p), (PLAYER,), Trend.ONCE),
        Fact("holds", DICE, lambda state, p: state.hands[p], (PLAYER,)),
        Fact("dice", DICE, lambda state, p: state.chosen.get(p), (PLAYER,), Trend.ONCE),
        Fact("misses", INTEGERS, GodsJudgment.misses, (PLAYER,), Trend.RISING),
        Fact("bought", INTEGERS, lambda state, p: state.bought[p], (PLAYER,), Trend.RISING),
        Fact("rebuilders", SetOf(PLAYER), lambda state: state.rebuilders, trend=Trend.RISING),
        Fact("garnets", INTEGERS, GodsJudgment.garnets, (PLAYER,)),
        Fact("tokens", INTEGERS, GodsJudgment.tokens, (PLAYER,), Trend.RISING),
    ),
    strategies={
        "calculator": partial(calculate, spends=True),
        "thrifty": partial(calculate, spends=False),
    },
    score_trend=Trend.RISING,
)
