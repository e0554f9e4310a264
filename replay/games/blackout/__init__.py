"""Blackout (암전 게임): cross a line in the dark, while a defender guesses whether anyone did."""

from collections.abc import Callable
from functools import partial
from random import Random

from replay.core import (
    INTEGERS,
    PERSON,
    PLAYER,
    Cast,
    Fact,
    Game,
    Kind,
    Move,
    Number,
    Option,
    Param,
    RulingPoint,
    Seat,
    SetOf,
    Trend,
    Value,
    Verb,
    Word,
)
from replay.games.blackout.hall import Blackout, Round

BUTTON = Word({"red": "빨강", "green": "초록"})
ROLE = Word({"first": "선공", "second": "후공"})
HALF = Number(1, 12)
ROUND = Number(1, 60)


def guess(seat: Seat, rng: Random, *, together: bool = False) -> Move:
    view, player = seat.view, seat.player
    if view["phase"] == "press":
        suspects = rng.random() < 0.5 if view["tip"] is None else view["tip"]
        return Move(player, "press", ("red" if suspects and view["reds_left"] else "green",))
    if view["phase"] != "dark":
        return seat.random_move(rng)
    before = [place for place in view["hall"]["places"].values() if place in ("cross", "stay")]
    if not view["reds_left"]:
        crosses = True
    elif not before:
        crosses = rng.random() < 0.5
    else:
        # Once one has crossed, a second adds nothing to the chance of red.
        crosses = "cross" in before and (together or rng.random() < 0.25)
    return Move(player, "cross" if crosses else "stay")


def captain(state: Blackout, person: str) -> str | None:
    side = state.side(person)
    return None if side is None else state.teams[side][0]


def role(state: Blackout, player: str) -> str | None:
    side = state.side(player)
    return None if side is None else tuple(ROLE.words)[side]


def of_round(name: str, kind: Kind, read: Callable[[Round], Value]) -> Fact:
    def value(state: Blackout, number: int) -> Value:
        return read(state.past[number - 1]) if number <= len(state.past) else None

    return Fact(name, kind, value, (ROUND,), Trend.ONCE)


def of_half(name: str, read: Callable[[Blackout, int], int]) -> Fact:
    def value(state: Blackout, number: int) -> int | None:
        return read(state, number - 1) if number <= state.half else None

    return Fact(name, INTEGERS, value, (HALF,), Trend.ONCE)


GAME = Game(
    slug="blackout",
    version=2,
    state=Blackout,
    cast=Cast(players=(2, 10, 16), helpers=(0, 0, 14), teams=("a", "b")),
    verbs=(
        Verb(
            "assign",
            "배정",
            Blackout.assign,
            "teams",
            (Param("person", PERSON, "팀원"), Param("captain", PLAYER, "팀장")),
            by_dealer=True,
        ),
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
        Fact("role", ROLE, role, (PLAYER,), Trend.ONCE),
        Fact("out", SetOf(PERSON), lambda state: state.out),
        Fact("halves", INTEGERS, lambda state: state.half, trend=Trend.RISING, clock=True),
        of_half("half-score", Blackout.scored_in),
        of_half("half-rounds", lambda state, half: len(state.rounds_of(half))),
        of_round("defender", PERSON, lambda played: played.defender),
        of_round("button", BUTTON, lambda played: played.button),
        of_round("crossed", INTEGERS, lambda played: len(played.crossed)),
        Fact("garnets", INTEGERS, Blackout.prize, (PLAYER,), Trend.RISING),
        Fact("tokens", INTEGERS, Blackout.prize, (PLAYER,), Trend.RISING),
    ),
    strategies={"guess": guess, "together": partial(guess, together=True)},
    score_trend=Trend.RISING,
    move_cap=1500,
)
