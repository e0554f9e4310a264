"""Food Chain (먹이사슬): thirteen secret animals hunt and hide for four rounds."""

from typing import Any, ClassVar, NamedTuple

from replay.core import (
    INTEGERS,
    PLAYER,
    YES_NO,
    Cast,
    Fact,
    Game,
    Param,
    Refusal,
    RulingPoint,
    SetOf,
    Setup,
    Trend,
    Verb,
    Word,
)
from replay.games import _hunt as hunt


class Animal(NamedTuple):
    korean: str
    home: str
    rank: int = 1
    # It dies on missing this many meals; 0 for an animal that need not hunt.
    starves: int = 0
    flies: bool = False
    peeks: int = 1


ANIMALS = {
    "lion": Animal("사자", "field", rank=5, starves=1),
    "crocodile": Animal("악어", "river", rank=4, starves=2),
    "eagle": Animal("독수리", "sky", rank=3, starves=2, flies=True),
    "hyena": Animal("하이에나", "field", rank=2, starves=3),
    "mallard": Animal("청둥오리", "sky", flies=True),
    "rabbit": Animal("토끼", "forest"),
    "deer": Animal("사슴", "field"),
    "otter": Animal("수달", "river"),
    "chameleon": Animal("카멜레온", "forest"),
    "mouse": Animal("쥐", "forest", peeks=2),
    "plover": Animal("악어새", "river", flies=True, peeks=2),
    "crow": Animal("까마귀", "sky", flies=True, peeks=2),
    "snake": Animal("뱀", "forest"),
}
PATRONS = {"mouse": "lion", "plover": "crocodile"}
SNAKE_NEEDS = 9
GROUND = ("field", "forest", "river")

ANIMAL = Word({name: animal.korean for name, animal in ANIMALS.items()})
HABITAT = Word({"sky": "하늘", "field": "들", "forest": "숲", "river": "강"})
CAUSE = Word({"eaten": "잡아먹힘", "bitten": "물림", "starved": "굶어 죽음", "forfeit": "기권"})


class FoodChain(hunt.ObservedHunt):
    ROLES = tuple(ANIMALS)
    AREAS = tuple(HABITAT.words)
    FLOCK = frozenset(("mallard", "rabbit", "deer", "otter"))
    FLOCK_RULING = "herd"
    POWERS: ClassVar = {"crow": "predict", "chameleon": "disguise"}
    ATTACK = "attack"
    KILLER_FACT = "killer"
    PRESENCE_FACT = "alive"
    SECOND_PEEK = "second-peek"

    __slots__ = ("fed", "missed")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.fed: frozenset[str] = frozenset()
        self.missed: dict[str, int] = {}

    def home(self, role: str) -> str:
        return ANIMALS[role].home

    def open_areas(self, role: str) -> tuple[str, ...]:
        return self.AREAS if ANIMALS[role].flies else GROUND

    def peeks_allowed(self, role: str) -> int:
        if role != "crow" and self.setup.ruling("second-peek") == "crow":
            return 1
        return ANIMALS[role].peeks

    def power_choices(self, role: str) -> tuple[str, ...]:
        return tuple(other for other in self.ROLES if role != "crow" or other != role)

    def predict(self, player: str, animal: str) -> None:
        if animal == "crow":
            raise Refusal("own-prediction", "prediction")
        self.use_power(player, "predict", animal, "prediction")
        self.confide((player,), "predicted", "prediction", player=player, role=animal)

    def go(self, player: str, area: str) -> None:
        if area == "sky" and not ANIMALS[self.roles[player]].flies:
            raise Refusal("cannot-fly", "flight", player=player)
        super().go(player, area)

    def armed(self, player: str) -> bool:
        return self.roles[player] != "snake"

    def resolve(self, player: str, target: str) -> str | None:
        if self.roles[target] == "snake":
            self.confide((), "bitten", "snake", target=target)
            return self.remove(player, "bitten", target)
        lead = ANIMALS[self.roles[player]].rank - ANIMALS[self.roles[target]].rank
        if lead > 0:
            return self._eat(player, target)
        if lead == 0:
            self.confide((), "equal", "attack")
            return None
        self.confide((), "higher", "attack-upward", target=target)
        return self._eat(target, player) if self.setup.ruling("attack-upward") == "fatal" else None

    def sheltered(self, player: str) -> bool:
        """The last of the herd is safe however the herd is counted."""
        living = [role for role in self.FLOCK if self.survives(role)]
        return living == [self.roles[player]] or super().sheltered(player)

    def _eat(self, predator: str, prey: str) -> str | None:
        if self.sheltered(prey):
            self.confide((), "sheltered", "herd", target=prey)
            return None
        if self.roles[prey] in self.FLOCK and self._flock_together():
            self.confide((), "came-apart", "herd-timing", target=prey)
        self.fed |= {predator}
        return self.remove(prey, "eaten", predator)

    def close_round(self) -> None:
        for player in self.living():
            if player in self.fed:
                if self.setup.ruling("hunger") == "in-a-row":
                    self.missed.pop(player, None)
            elif limit := self._hunger_limit(player):
                self.missed[player] = self.missed.get(player, 0) + 1
                if self.missed[player] == limit:
                    self.confide((player,), "starved", "starvation", player=player)
                    self.remove(player, "starved")
        self.fed = frozenset()

    def _hunger_limit(self, player: str) -> int:
        role = self.roles[player]
        if role == "eagle" and self.setup.ruling("eagle") == "endures":
            return 0
        return ANIMALS[role].starves

    def meets_goal(self, role: str) -> bool:
        if role == "hyena":
            return not self.survives("lion")
        if role == "snake":
            return self._snake_count() >= SNAKE_NEEDS
        if role == "crow":
            return "predict" in self.choices and self.wins(self.choices["predict"])
        return self.wins(PATRONS[role]) if role in PATRONS else self.survives(role)

    def _snake_count(self) -> int:
        if self.setup.ruling("snake-count") == "all":
            return len(self.exits)
        return sum(left.by is not None for left in self.exits.values())

    def conclude(self) -> None:
        if self.meets_goal("snake"):
            self.confide((), "snake-count", "snake-goal", count=self._snake_count())
        winners = [player for player in self.players if self.wins(self.roles[player])]
        self.finish(winners, set(self.players) - set(winners), "result")

    def standing(self, player: str) -> float:
        if self.roles.get(player) == "snake":
            return min(1.0, self._snake_count() / SNAKE_NEEDS)
        return self.score(player)

    def hungry(self, player: str) -> bool:
        return player not in self.fed and self._hunger_limit(player) > 0

    def worth_attacking(self, player: str, seen_as: str | None) -> bool:
        rank = ANIMALS[self.roles[player]].rank
        return seen_as != "snake" and rank > (ANIMALS[seen_as].rank if seen_as else 1)

    def prospects(self, player: str) -> list[str]:
        """An animal about to starve tries even the snake, which may be the chameleon."""
        safer = super().prospects(player)
        if safer or self.stage != hunt.HUNT or player not in self.waiting or player in self.fed:
            return safer
        if self.missed.get(player, 0) + 1 != self._hunger_limit(player):
            return []
        known = self.known_roles(player)
        return [other for other in self.untried(player) if known.get(other) == "snake"]

    def particulars(self, player: str) -> dict[str, Any]:
        return {
            "fed": player in self.fed,
            "missed": self.missed.get(player, 0),
            "starves": self._hunger_limit(player),
        }


