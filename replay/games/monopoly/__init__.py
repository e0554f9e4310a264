"""Monopoly (독점게임): trade cards until one player holds all of a resource, or all the bombs."""

from itertools import takewhile
from random import Random

from replay.core import (
    INTEGERS,
    PLAYER,
    YES_NO,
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
)
from replay.games.monopoly.cards import CARD, DECK, aims, spares
from replay.games.monopoly.irregular import Monopoly

CARDS = SetOf(CARD)
OWNER = (Param("owner", PLAYER, "주인"),)
TRADE = (
    Param("partner", PLAYER, "상대", consents=True),
    Param("gives", CARDS, "줌", named=True),
    Param("gets", CARDS, "받음", named=True),
)


def collector(seat: Seat, rng: Random) -> Move | None:
    """The one-for-one trades on offer stand for asking round the table."""
    hand = tuple(sorted(shown["card"] for shown in seat.view["piles"][seat.player]["cards"]))
    if any(hand.count(card) == DECK[card] for card in hand):
        return Move(seat.player, "press")
    trades = (move for move in seat.moves() if move.verb == "trade")
    singles = list(takewhile(lambda move: len(move.args[1]) == 1, trades))
    for aim in aims(hand):
        price = tuple(spares(hand, aim)[:1])
        if useful := [move for move in singles if move.args[1:] == (price, (aim,))]:
            return rng.choice(useful)
    return None


GAME = Game(
    slug="monopoly",
    version=2,
    state=Monopoly,
    cast=Cast(players=(4, 8, 8)),
    verbs=(
        Verb(
            "deal",
            "배분",
            Monopoly.deal,
            "deal",
            (Param("player", PLAYER, "대상"), Param("card", CARD, "카드")),
            by_dealer=True,
        ),
        Verb("trade", "교환", Monopoly.trade, "trade", TRADE),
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
        Fact("holds", CARDS, lambda state, p: state.hands[p], (PLAYER,)),
        Fact("bombs", INTEGERS, Monopoly.bombs, (PLAYER,)),
        Fact("kinds", INTEGERS, Monopoly.kinds, (PLAYER,)),
        Fact("monopoly", CARD, lambda state: state.claim and state.claim[1], trend=Trend.ONCE),
        Fact("defused", INTEGERS, lambda state, p: state.defused[p], (PLAYER,), Trend.RISING),
        Fact("trades", INTEGERS, lambda state: len(state.trades), trend=Trend.RISING, clock=True),
        Fact("partners", SetOf(PLAYER), Monopoly.partners, (PLAYER,), Trend.RISING),
        Fact("has-id", YES_NO, Monopoly.has_id, (PLAYER,)),
        Fact("lockout", INTEGERS, Monopoly.lockout, (PLAYER,)),
        Fact("garnets", INTEGERS, Monopoly.garnets, (PLAYER,)),
        Fact("tokens", INTEGERS, Monopoly.tokens, (PLAYER,), Trend.RISING),
    ),
    strategies={"collector": collector},
    has_rounds=False,
    free_order=True,
    move_cap=1500,
)
