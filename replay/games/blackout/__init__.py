"""Blackout (암전 게임): cross a line in the dark, while a defender guesses whether anyone did."""

from collections.abc import Callable
from functools import partial

from replay.core import (
    INTEGERS,
    PERSON,
    PLAYER,
    Cast,
    Fact,
    Game,
    Kind,
    Number,
    Option,
    Param,
    RulingPoint,
    SetOf,
    Trend,
    Value,
    Verb,
    Word,
)
from replay.games.blackout import play, view
from replay.games.blackout.rules import Blackout, Round, captain, role
from replay.kit import EACH, nth, tally

BUTTON = Word({"red": "빨강", "green": "초록"})
ROLE = Word({"first": "선공", "second": "후공"})
HALF = Number(1, 12)
ROUND = Number(1, 60)
ASSIGN = (Param("person", PERSON, "팀원"), Param("captain", PLAYER, "팀장"))


def of_round(name: str, kind: Kind, read: Callable[[Round], Value]) -> Fact:
    def value(state: Blackout, number: int) -> Value:
        return read(played) if (played := nth(state.past, number)) else None

    return Fact(name, kind, value, (ROUND,), Trend.ONCE)


def of_half(name: str, read: Callable[[Blackout, int], int]) -> Fact:
    def value(state: Blackout, number: int) -> int | None:
        return read(state, number - 1) if number <= state.half else None

    return Fact(name, INTEGERS, value, (HALF,), Trend.ONCE)


GAME = Game(
    slug="blackout",
    version=2,
    state=Blackout,
    view=view.view,
    guide=play.GUIDE,
    cast=Cast(players=(2, 10, 16), helpers=(0, 0, 14), teams=("a", "b")),
    verbs=(
        Verb("assign", "배정", Blackout.assign, "teams", ASSIGN, by_dealer=True),
        Verb("defend", "수비", Blackout.defend, "defenders"),
        Verb("cross", "넘기", partial(Blackout.choose, crosses=True), "crossing"),
        Verb("stay", "대기", partial(Blackout.choose, crosses=False), "crossing"),
        Verb("press", "버튼", Blackout.press, "red", (Param("button", BUTTON, "색"),)),
        Verb("advance", "페널티통과", Blackout.advance, "penalty"),
        Verb("inform", "내통", Blackout.inform, "informant", regular=False),
    ),
    options=(Option("reds", Number(0, 8), None),),
    rulings=(
        RulingPoint("finish", ("clinch", "all-rounds"), "early-finish"),
        RulingPoint("tie", ("replay", "drawn"), "tie"),
        RulingPoint("unplayed-half", ("forfeit", "played", "as-it-stands"), "unplayed-half"),
        RulingPoint("informant", ("allowed", "ignored", "foul"), "informant"),
    ),
    facts=(
        Fact("points", INTEGERS, lambda state, p: state.points[p], (PERSON,), Trend.RISING),
        Fact("captain", PLAYER, captain, (PERSON,), Trend.ONCE),
        Fact("role", ROLE, role, EACH, Trend.ONCE),
        Fact("out", SetOf(PERSON), lambda state: state.out),
        Fact("halves", INTEGERS, lambda state: state.half, trend=Trend.RISING, clock=True),
        of_half("half-score", Blackout.scored_in),
        of_half("half-rounds", lambda state, half: len(state.rounds_of(half))),
        of_round("defender", PERSON, lambda played: played.defender),
        of_round("button", BUTTON, lambda played: played.button),
        of_round("crossed", INTEGERS, lambda played: len(played.crossed)),
        tally("garnets", Blackout.prize),
        tally("tokens", Blackout.prize),
    ),
    usual_effort=0.2,
    strategies={"guess": play.guess, "together": partial(play.guess, together=True)},
    score_trend=Trend.RISING,
    move_cap=1500,
)
