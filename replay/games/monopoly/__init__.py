"""Monopoly (독점게임): trade cards until one player holds all of a resource, or all the bombs."""

from replay.core import (
    INTEGERS,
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
    Verb,
    Word,
)
from replay.games.monopoly import play, view
from replay.games.monopoly.rules.state import Monopoly
from replay.kit import EACH, tally, trade_of

CARD = Word({
    "coal": "석탄", "iron": "철", "wood": "나무", "water": "물", "oil": "석유", "gold": "금",
    "rice": "쌀", "diamond": "다이아몬드", "bomb": "폭탄",
})  # fmt: skip
DEAL = (Param("player", PLAYER, "대상"), Param("card", CARD, "카드"))
CARDS = SetOf(CARD)
OWNER = (Param("owner", PLAYER, "주인"),)
TRADE = trade_of(CARDS)

GAME = Game(
    slug="monopoly",
    version=2,
    state=Monopoly,
    view=view.view,
    guide=play.GUIDE,
    cast=Cast(players=(4, 8, 8)),
    verbs=(
        Verb("deal", "배분", Monopoly.deal, "deal", DEAL, by_dealer=True),
        Verb("trade", "교환", Monopoly.trade, "trade", TRADE, form=view.trade_form),
        Verb("defuse", "해체", Monopoly.defuse, "defusing"),
        Verb("press", "독점", Monopoly.press, "monopoly"),
        # Looking is within the rules, but changes nothing, so search has no use for it.
        Verb("look", "열람", Monopoly.look, "id-card", regular=False),
        Verb("take-id", "신분증절취", Monopoly.take_id, "theft", OWNER, regular=False),
        Verb("hide-id", "신분증은닉", Monopoly.hide_id, "accomplice", OWNER, regular=False),
        Verb("return-id", "신분증반환", Monopoly.return_id, "theft", OWNER, regular=False),
    ),
    options=(Option("garnets", Number(0, 999), 10, per=PLAYER, assumed=True),),
    rulings=(
        RulingPoint("theft", ("allowed", "void", "placed-last"), "theft"),
        RulingPoint("accomplice", ("shares", "spared"), "accomplice"),
        RulingPoint("second-defusing", ("remaining", "four"), "second-defusing"),
        RulingPoint("false-press", ("ignored", "placed-last"), "false-press"),
    ),
    facts=(
        Fact("dealt", INTEGERS, Monopoly.dealt, trend=Trend.RISING, clock=True),
        Fact("holds", CARDS, lambda state, p: state.hands[p], EACH),
        Fact("bombs", INTEGERS, Monopoly.bombs, EACH),
        Fact("kinds", INTEGERS, Monopoly.kinds, EACH),
        Fact("monopoly", CARD, lambda state: state.claim and state.claim[1], trend=Trend.ONCE),
        tally("defused", lambda state, p: state.defused[p]),
        Fact("trades", INTEGERS, lambda state: len(state.trades), trend=Trend.RISING, clock=True),
        Fact("partners", SetOf(PLAYER), Monopoly.partners, EACH, Trend.RISING),
        Fact("has-id", YES_NO, Monopoly.has_id, EACH),
        Fact("lockout", INTEGERS, Monopoly.lockout, EACH),
        Fact("garnets", INTEGERS, Monopoly.garnets, EACH),
        tally("tokens", Monopoly.tokens),
    ),
    usual_effort=0.3,
    strategies={"collector": play.collector},
    has_rounds=False,
    free_order=True,
    move_cap=1500,
)