def haunt(role: str) -> str | None:
    """Where instinct sends an animal that is free to choose. None is anywhere."""
    if role in FoodChain.FLOCK:
        return "river"
    return ANIMALS[PATRONS[role]].home if role in PATRONS else None


def prize(state: FoodChain, player: str) -> int:
    return int(player in state.winners)


ROLE = Param("animal", ANIMAL, "동물")
EACH = (PLAYER,)

GAME = Game(
    slug="food-chain",
    version=2,
    state=FoodChain,
    cast=Cast(players=(13, 13, 13)),
    verbs=(
        *hunt.shared_verbs(FoodChain, ROLE, Param("habitat", HABITAT, "지역")),
        Verb("predict", "예상", FoodChain.predict, "prediction", (ROLE,)),
        Verb("attack", "공격", FoodChain.attack, "attack", (hunt.TARGET,)),
    ),
    options=(hunt.ROUNDS,),
    rulings=(
        RulingPoint("second-peek", ("three", "crow"), "second-peek"),
        RulingPoint("attack-upward", ("nothing", "fatal"), "attack-upward"),
        RulingPoint("herd", hunt.FLOCK_TIMINGS, "herd-timing"),
        RulingPoint("hunger", ("total", "in-a-row"), "starvation"),
        RulingPoint("eagle", ("starves", "endures"), "starvation"),
        RulingPoint("snake-count", ("all", "killed"), "snake-goal"),
    ),
    facts=(
        *hunt.shared_facts(ANIMAL, HABITAT),
        Fact("prediction", ANIMAL, lambda state: state.choices.get("predict"), trend=Trend.ONCE),
        Fact("alive", YES_NO, lambda state, p: p not in state.exits, EACH, Trend.FALLING),
        Fact("dead", SetOf(PLAYER), lambda state: state.exits, trend=Trend.RISING),
        Fact("deaths", INTEGERS, lambda state: len(state.exits), trend=Trend.RISING),
        Fact("died", hunt.ROUND, lambda state, p: state.exit_detail(p, "round"), EACH, Trend.ONCE),
        Fact("cause", CAUSE, lambda state, p: state.exit_detail(p, "cause"), EACH, Trend.ONCE),
        Fact("killer", PLAYER, lambda state, p: state.exit_detail(p, "by"), EACH, Trend.ONCE),
        Fact("garnets", INTEGERS, prize, EACH, Trend.RISING),
        Fact("tokens", INTEGERS, prize, EACH, Trend.RISING),
    ),
    strategies={
        "instinct": hunt.by_habit(haunt, {"disguise": "snake"}),
        "homebody": hunt.by_habit(None, {"disguise": "snake"}),
    },
    move_cap=400,
)
