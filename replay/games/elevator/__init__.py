"""Elevator (엘리베이터): two teams race by secret vote, while the contestants play for marks."""

import re
from functools import partial

from replay.core import (
    INTEGERS,
    PLAYER,
    Cast,
    Code,
    Fact,
    Game,
    ListOf,
    Number,
    Option,
    Param,
    RulingPoint,
    SetOf,
    Trend,
    Verb,
    Word,
)
from replay.core.errors import quoted
from replay.core.rulebook import fault, phrase
from replay.games.elevator import play, view
from replay.games.elevator.rules import ASSUMED_LINKS, REVENGE_PRIZE, TOP, Elevator
from replay.kit import EACH, nth, tally


def _read_link(word: str) -> str:
    found = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", word)
    start, end = map(int, found.groups()) if found else (0, 0)
    if not (1 < start < TOP and 1 <= end <= TOP and start != end):
        raise fault("elevator", "bad-link", word=quoted(word))
    return f"{start}-{end}"


LINK = Code("from-to", _read_link, phrase("elevator", "link"))
TEAM = Word({"genius": "지니어스", "revengers": "리벤저"})
ROOM = Number(1, TOP)
TURN = Number(1, 200)
MARK = (Param("room", ROOM, "방"), Param("points", Number(1, 2), "점수", default=1))


def steps(state: Elevator, turn: int) -> int | None:
    return played.steps if (played := nth(state.turns, turn)) else None


def marked(state: Elevator, player: str) -> list[int]:
    return [mark.room for mark in state.marks if mark.player == player]


def upper_marks(state: Elevator) -> int:
    return sum(mark.room > TOP // 2 for mark in state.marks)


def revenge_prize(state: Elevator) -> int:
    return REVENGE_PRIZE * (state.race_winner() == "revengers")


GAME = Game(
    slug="elevator",
    version=2,
    state=Elevator,
    view=view.view,
    guide=play.GUIDE,
    cast=Cast(players=(2, 3, 5), helpers=(1, 3, 5)),
    verbs=(
        Verb("mark", "표식", Elevator.mark, "placing", MARK),
        Verb("vote", "투표", Elevator.vote, "vote", (Param("button", Number(0, 1), "버튼"),)),
    ),
    options=(
        Option("links", ListOf(LINK), ASSUMED_LINKS, assumed=True),
        Option("first", TEAM, "genius", assumed=True),
        Option("garnets", Number(0, 200), 0, per=PLAYER),
    ),
    rulings=(
        RulingPoint("placing", ("one-each", "all-ten"), "placing-turns"),
        RulingPoint("shared-room", ("barred", "allowed"), "shared-room"),
        RulingPoint("scoring", ("stop", "pass"), "scoring"),
        RulingPoint("used-mark", ("stays", "removed"), "used-mark"),
        RulingPoint("standstill", ("nothing", "scores"), "standstill"),
        RulingPoint("past-top", ("nothing", "scores"), "past-top"),
    ),
    facts=(
        Fact("room", ROOM, lambda state, team: state.rooms[team], (TEAM,)),
        Fact("race", TEAM, Elevator.race_winner, trend=Trend.ONCE),
        Fact("steps", INTEGERS, steps, (TURN,), Trend.ONCE),
        Fact("marks", SetOf(ROOM), marked, EACH, Trend.RISING),
        Fact("upper-marks", INTEGERS, upper_marks, trend=Trend.RISING),
        tally("garnets", Elevator.garnets),
        tally("tokens", lambda state, p: int(p in state.winners)),
        Fact("revenge-prize", INTEGERS, revenge_prize, trend=Trend.RISING),
    ),
    usual_effort=0.25,
    strategies={"own-marks": play.steer, "team-first": partial(play.steer, for_marks=False)},
    score_trend=Trend.RISING,
    move_cap=4000,
)
