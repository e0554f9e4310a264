"""What the players of a hunt would sensibly do."""

from collections.abc import Callable, Collection
from functools import partial
from random import Random
from typing import Any

from replay.core import DEALER, Guide, Move, Seat, Seating, Strategy
from replay.kit.hunt.play.aiming import ExitFacts, aim
from replay.kit.hunt.rules import DRAW, HUNT, MOVE, PREPARE, Hunt
from replay.kit.hunt.view import hungry, open_choice, prospects, role_and_home, worth_attacking

__all__ = ["guide", "habits"]


def guide(names: ExitFacts, hunters: Collection[str], **own: Any) -> Guide[Hunt]:
    """`hunters` are the roles for whom a stranger is worth attacking."""
    own["urge"] = partial(urge, hunters)
    own["seating"] = Seating(is_out=lambda state, player: player in state.exits)
    return Guide(hint=hint, aim=partial(aim, names), aims_ahead=True, **own)


def urge(hunters: Collection[str], state: Hunt, actor: str) -> float:
    """Hunters watch where others go, and time rarely runs out on one who is hungry."""
    if actor == DEALER or state.stage == PREPARE:
        return 1.0
    if state.roles[actor] not in hunters:
        return 1.0 if state.stage == MOVE else 0.01
    if state.stage == MOVE:
        return 0.1
    if prospects(state, actor):
        return 60.0
    return 0.7 if _catchable(state, actor) else 0.01


def _catchable(state: Hunt, player: str) -> list[str]:
    prey = (p for p in state.untried(player) if worth_attacking(state, player, state.roles[p]))
    return [other for other in prey if not state.sheltered(other)]


def hint(state: Hunt, actor: str, rng: Random) -> Move:
    if state.stage == DRAW:
        players, roles = state.undrawn()
        return Move(actor, "deal", (players[0], rng.choice(roles)))
    if state.stage == MOVE:
        if targets := state.peekable(actor):
            return Move(actor, "peek", (rng.choice(targets),))
        return Move(actor, "go", (_hunting_ground(state, actor, rng),))
    is_hunter = state.stage == HUNT and actor != DEALER
    if is_hunter and (targets := _catchable(state, actor) or prospects(state, actor)):
        return Move(actor, state.ATTACK, (rng.choice(targets),))
    return state.random_move(actor, rng)


def _hunting_ground(state: Hunt, player: str, rng: Random) -> str:
    """Players talk, so a hunter tends to turn up where there is someone to catch."""
    areas = state.destinations(player)
    if len(areas) == 1 or not hungry(state, player):
        return rng.choice(areas)
    quarry = [
        state.area(other, state.round + 1) or state.due_home(other)
        for other in state.living()
        if worth_attacking(state, player, state.roles[other])
    ]
    return rng.choices(areas, [0.1 + quarry.count(area) for area in areas])[0]


def by_habit(habitat: Callable[[str], str | None] | None, powers: dict[str, str]) -> Strategy:
    """Use every peek, head for the role's `habitat` (without one, stay home), attack at need."""

    def strategy(seat: Seat, rng: Random) -> Move | None:
        verb, options = seat.see(open_choice)
        if verb == "go" or verb in powers:
            role, home = seat.see(role_and_home)
            wanted = powers[verb] if verb != "go" else habitat(role) if habitat else home
            if wanted in options or len(options) == 1:
                return Move(seat.player, verb, (wanted if wanted in options else options[0],))
        return Move(seat.player, verb, (rng.choice(options),)) if options else None

    return strategy


def habits(name: str, haunt: Callable[[str], str | None], disguise: str) -> dict[str, Strategy]:
    powers = {"disguise": disguise}
    return {name: by_habit(haunt, powers), "homebody": by_habit(None, powers)}
