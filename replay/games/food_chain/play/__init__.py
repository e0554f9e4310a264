"""How near the snake is to its goal, and two strategies."""

from replay.games.food_chain.rules import ANIMALS, PATRONS, SNAKE_NEEDS, FoodChain
from replay.kit.hunt.play import guide, habits
from replay.kit.hunt.play.aiming import ExitFacts

KILLER_FACT, PRESENCE_FACT = "killer", "alive"
EXITS = ExitFacts(KILLER_FACT, PRESENCE_FACT, "died")
HUNTERS = {role for role, animal in ANIMALS.items() if animal.rank > 1}


def standing(state: FoodChain, player: str) -> float:
    if state.roles.get(player) == "snake":
        return min(1.0, state.snake_count() / SNAKE_NEEDS)
    return state.score(player)


GUIDE = guide(EXITS, HUNTERS, standing=standing, history=("routes",))


def haunt(role: str) -> str | None:
    """Where instinct sends an animal that is free to choose. None is anywhere."""
    if role in FoodChain.FLOCK:
        return "river"
    return ANIMALS[PATRONS[role]].home if role in PATRONS else None


STRATEGIES = habits("instinct", haunt, disguise="snake")
