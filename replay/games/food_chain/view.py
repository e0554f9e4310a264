"""What an animal knows of its own hunger, and of what it could eat."""

from typing import Any

from replay.games.food_chain.rules import ANIMALS, FoodChain
from replay.kit.hunt import view as hunt

view = hunt.view


@hunt.hungry.register
def hungry(state: FoodChain, player: str) -> bool:
    return player not in state.fed and state.hunger_limit(player) > 0


@hunt.worth_attacking.register
def worth_attacking(state: FoodChain, player: str, seen_as: str | None) -> bool:
    rank = ANIMALS[state.roles[player]].rank
    return seen_as != "snake" and rank > (ANIMALS[seen_as].rank if seen_as else 1)


@hunt.last_resorts.register
def last_resorts(state: FoodChain, player: str) -> list[str]:
    """An animal about to starve tries even the snake, which may be the chameleon."""
    if state.missed.get(player, 0) + 1 != state.hunger_limit(player):
        return []
    known = hunt.known_roles(state, player)
    return [other for other in state.untried(player) if known.get(other) == "snake"]


@hunt.particulars.register
def particulars(state: FoodChain, player: str) -> dict[str, Any]:
    missed, starves = state.missed.get(player, 0), state.hunger_limit(player)
    return {"fed": player in state.fed, "missed": missed, "starves": starves}
