"""Indian Hold'em (인디언 홀덤): bet on a card that only the opponent can see."""

from replay.core import (
    INTEGERS,
    PLAYER,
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
from replay.games.indian_holdem import play, view
from replay.games.indian_holdem.play.strong import strong
from replay.games.indian_holdem.rules import facts
from replay.games.indian_holdem.rules.cards import COMBINATIONS
from replay.games.indian_holdem.rules.state import IndianHoldem
from replay.kit import EACH, WHO
from replay.kit.betting import betting_verbs
from replay.kit.bettors import always_all_in

CARD = Number(1, 10)
HAND = Number(1, 300)
CARD_PARAM = Param("card", CARD, "카드")

GAME = Game(
    slug="indian-holdem",
    version=2,
    state=IndianHoldem,
    view=view.view,
    guide=play.GUIDE,
    verbs=(
        Verb("community", "공유카드", IndianHoldem.turn_up, "deal", (CARD_PARAM,), by_dealer=True),
        Verb("deal", "배분", IndianHoldem.deal, "deal", (WHO, CARD_PARAM), by_dealer=True),
        *betting_verbs("indian-holdem", IndianHoldem),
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
        Fact("garnets", INTEGERS, IndianHoldem.garnets, EACH),
        Fact("swaps", INTEGERS, facts.swaps_left, EACH, Trend.FALLING),
        Fact("card", CARD, facts.card_in, (PLAYER, HAND), Trend.ONCE),
        Fact("combination", Word(COMBINATIONS), facts.combination_in, (PLAYER, HAND), Trend.ONCE),
        Fact("community", SetOf(CARD), facts.community_in, (HAND,), Trend.ONCE),
        Fact("hand-winner", PLAYER, facts.winner_of, (HAND,), Trend.ONCE),
        Fact("penalty", INTEGERS, facts.penalty_in, (HAND,), Trend.ONCE),
        Fact("all-in-against", SetOf(CARD), facts.all_in_against, EACH, Trend.RISING),
    ),
    strategies={"counting": play.counting, "all-in": always_all_in, "strong": strong},
    effort={"strong": 330},
    usual_effort=0.3,
    move_cap=4000,
)
