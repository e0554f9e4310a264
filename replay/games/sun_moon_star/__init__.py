"""Sun Moon Star (해 달 별): two players bet on the symbols that onlookers have hidden."""

from replay.core import (
    INTEGERS,
    PLAYER,
    Fact,
    Game,
    Number,
    Option,
    Param,
    RulingPoint,
    Trend,
    Verb,
    Word,
)
from replay.games.sun_moon_star import play, view
from replay.games.sun_moon_star.play.strong import strong
from replay.games.sun_moon_star.rules import SunMoonStar

SYMBOL = Word({"sun": "해", "moon": "달", "star": "별"})
STAKE = Number(0, INTEGERS.high)
STAKES = tuple(Param(en, STAKE, ko, default=0, named=True) for en, ko in SYMBOL.words.items())
SHOWN = (Param("symbol", SYMBOL, "표식"),)
ROUND = Number(1, 40)

GAME = Game(
    slug="sun-moon-star",
    version=1,
    state=SunMoonStar,
    view=view.view,
    guide=play.GUIDE,
    verbs=(
        Verb("bet", "베팅", SunMoonStar.bet, "turns", STAKES, form=view.bet_form),
        Verb("reveal", "공개", SunMoonStar.reveal, "payout", SHOWN, by_dealer=True),
    ),
    options=(Option("rounds", Number(1, 12), 10), Option("chips", Number(1, 100), 4)),
    rulings=(RulingPoint("tie", ("shared", "extra-round"), "tie"),),
    facts=(
        Fact("symbol", SYMBOL, SunMoonStar.symbol, (ROUND,), Trend.ONCE),
        Fact("staked", INTEGERS, lambda state, player: sum(state.bets.get(player, ())), (PLAYER,)),
    ),
    strategies={"overtake": play.overtake, "hedge": play.hedge, "strong": strong},
    effort={"strong": 10},
    usual_effort=0.2,
    has_secrets=False,
    move_cap=300,
)
