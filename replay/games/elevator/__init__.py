"""Elevator (엘리베이터): two teams race by secret vote, while the contestants play for marks."""

from functools import partial
from random import Random

from replay.core import (
    INTEGERS,
    PLAYER,
    Cast,
    Fact,
    Game,
    ListOf,
    Move,
    Number,
    Option,
    Param,
    RulingPoint,
    Seat,
    SetOf,
    Trend,
    Verb,
    Word,
)
from replay.games.elevator.building import ASSUMED_LINKS, LINK, TOP, better_vote
from replay.games.elevator.race import REVENGE_PRIZE, Elevator, scoring_rooms

TEAM = Word({"genius": "지니어스", "revengers": "리벤저"})
ROOM = Number(1, TOP)
TURN = Number(1, 200)
# How many rooms of the race a contestant would give for one point.
POINT_IN_ROOMS = 12


def steer(seat: Seat, rng: Random, *, for_marks: bool = True) -> Move:
    view, player = seat.view, seat.player
    links = dict(view["links"])
    if view["placing"]:
        # A piece stops more often where an elevator ends.
        moves = [seat.random_move(rng) for _ in range(8)]
        return max(moves, key=lambda move: move.args[0] in links.values())
    start = view["rooms"][view["next"]]
    side = 1 if player in view["voters"][view["next"]] else -1
    is_removed = seat.setup.ruling("used-mark") == "removed"
    edges: dict[int, float] = {}
    for mark in view["marks"] if for_marks and player in view["scores"] else ():
        if not (mark["scored"] and is_removed):
            share = 1 if mark["player"] == player else -0.5
            edges[mark["room"]] = edges.get(mark["room"], 0) + share * mark["points"]

    def worth(steps: int) -> float:
        edge = sum(edges.get(room, 0) for room in scoring_rooms(seat.setup, links, start, steps))
        return float(
            side * min(TOP, links.get(start + steps, start + steps)) + POINT_IN_ROOMS * edge
        )

    return Move(player, "vote", (better_vote(len(seat.setup.roster.people), worth, rng),))


def steps(state: Elevator, turn: int) -> int | None:
    return state.turns[turn - 1].steps if turn <= state.round else None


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
    cast=Cast(players=(2, 3, 5), helpers=(1, 3, 5)),
    verbs=(
        Verb(
            "mark",
            "표식",
            Elevator.mark,
            "placing",
            (Param("room", ROOM, "방"), Param("points", Number(1, 2), "점수", default=1)),
        ),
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
        Fact("marks", SetOf(ROOM), marked, (PLAYER,), Trend.RISING),
        Fact("upper-marks", INTEGERS, upper_marks, trend=Trend.RISING),
        Fact("garnets", INTEGERS, Elevator.garnets, (PLAYER,), Trend.RISING),
        Fact("tokens", INTEGERS, lambda state, p: int(p in state.winners), (PLAYER,), Trend.RISING),
        Fact("revenge-prize", INTEGERS, revenge_prize, trend=Trend.RISING),
    ),
    strategies={"own-marks": steer, "team-first": partial(steer, for_marks=False)},
    score_trend=Trend.RISING,
    move_cap=4000,
)
