"""Quattro (콰트로): trade with the onlookers for four cards that all differ."""

from replay.core import (
    HELPER,
    INTEGERS,
    PERSON,
    PLAYER,
    YES_NO,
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
from replay.games.quattro import play, view
from replay.games.quattro.rules import dummies, facts
from replay.games.quattro.rules.cards import CARD, DUMMIES
from replay.games.quattro.rules.state import Quattro
from replay.kit import EACH

CARDS = SetOf(CARD)
# Counts on through a replay: the fifth card is the first of the second deal.
OPENING = Number(1, 40)
DEALT_TO = Param("person", PERSON, "사람")
CARD_PARAM, ONLOOKER = Param("card", CARD, "카드"), Param("onlooker", HELPER, "관전자")
DUMMY = Param("dummy", Number(1, len(DUMMIES)), "가상플레이어")
VARIANT = Word({"death-match": "데스매치", "final": "결승전", "season-4": "시즌4"})

GAME = Game(
    slug="quattro",
    version=2,
    state=Quattro,
    view=view.view,
    guide=play.GUIDE,
    cast=Cast(helpers=(0, 11, 11)),
    verbs=(
        Verb("deal", "배분", Quattro.deal, "deal", (DEALT_TO, CARD_PARAM), by_dealer=True),
        Verb("mulligan", "멀리건", Quattro.mulligan, "mulligan"),
        Verb("keep", "유지", Quattro.keep, "mulligan"),
        Verb("look", "열람", Quattro.look, "look", (ONLOOKER,)),
        Verb("open", "오픈", Quattro.open, "opening", (CARD_PARAM,)),
        Verb("trade", "교환", Quattro.trade, "trade", (ONLOOKER, CARD_PARAM)),
        Verb("return", "건네기", Quattro.hand_over, "onlooker-chooses", (CARD_PARAM,)),
        Verb("find-zero", "제로찾기", Quattro.find_zero, "zero-trade"),
        Verb("take-zero", "강제교환", Quattro.take_zero, "zero-trade", (CARD_PARAM,)),
        Verb("fill", "채우기", dummies.fill, "dummies", (DUMMY, CARD_PARAM), by_dealer=True),
        Verb("swap", "바꾸기", dummies.swap, "swap", (DUMMY, CARD_PARAM)),
        Verb("pass", "넘기기", dummies.pass_chance, "chances"),
    ),
    options=(
        Option("variant", VARIANT, "death-match"),
        Option("extra-mulligan", Number(0, 2), 0, PLAYER),
        Option("extra-trade", Number(0, 2), 0, PLAYER),
        Option("zero-trade", Number(0, 2), 0, PLAYER),
    ),
    rulings=(
        RulingPoint("mulligan-cards", ("reshuffled", "held-back"), "mulligan-cards"),
        RulingPoint("unused-trades", ("allowed", "barred"), "unused-trades"),
        RulingPoint("hand-back", ("barred", "allowed"), "dummy-choice"),
        RulingPoint("chance-order", ("continues", "restarts"), "chance-order"),
    ),
    variants=(
        Variant("final", {"variant": "final"}),
        Variant("season-4", {"variant": "season-4"}, helpers=0),
    ),
    facts=(
        Fact("holds", CARDS, lambda table, person: table.hands[person], (PERSON,)),
        Fact("card", CARD, facts.card_opened, (PLAYER, OPENING), Trend.ONCE),
        Fact("opened", CARDS, facts.opened, EACH, Trend.RISING),
        Fact("distinct", YES_NO, Quattro.is_distinct, EACH),
        Fact("quattro", YES_NO, Quattro.has_quattro, EACH),
        Fact("total", INTEGERS, facts.quattro_total, (PLAYER, Number(1, 10)), Trend.ONCE),
        Fact("partners", SetOf(HELPER), facts.partners, EACH, Trend.RISING),
        Fact("received", CARDS, facts.received, EACH, Trend.RISING),
        Fact("handed", CARDS, facts.handed, (HELPER,), Trend.RISING),
        Fact("replays", INTEGERS, lambda table: table.replays, trend=Trend.RISING),
    ),
    strategies={"best-fit": play.best_fit_strategy, "strong": play.strong},
    effort={"strong": 1},
    usual_effort=0.3,
    move_cap=3000,
)
