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
    Verb,
    Word,
)
from replay.games.quattro.cards import CARD, HAND, ZERO, all_differ, total
from replay.games.quattro.strategies import best_fit_strategy
from replay.games.quattro.table import Quattro

CARDS = SetOf(CARD)
# Counts on through a replay: the fifth card is the first of the second deal.
OPENING = Number(1, 40)
CARD_PARAM, ONLOOKER = Param("card", CARD, "카드"), Param("onlooker", HELPER, "관전자")


def opened(table: Quattro, player: str) -> tuple[str, ...]:
    """A card counts once it is chosen, except the zero: an item can still take that away."""
    chosen = table.chosen.get(player, ZERO)
    return (*table.history[player], *[chosen] * (chosen != ZERO))


def card_opened(table: Quattro, player: str, number: int) -> str | None:
    if number <= table.round:
        return table.history[player][number - 1]
    chosen = table.chosen.get(player, ZERO)
    return chosen if number == table.round + 1 and chosen != ZERO else None


def quattro_total(table: Quattro, player: str, deal: int) -> int | None:
    if not card_opened(table, player, HAND * deal):
        return None
    cards = [str(card_opened(table, player, HAND * deal - back)) for back in range(HAND)]
    return total(cards) if all_differ(cards) and (table.final or ZERO not in cards) else 0


def partners(table: Quattro, player: str) -> set[str]:
    return {trade.partner for trade in table.trades if trade.player == player and not trade.forced}


def received(table: Quattro, player: str) -> list[str]:
    return [trade.got for trade in table.trades if trade.player == player]


def handed(table: Quattro, onlooker: str) -> list[str]:
    return [trade.got for trade in table.trades if trade.partner == onlooker]


GAME = Game(
    slug="quattro",
    version=2,
    state=Quattro,
    cast=Cast(helpers=(1, 11, 11)),
    verbs=(
        Verb(
            "deal",
            "배분",
            Quattro.deal,
            "deal",
            (Param("person", PERSON, "사람"), CARD_PARAM),
            by_dealer=True,
        ),
        Verb("mulligan", "멀리건", Quattro.mulligan, "mulligan"),
        Verb("keep", "유지", Quattro.keep, "mulligan"),
        Verb("look", "열람", Quattro.look, "look", (ONLOOKER,)),
        Verb("open", "오픈", Quattro.open, "opening", (CARD_PARAM,)),
        Verb("trade", "교환", Quattro.trade, "trade", (ONLOOKER, CARD_PARAM)),
        Verb("return", "건네기", Quattro.hand_over, "onlooker-chooses", (CARD_PARAM,)),
        Verb("find-zero", "제로찾기", Quattro.find_zero, "zero-trade"),
        Verb("take-zero", "강제교환", Quattro.take_zero, "zero-trade", (CARD_PARAM,)),
    ),
    options=(
        Option("variant", Word({"death-match": "데스매치", "final": "결승전"}), "death-match"),
        Option("extra-mulligan", Number(0, 2), 0, PLAYER),
        Option("extra-trade", Number(0, 2), 0, PLAYER),
        Option("zero-trade", Number(0, 2), 0, PLAYER),
    ),
    rulings=(
        RulingPoint("mulligan-cards", ("reshuffled", "held-back"), "mulligan-cards"),
        RulingPoint("unused-trades", ("allowed", "barred"), "unused-trades"),
    ),
    facts=(
        Fact("holds", CARDS, lambda table, person: table.hands[person], (PERSON,)),
        Fact("card", CARD, card_opened, (PLAYER, OPENING), Trend.ONCE),
        Fact("opened", CARDS, opened, (PLAYER,), Trend.RISING),
        Fact("distinct", YES_NO, Quattro.is_distinct, (PLAYER,)),
        Fact("quattro", YES_NO, Quattro.has_quattro, (PLAYER,)),
        Fact("total", INTEGERS, quattro_total, (PLAYER, Number(1, 10)), Trend.ONCE),
        Fact("partners", SetOf(HELPER), partners, (PLAYER,), Trend.RISING),
        Fact("received", CARDS, received, (PLAYER,), Trend.RISING),
        Fact("handed", CARDS, handed, (HELPER,), Trend.RISING),
        Fact("replays", INTEGERS, lambda table: table.replays, trend=Trend.RISING),
    ),
    strategies={"best-fit": best_fit_strategy},
    move_cap=3000,
)
