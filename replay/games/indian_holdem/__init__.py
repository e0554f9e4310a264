"""Indian Hold'em (인디언 홀덤): bet on a card that only the opponent can see."""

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
from replay.games.indian_holdem.cards import COMBINATIONS, combination
from replay.games.indian_holdem.strategies import always_all_in, counting
from replay.games.indian_holdem.table import IndianHoldem

CARD = Number(1, 10)
HAND = Number(1, 300)
CARD_PARAM = Param("card", CARD, "카드")


def card_in(table: IndianHoldem, player: str, number: int) -> int | None:
    seat = table.players.index(player)
    if number <= table.round:
        return table.hands[number - 1].cards[seat]
    return table.cards[seat] or None if number == table.round + 1 else None


def community_in(table: IndianHoldem, number: int) -> tuple[int, ...]:
    """Only of a finished hand: until the betting starts, an item can still replace them."""
    return table.hands[number - 1].community if number <= table.round else ()


def combination_in(table: IndianHoldem, player: str, number: int) -> str | None:
    card, community = card_in(table, player, number), community_in(table, number)
    return combination(card, community) if card and community else None


def winner_of(table: IndianHoldem, number: int) -> str | None:
    seat = table.hands[number - 1].winner if number <= table.round else None
    return None if seat is None else table.players[seat]


def penalty_in(table: IndianHoldem, number: int) -> int | None:
    return table.hands[number - 1].penalty if number <= table.round else None


def swaps_left(table: IndianHoldem, player: str) -> int:
    return table.swaps[table.players.index(player)]


def all_in_against(table: IndianHoldem, player: str) -> set[int]:
    return set(table.shoves[table.players.index(player)])


GAME = Game(
    slug="indian-holdem",
    version=2,
    state=IndianHoldem,
    cast=Cast(),
    verbs=(
        Verb("community", "공유카드", IndianHoldem.turn_up, "deal", (CARD_PARAM,), by_dealer=True),
        Verb(
            "deal",
            "배분",
            IndianHoldem.deal,
            "deal",
            (Param("player", PLAYER, "플레이어"), CARD_PARAM),
            by_dealer=True,
        ),
        Verb("call", "콜", IndianHoldem.call, "call"),
        Verb("raise", "레이즈", IndianHoldem.raise_by, "raise", (Param("chips", INTEGERS, "칩"),)),
        Verb("all-in", "올인", IndianHoldem.all_in, "raise"),
        Verb("fold", "포기", IndianHoldem.fold, "fold"),
        Verb("swap", "공유카드교환", IndianHoldem.swap, "community-swap"),
    ),
    options=(
        Option("garnets", Number(1, 60), 3, PLAYER),
        Option("rate", Number(1, 10), 5),
        Option("chips", Number(0, 500), 0, PLAYER),
        Option("double-penalty", Number(0, 10), 0),
        Option("extra-chips", Number(0, 3), 0, PLAYER),
        Option("community-swap", Number(0, 2), 0, PLAYER),
    ),
    rulings=(
        RulingPoint("lead", ("winner", "alternate"), "lead"),
        RulingPoint("opening", ("must-bet", "may-check", "may-call"), "opening-bet"),
    ),
    facts=(
        Fact("pot", INTEGERS, IndianHoldem.pot),
        Fact("garnets", INTEGERS, IndianHoldem.garnets, (PLAYER,)),
        Fact("swaps", INTEGERS, swaps_left, (PLAYER,), Trend.FALLING),
        Fact("card", CARD, card_in, (PLAYER, HAND), Trend.ONCE),
        Fact("combination", Word(COMBINATIONS), combination_in, (PLAYER, HAND), Trend.ONCE),
        Fact("community", SetOf(CARD), community_in, (HAND,), Trend.ONCE),
        Fact("hand-winner", PLAYER, winner_of, (HAND,), Trend.ONCE),
        Fact("penalty", INTEGERS, penalty_in, (HAND,), Trend.ONCE),
        Fact("all-in-against", SetOf(CARD), all_in_against, (PLAYER,), Trend.RISING),
    ),
    strategies={"counting": counting, "all-in": always_all_in},
    move_cap=4000,
)
