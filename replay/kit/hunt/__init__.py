"""What hunts declare alike. In a hunt, secret roles move between areas and attack by rank."""

from replay.core import PLAYER, Fact, Kind, Number, Option, Param, SetOf, Trend, Verb, Word
from replay.kit import EACH, WHO
from replay.kit.hunt.rules import Hunt

__all__ = [
    "FLOCK_TIMINGS",
    "ROUND",
    "ROUNDS",
    "TARGET",
    "exit_fact",
    "shared_facts",
    "shared_verbs",
]

ROUND = Number(1, 8)
ROUNDS = Option("rounds", ROUND, 4)
TARGET = Param("target", PLAYER, "상대")
FLOCK_TIMINGS = ("on-arrival", "each-attack")


def shared_verbs(game: type[Hunt], role: Param, area: Param) -> tuple[Verb, ...]:
    return (
        Verb("deal", "배분", game.deal, "draw", (WHO, role), by_dealer=True),
        Verb("disguise", "위장", game.disguise, "disguise", (role,)),
        Verb("peek", "엿보기", game.peek, "peek", (TARGET,)),
        Verb("go", "이동", game.go, "movement", (area,)),
        Verb("end", "종료", game.end, "time", by_dealer=True),
    )


def shared_facts(role: Word, area: Word) -> tuple[Fact, ...]:
    once, rising = Trend.ONCE, Trend.RISING
    return (
        Fact("role", role, lambda state, p: state.roles.get(p), EACH, once),
        Fact("winning-roles", SetOf(role), lambda s: [s.roles[p] for p in s.winners], trend=once),
        Fact("disguise", role, lambda state: state.chosen.get("disguise"), trend=once),
        Fact("peeked", SetOf(PLAYER), lambda state, p: state.peeks[p], EACH, rising),
        Fact("area", area, Hunt.area, (PLAYER, ROUND), once),
        Fact("visited", SetOf(area), lambda state, p: set(state.routes[p]), EACH, rising),
        Fact("victims", SetOf(PLAYER), Hunt.victims, EACH, rising),
    )


def exit_fact(name: str, kind: Kind, field: str) -> Fact:
    return Fact(name, kind, lambda state, p: state.exit_detail(p, field), EACH, Trend.ONCE)
