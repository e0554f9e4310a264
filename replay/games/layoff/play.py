"""How near the President is to his goal, and two strategies."""

from replay.games.layoff.rules import CHARACTERS, STAFF, TARGET_SAVINGS, Layoff
from replay.kit.hunt.play import guide, habits
from replay.kit.hunt.play.aiming import ExitFacts

KILLER_FACT, PRESENCE_FACT = "fired-by", "fired"
EXITS = ExitFacts(KILLER_FACT, PRESENCE_FACT, "fired-in")
HUNTERS = {role for role, character in CHARACTERS.items() if character.rank > STAFF} - {"president"}


def standing(state: Layoff, player: str) -> float:
    if state.roles.get(player) in ("president", "prince") and not state.score(player):
        return min(0.9, state.savings() / TARGET_SAVINGS)
    return state.score(player)


GUIDE = guide(EXITS, HUNTERS, standing=standing, history=("first_fired", "routes"))


def haunt(role: str) -> str | None:
    return "sales" if role in Layoff.FLOCK else None


STRATEGIES = habits("careerist", haunt, disguise="president")
