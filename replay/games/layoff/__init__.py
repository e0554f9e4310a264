"""Layoff (정리해고): Food Chain in an office, where the executives have quotas to fire."""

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
    Trend,
    Verb,
    Word,
)
from replay.games.layoff import play, view
from replay.games.layoff.rules import CHARACTERS, Layoff
from replay.kit import EACH, hunt, tally

CHARACTER = Word({name: character.korean for name, character in CHARACTERS.items()})
DEPARTMENT = Word({"sales": "영업팀", "hr": "인사팀", "production": "생산팀"})
ROLE = Param("character", CHARACTER, "캐릭터")


def departments(*names: str) -> Word:
    return Word({name: DEPARTMENT.words[name] for name in names})


GAME = Game(
    slug="layoff",
    version=2,
    state=Layoff,
    view=view.view,
    guide=play.GUIDE,
    cast=Cast(players=(11, 11, 11), teams=("guests", "contestants")),
    verbs=(
        *hunt.shared_verbs(Layoff, ROLE, Param("department", DEPARTMENT, "부서")),
        Verb("fire", "해고", Layoff.attack, "attack", (hunt.TARGET,)),
    ),
    options=(
        hunt.ROUNDS,
        Option("salary", Number(0, 500), None, per=CHARACTER, assumed=True),
        Option("mongryong", departments("sales", "production"), "sales", assumed=True),
        Option("gildong", departments("hr", "sales"), "hr", assumed=True),
        Option("garnets", Number(0, 200), 0, per=PLAYER, assumed=True),
    ),
    rulings=(
        RulingPoint("union", hunt.FLOCK_TIMINGS, "union-timing"),
        RulingPoint("missed-quota", ("saved", "ignored"), "reckoning"),
        RulingPoint("reinstated", ("kept", "lowered"), "reckoning"),
        RulingPoint("target", ("at-least", "over"), "president-goal"),
        RulingPoint("head-count", ("five", "any"), "president-goal"),
        RulingPoint("garnet-tie", ("shared", "nobody"), "garnet-tie"),
    ),
    facts=(
        *hunt.shared_facts(CHARACTER, DEPARTMENT),
        Fact("fired", YES_NO, lambda state, p: p in state.exits, EACH, Trend.RISING),
        hunt.exit_fact("fired-in", hunt.ROUND, "round"),
        hunt.exit_fact("fired-by", PLAYER, "by"),
        Fact("first-fired", PLAYER, lambda state: state.first_fired, trend=Trend.ONCE),
        Fact("reinstated", PLAYER, lambda state: state.reinstated, trend=Trend.ONCE),
        Fact("savings", INTEGERS, Layoff.savings),
        Fact("remaining", INTEGERS, Layoff.remaining),
        Fact("one-short", YES_NO, Layoff.one_short, EACH),
        Fact("immortality-barred", YES_NO, lambda s: s.beaten() == 2, trend=Trend.RISING),
        tally("garnets", Layoff.garnets),
        tally("tokens", Layoff.tokens),
        tally("cash", Layoff.cash),
    ),
    in_words=dict.fromkeys(("savings", "cut", "quota"), view.money),
    strategies=play.STRATEGIES,
    move_cap=300,
)
