"""God's Judgment (신의 판결): mark two sums, then throw the best dice you can get ten times."""

from collections.abc import Sequence
from functools import partial

from replay.core import (
    INTEGERS,
    PLAYER,
    Cast,
    Fact,
    Game,
    Kind,
    Number,
    Option,
    Param,
    Roster,
    RulingPoint,
    SetOf,
    Text,
    Trend,
    Value,
    Verb,
    Word,
)
from replay.core.errors import quoted
from replay.core.rulebook import fault, phrase
from replay.games.gods_judgment import play, view
from replay.games.gods_judgment.rules import EVERY_DIE, HIGHEST_MARK, ORDINARY, GodsJudgment
from replay.kit import EACH, PARTNER, tally, trade_of


class Die(Kind):
    label = "six faces"

    @property
    def in_words(self) -> Text:
        return phrase("gods-judgment", "die")

    def parse(self, word: str, roster: Roster) -> str:
        if len(word) != 6 or not set(word) <= set(ORDINARY):
            raise fault("gods-judgment", "bad-die", word=quoted(word))
        return "".join(sorted(word))

    def values(self, roster: Roster) -> Sequence[str]:
        return EVERY_DIE

    def wordings(self) -> dict[str, Text]:
        return {die: Text("·".join(die), "·".join(die)) for die in EVERY_DIE}

    def pips(self, value: Value) -> Sequence[int]:
        return [int(face) for face in str(value)]


DIE, FACE, MARK = Die(), Number(1, 6), Number(1, HIGHEST_MARK)
DICE = SetOf(DIE)
PARITY = Word({"odd": "홀수", "even": "짝수"})
WHO, WHICH = Param("player", PLAYER, "대상"), Param("die", DIE, "주사위")
POUCH = (WHO, Param("parity", PARITY, "종류"))
MARKS = (Param("first", MARK, "첫째"), Param("second", MARK, "둘째"))
TRADE = trade_of(DIE)
REBUILD = (WHICH, Param("from", DIE, "원래", implied=True, named=True))
PAIR = (Param("first", DIE, "첫째"), Param("second", DIE, "둘째"))
ROLL = (
    Param("first", FACE, "첫째"),
    Param("second", FACE, "둘째"),
    Param("dice", DICE, "주사위", implied=True, named=True),
)


GAME = Game(
    slug="gods-judgment",
    version=2,
    state=GodsJudgment,
    view=view.view,
    guide=play.GUIDE,
    cast=Cast(players=(2, 7, 8)),
    verbs=(
        Verb("pouch", "주머니", GodsJudgment.pouch, "pouches", POUCH, by_dealer=True),
        Verb("mark", "마커", GodsJudgment.mark, "markers", MARKS),
        Verb("buy", "구매", GodsJudgment.buy, "buying"),
        Verb("draw", "뽑기", GodsJudgment.draw, "buying", (WHO, WHICH), by_dealer=True),
        Verb("give", "양도", GodsJudgment.give, "transfer", (PARTNER, WHICH)),
        Verb("trade", "교환", GodsJudgment.trade, "transfer", TRADE),
        Verb(
            "rebuild",
            "조립",
            GodsJudgment.rebuild,
            "rebuilding",
            REBUILD,
            regular=False,
            form=view.rebuild_form,
        ),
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
        Fact("place", INTEGERS, lambda state, p: state.order.index(p) + 1, EACH, Trend.ONCE),
        Fact("marks", SetOf(MARK), lambda state, p: state.marks.get(p), EACH, Trend.ONCE),
        Fact("holds", DICE, lambda state, p: state.hands[p], EACH),
        Fact("dice", DICE, lambda state, p: state.chosen.get(p), EACH, Trend.ONCE),
        tally("misses", GodsJudgment.misses),
        tally("bought", lambda state, p: state.bought[p]),
        Fact("rebuilders", SetOf(PLAYER), lambda state: state.rebuilders, trend=Trend.RISING),
        Fact("garnets", INTEGERS, GodsJudgment.garnets, EACH),
        tally("tokens", GodsJudgment.tokens),
    ),
    usual_effort=0.2,
    strategies={
        "calculator": partial(play.calculate, spends=True),
        "thrifty": partial(play.calculate, spends=False),
    },
    score_trend=Trend.RISING,
)
