"""The animals, who eats whom, hunger and the goals. The order of play is that of any hunt."""

from typing import ClassVar, NamedTuple

from replay.core import Refusal, Setup
from replay.kit.hunt.rules import Hunt


class Animal(NamedTuple):
    korean: str
    home: str
    rank: int = 1
    # It dies on missing this many meals; 0 for an animal that need not hunt.
    starves: int = 0
    flies: bool = False
    peeks: int = 1


# Clause "animals".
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


class FoodChain(Hunt):
    ROLES = tuple(ANIMALS)
    AREAS = ("sky", *GROUND)
    FLOCK = frozenset(("mallard", "rabbit", "deer", "otter"))
    FLOCK_RULING = "herd"
    POWERS: ClassVar = {"crow": "predict", "chameleon": "disguise"}
    ATTACK = "attack"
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
        if animal not in self.power_choices("crow"):
            raise Refusal("own-prediction", "prediction")
        self.use_power(player, "predict", animal, "prediction")
        self.confide((player,), "predicted", "prediction", player=player, role=animal)

    def go(self, player: str, area: str) -> None:
        if area not in self.open_areas(self.roles[player]):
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
        if self.roles[prey] in self.FLOCK and self.flock_together():
            self.confide((), "came-apart", "herd-timing", target=prey)
        self.fed |= {predator}
        return self.remove(prey, "eaten", predator)

    def close_round(self) -> None:
        for player in self.living():
            if player in self.fed:
                if self.setup.ruling("hunger") == "in-a-row":
                    self.missed.pop(player, None)
            elif limit := self.hunger_limit(player):
                self.missed[player] = self.missed.get(player, 0) + 1
                if self.missed[player] == limit:
                    self.confide((player,), "starved", "starvation", player=player)
                    self.remove(player, "starved")
        self.fed = frozenset()

    def hunger_limit(self, player: str) -> int:
        role = self.roles[player]
        if role == "eagle" and self.setup.ruling("eagle") == "endures":
            return 0
        return ANIMALS[role].starves

    # Clause "goals".
    def meets_goal(self, role: str) -> bool:
        if role == "hyena":
            return not self.survives("lion")
        if role == "snake":
            return self.snake_count() >= SNAKE_NEEDS
        if role == "crow":
            return "predict" in self.chosen and self.wins(self.chosen["predict"])
        return self.wins(PATRONS[role]) if role in PATRONS else self.survives(role)

    def snake_count(self) -> int:
        if self.setup.ruling("snake-count") == "all":
            return len(self.exits)
        return sum(left.by is not None for left in self.exits.values())

    def conclude(self) -> None:
        if self.meets_goal("snake"):
            self.confide((), "snake-count", "snake-goal", count=self.snake_count())
        winners = [player for player in self.players if self.wins(self.roles[player])]
        self.finish(winners, set(self.players) - set(winners), "result")
