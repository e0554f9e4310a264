"""Status Exchange (신분교환): trade hidden status cards for points, and shed the condemned one."""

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
)
from replay.games.status_exchange.cards import CITIZEN, CONDEMNED, STATUS
from replay.games.status_exchange.irregular import StatusExchange

CARD = Param("status", STATUS, "신분")
OTHER = Param("player", PLAYER, "상대")
TRADE = (
    Param("partner", PLAYER, "상대", consents=True),
    Param("gives", STATUS, "줌", implied=True, named=True),
    Param("gets", STATUS, "받음", implied=True, named=True),
)
REMOVAL_RULINGS = ("last-holder", "nobody", "void", "foul")


def trader(seat: Seat, rng: Random) -> Move | None:
    """Take a card that may score to the table, and be rid of the condemned one at any price."""
    hand = seat.view["hands"][seat.player]
    moves = [move for move in seat.moves() if move.args[1] == CONDEMNED or CONDEMNED not in hand]
    if official := [move for move in moves if move.verb == "exchange"]:
        return None if hand == [CITIZEN] and rng.random() < 0.5 else rng.choice(official)
    return rng.choice(moves) if CONDEMNED in hand else None


GAME = Game(
    slug="status-exchange",
    version=2,
    state=StatusExchange,
    cast=Cast(players=(3, 13, 26)),
    verbs=(
        Verb("deal", "배분", StatusExchange.deal, "draw", (OTHER, CARD), by_dealer=True),
        Verb("exchange", "공식교환", StatusExchange.exchange, "holding", TRADE),
        Verb("swap", "비공식교환", StatusExchange.swap, "holding", TRADE),
        Verb("end", "종료", StatusExchange.end, "time", by_dealer=True),
        Verb("give", "양도", StatusExchange.give, "transfer", (OTHER, CARD), regular=False),
        Verb("steal", "절도", StatusExchange.steal, "theft", (OTHER, CARD), regular=False),
        Verb("plant", "몰래넣기", StatusExchange.plant, "plant", (OTHER, CARD), regular=False),
        Verb("discard", "버림", StatusExchange.discard, "discard", (CARD,), regular=False),
        Verb("destroy", "파기", StatusExchange.destroy, "destroy", (CARD,), regular=False),
        Verb("damage", "훼손", StatusExchange.damage, "damage", (CARD,), regular=False),
        Verb("forge", "위조", StatusExchange.forge, "forgery", regular=False),
        Verb("restrain", "제지", StatusExchange.restrain, "force", (OTHER,), regular=False),
    ),
    options=(Option("nobles", Number(0, 25), None),),
    rulings=(
        RulingPoint("transfer", ("allowed", "void", "swap", "theft"), "transfer"),
        RulingPoint("theft", ("foul", "allowed", "void"), "theft"),
        RulingPoint("plant", ("carrier", "planter", "foul"), "plant"),
        RulingPoint("discard", REMOVAL_RULINGS, "discard"),
        RulingPoint("destroy", REMOVAL_RULINGS, "destroy"),
        RulingPoint("damage", ("replace", "last-holder", "foul"), "damage"),
        RulingPoint("forgery", ("no-points", "void", "foul"), "forgery"),
        RulingPoint("force", ("ignored", "foul"), "force"),
        RulingPoint("foul", ("replaces", "joins"), "foul"),
        RulingPoint("condemned-winner", ("barred", "both"), "condemned-winner"),
    ),
    facts=(
        Fact("condemned", PLAYER, lambda state: state.answerable),
        Fact(
            "holds", SetOf(STATUS), lambda state, p: [c.status for c in state.hands[p]], (PLAYER,)
        ),
        Fact("bonus", PLAYER, lambda state: state.bonus),
        Fact("fouls", SetOf(PLAYER), lambda state: state.fouls, trend=Trend.RISING),
        Fact("garnets", INTEGERS, StatusExchange.garnets, (PLAYER,), Trend.RISING),
        Fact("tokens", INTEGERS, StatusExchange.tokens, (PLAYER,), Trend.RISING),
    ),
    strategies={"trader": trader},
    score_trend=Trend.RISING,
    has_rounds=False,
    free_order=True,
    move_cap=1500,
)
