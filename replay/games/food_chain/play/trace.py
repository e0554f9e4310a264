"""How a proof follows an animal's fate."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from replay.core import DEALER, Move, Setup, Trace
from replay.games.food_chain.rules import ANIMALS, PATRONS, FoodChain

__all__ = ["traces"]

# Those who win or lose by the life of another animal. The crow does if it predicted one of them.
FOLLOWERS = {"lion": ("mouse", "hyena"), "crocodile": ("plover",)}
SURVIVORS = [role for role in ANIMALS if role not in (*PATRONS, "hyena", "crow", "snake")]
POINTS = {"attack": ("attack-upward", "herd"), "peek": ("second-peek",), "end": ("hunger", "eagle")}
ANOTHER = "another"


class Life(NamedTuple):
    # Who has drawn each of the trace's roles.
    holders: tuple[str | None, ...]
    alive: bool
    prediction: str | None
    barred: frozenset[str]
    over: bool


class Fate(Trace[FoodChain, Life]):
    """Whether the first of these animals lives, which settles the result for the others."""

    def __init__(self, setup: Setup, roles: tuple[str, ...]) -> None:
        super().__init__(setup)
        self.roles = roles

    def read(self, state: FoodChain) -> Life:
        holders = tuple(map(state.holders.get, self.roles))
        alive, prediction = holders[0] not in state.exits, state.chosen.get("predict")
        if prediction and prediction not in self.roles:
            prediction = ANOTHER
        return Life(holders, alive, prediction, frozenset(state.placed_last), state.over)

    def facts(self, value: Life) -> dict[str, Any]:
        facts: dict[str, Any] = {"over": value.over}
        if animal := value.holders[0]:
            facts[f"alive.{animal}"] = value.alive
            if value.alive:
                facts |= {f"{name}.{animal}": None for name in ("died", "cause", "killer")}
        for role, player in zip(self.roles, value.holders, strict=True):
            if value.over and (wins := self._wins(value, role)) is not None:
                facts[f"won.{player}"] = wins
                facts[f"lost.{player}"] = player in value.barred if value.barred else not wins
        if value.over and value.barred:
            facts["losers"] = tuple(sorted(value.barred))
        return facts

    def _wins(self, value: Life, role: str | None) -> bool | None:
        if role is None or role not in self.roles:
            return None
        if value.holders[self.roles.index(role)] in value.barred:
            return False
        if role == "crow":
            return self._wins(value, value.prediction)
        if role in PATRONS:
            return self._wins(value, PATRONS[role])
        return value.alive != (role == "hyena")

    def moves(self, value: Life) -> Iterator[Move]:
        undrawn = [r for r, holder in zip(self.roles, value.holders, strict=True) if not holder]
        yield from (Move(DEALER, "deal", args) for args in product(self.players, undrawn))
        if not undrawn:
            yield Move(DEALER, "end")
            for player, verb in product(self.players, ("predict", "peek", "attack")):
                yield Move(player, verb, (None,))

    def consults(self, value: Life, move: Move) -> tuple[str, ...]:
        return POINTS.get(move.verb, ())

    def after(self, value: Life, move: Move) -> list[Life]:
        actor, verb, args = move
        animal, dead = value.holders[0], value._replace(alive=False)
        if verb == "deal":
            return self._deal(value, *args)
        if verb == "place-last":
            return [value._replace(barred=value.barred | {args[0]})]
        if verb == "forfeit":
            return [(dead if actor == animal else value)._replace(barred=value.barred | {actor})]
        if None in value.holders:
            return []
        if verb == "predict":
            named = (*self.roles, ANOTHER) if args[0] is None else args
            kept = {role if role in self.roles else ANOTHER for role in named} - {"crow"}
            return [] if value.prediction else [value._replace(prediction=role) for role in kept]
        if verb == "end":
            lives = [value, dead] if ANIMALS[self.roles[0]].starves else [value]
            return [life._replace(over=over) for life, over in product(lives, (False, True))]
        is_involved = verb == "attack" and (actor == animal or args[0] in (None, animal))
        return [value, dead] if is_involved else [value]

    def _deal(self, value: Life, player: str, role: str) -> list[Life]:
        if role not in self.roles:
            return [value]
        place = self.roles.index(role)
        if value.holders[place] or player in value.holders:
            return []
        dealt = value._replace(
            holders=(*value.holders[:place], player, *value.holders[place + 1 :])
        )
        # Someone who gave up before the draw is out, whatever they then draw.
        may_have_left = place == 0 and player in value.barred
        return [dealt, dealt._replace(alive=False)] if may_have_left else [dealt]


def traces(setup: Setup, named: Sequence[Move]) -> list[Fate]:
    """Only of animals whose holders are on record."""
    known = {args[1] for _, verb, args in named if verb == "deal" and args[0]}
    return [
        Fate(setup, tuple(filter(known.__contains__, (role, *FOLLOWERS.get(role, ()), "crow"))))
        for role in SURVIVORS
        if role in known
    ]
