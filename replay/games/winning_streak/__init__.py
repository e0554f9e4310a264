"""Winning Streak (연승 게임): rock-paper-scissors down a line, where the longest streak wins."""

from replay.core import (
    HELPER,
    INTEGERS,
    PERSON,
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
from replay.games.winning_streak import play, view
from replay.games.winning_streak.rules import WinningStreak

__all__ = ["GAME"]

THROW = (Param("throw", Word({"rock": "바위", "paper": "보", "scissors": "가위"}), "손"),)
WHO = (Param("person", HELPER, "상대"),)

GAME = Game(
    slug="winning-streak",
    version=1,
    state=WinningStreak,
    view=view.view,
    guide=play.GUIDE,
    cast=Cast(helpers=(1, 11, 16)),
    verbs=(
        Verb("line-up", "줄서기", WinningStreak.line_up, "line", WHO, by_dealer=True),
        Verb("throw", "내기", WinningStreak.throw, "bouts", THROW),
        Verb("announce", "예고", WinningStreak.announce, "talk", THROW, regular=False),
    ),
    options=(Option("backs", PLAYER, None, per=HELPER),),
    rulings=(
        RulingPoint("second-line", ("same", "redrawn"), "second-line"),
        RulingPoint("tie", ("shared", "replayed"), "tie"),
    ),
    facts=(
        Fact("streak", INTEGERS, lambda state: state.streak),
        Fact("bout-winner", PERSON, WinningStreak.bout_winner, (Number(1, 64),), Trend.ONCE),
        Fact("beaten-by", SetOf(HELPER), lambda s, p: s.beaten_by[p], (PLAYER,), Trend.RISING),
    ),
    strategies={"by-agreement": play.by_agreement, "strong": play.by_agreement},
    effort={"strong": 1},
)
