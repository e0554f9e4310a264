"""What each player of a hunt knows. A game registers its own form of the first four functions."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from replay.core import knows
from replay.kit.hunt.rules import DRAW, HUNT, MOVE, PREPARE, Hunt

__all__ = [
    "hungry", "last_resorts", "open_choice", "particulars", "prospects", "role_and_home", "view",
    "worth_attacking",
]  # fmt: skip


@singledispatch
def hungry(state: Hunt, player: str) -> bool:
    """Whether the player has a reason to attack in this round."""
    raise NotImplementedError


@singledispatch
def worth_attacking(state: Hunt, player: str, seen_as: str | None) -> bool:
    """Whether to attack someone who looks like this role, or whose role is unknown."""
    raise NotImplementedError


@singledispatch
def particulars(state: Hunt, player: str) -> dict[str, Any]:
    """The secret side of a player's card, shown to that player."""
    raise NotImplementedError


@singledispatch
def last_resorts(state: Hunt, player: str) -> list[str]:
    """Whom a hungry player tries when nobody looks worth attacking."""
    return []


def known_roles(state: Hunt, player: str) -> dict[str, str]:
    """Other players' roles as this player has seen them, disguises and all."""
    known = {target: state.appearance(target) for target in state.peeks[player]}
    for pair in state.ACQUAINTED:
        if state.stage != DRAW and state.roles[player] in pair:
            known |= {state.holders[role]: role for role in pair if role != state.roles[player]}
    return known


def prospects(state: Hunt, player: str) -> list[str]:
    """Whom a hungry player would try next, going only by what that player knows."""
    if state.stage != HUNT or player not in state.waiting or not hungry(state, player):
        return []
    known = known_roles(state, player)
    likely = [p for p in state.untried(player) if worth_attacking(state, player, known.get(p))]
    return likely or last_resorts(state, player)


def open_choice(state: Hunt, player: str) -> tuple[str, Sequence[str]]:
    """A mover's next verb, and what they could sensibly name with it."""
    if state.stage == HUNT:
        return state.ATTACK, prospects(state, player)
    if state.stage == PREPARE:
        return state.POWERS[state.roles[player]], state.power_choices(state.roles[player])
    targets = state.peekable(player)
    return ("peek", targets) if targets else ("go", state.destinations(player))


def role_and_home(state: Hunt, player: str) -> tuple[str, str | None]:
    return state.roles[player], state.home(state.roles[player])


def view(state: Hunt, viewer: str | None) -> dict[str, Any]:
    is_open = viewer is None or state.over
    known = known_roles(state, viewer) if viewer in state.peeks else {}
    cards = [_card(state, player, viewer, known) for player in state.players]
    present = [card for card in cards if not card["exit"]]
    strikes = [
        {**strike._asdict(), "area": state.places[strike.by]}
        for strike in state.strikes
        if _witnessed(state, viewer, strike.by, strike.victim)
    ]
    # Whether the secret choices are all made is itself a secret.
    stage = MOVE if state.stage == PREPARE else state.stage
    return {
        "scores": {p: state.score(p) if is_open else None for p in state.players},
        "stage": "over" if state.over else stage,
        "round": state.round + (not state.over),
        "rounds": state.setup.option("rounds"),
        "areas": [
            {"name": area, "people": [card for card in present if card["area"] == area]}
            for area in state.AREAS
        ],
        "elsewhere": [card for card in present if card["area"] is None],
        "gone": [card for card in cards if card["exit"]],
        "strikes": strikes,
        "own": next((card for card in cards if card["player"] == viewer), None),
        "prospects": prospects(state, viewer) if viewer else [],
    }


def _card(state: Hunt, player: str, viewer: str | None, known: dict[str, str]) -> dict[str, Any]:
    own = knows(viewer, player) and player in state.roles
    route = [
        area if own or _met(state, viewer, player, number) else None
        for number, area in enumerate(state.routes[player], start=1)
    ]
    number = state.round + (not state.over)
    left = state.exits.get(player)
    # The last room stays on the board until a new one is chosen.
    settled = len(route) == number or (state.stage == MOVE and viewer is None)
    return {
        "player": player,
        "drawn": player in state.roles,
        "role": state.roles[player] if own else known.get(player),
        "hearsay": player in state.peeks.get(viewer or "", ()),
        "route": route,
        "area": route[-1] if route and settled else None,
        "moved": len(route) == number,
        "won": player in state.winners,
        "exit": left and (left._asdict() if viewer is None else {"round": left.round}),
        "secrets": _secrets(state, player) if own else None,
    }


def _secrets(state: Hunt, player: str) -> dict[str, Any]:
    role = state.roles[player]
    power = state.POWERS.get(role)
    return {
        "home": state.home(role),
        "flock": role in state.FLOCK,
        "power": power,
        "choice": state.chosen.get(power or ""),
        "peeked": list(state.peeks[player]),
        **particulars(state, player),
    }


def _met(state: Hunt, viewer: str | None, player: str, number: int) -> bool:
    """Whether the two found each other in one area in this round."""
    if viewer not in state.routes or (number > state.round and state.stage != HUNT):
        return False
    return state.area(viewer, number) == state.area(player, number)


def _witnessed(state: Hunt, viewer: str | None, attacker: str, victim: str | None) -> bool:
    is_there = viewer not in state.exits or viewer == victim
    return viewer is None or (is_there and _met(state, viewer, attacker, state.round + 1))
