"""What a character knows of their quota, and of whom they could fire."""

from typing import Any

from replay.core import Text
from replay.core.rulebook import phrase
from replay.games.layoff.rules import CHARACTERS, STAFF, TARGET_SAVINGS, Layoff
from replay.kit.hunt import view as hunt
from replay.kit.hunt.rules import DRAW


def view(state: Layoff, viewer: str | None) -> dict[str, Any]:
    everything = viewer is None and state.stage != DRAW
    return {
        **hunt.view(state, viewer),
        "guests": list(state.guests),
        "reinstated": state.reinstated,
        "remaining": state.remaining(),
        "savings": state.savings() if everything else None,
        "target": TARGET_SAVINGS,
        "quotas": [
            {"role": role, "cut": state.cut_by(state.holders[role]), "quota": character.quota}
            for role, character in CHARACTERS.items()
            if character.quota and everything
        ],
    }


@hunt.hungry.register
def hungry(state: Layoff, player: str) -> bool:
    role = state.roles[player]
    return role == "shim" or state.cut_by(player) < CHARACTERS[role].quota


@hunt.worth_attacking.register
def worth_attacking(state: Layoff, player: str, seen_as: str | None) -> bool:
    role = state.roles[player]
    if role == "president" or seen_as == "prince":
        return False
    return CHARACTERS[role].rank > (CHARACTERS[seen_as].rank if seen_as else STAFF)


@hunt.particulars.register
def particulars(state: Layoff, player: str) -> dict[str, Any]:
    salary = state.salary(player)
    return {"salary": money(salary)._asdict() if salary else None}


def money(millions: int) -> Text:
    """Korean counts money in ten thousands and hundred millions."""
    units = zip(divmod(millions * 100, 10_000), "억만", strict=True)
    korean = " ".join(f"{n}{unit}" for n, unit in units if n) or "0"
    return phrase("layoff", "won", amount=Text(f"{millions}M", korean))
