"""Both players know every picture that has been opened, and neither knows any other."""

from typing import Any

from replay.core import DEALER
from replay.games.same_picture_hunt.rules import PANELS, SamePictureHunt


def glance(state: SamePictureHunt, player: str) -> tuple[str | None, set[str], bool, bool]:
    """Where the picture that the player needs was seen, the opened panels, whether the player
    may stop, and whether they are ahead."""
    wanted = state.wanted(player)
    known = next((panel for panel in state.opened if state.behind[panel] == wanted), None)
    return known, state.opened, state.may_stop, state.places[player] > min(state.places.values())


def view(state: SamePictureHunt, viewer: str | None) -> dict[str, Any]:
    known = PANELS if viewer is None else state.opened
    mover = state.movers()[0]
    last = state.last and dict(zip(("player", "panel", "matched"), state.last, strict=True))
    return {
        "scores": dict(state.places),
        "turn": None if state.over or mover == DEALER else mover,
        "panels": [
            {
                "panel": panel,
                "filled": panel in state.behind,
                "opened": panel in state.opened,
                "picture": state.behind.get(panel) if panel in known else None,
            }
            for panel in PANELS
        ],
        "belts": {player: list(belt) for player, belt in state.belts.items()},
        "last": last,
        "may_stop": state.may_stop,
    }
