"""How people play, and a strategy with a perfect memory."""

from itertools import takewhile
from math import tanh
from random import Random

from replay.core import DEALER, Guide, Move, Seat
from replay.games.same_picture_hunt.rules import BELT, PANELS, SamePictureHunt


def hint(state: SamePictureHunt, actor: str, rng: Random) -> Move:
    """People forget panels, and whoever is not behind often declines to show a new one."""
    if actor == DEALER:
        return state.random_move(actor, rng)
    known = next((p for p in state.opened if state.behind[p] == state.wanted(actor)), None)
    if known and rng.random() < 0.75:
        return Move(actor, "flip", (known,))
    stalls = rng.random() < (0.7 if actor in state.best(state.players) else 0.2)
    panels = [panel for panel in PANELS if (panel in state.opened) == bool(stalls or known)]
    return Move(actor, "flip", (rng.choice(panels or PANELS),))


def evaluation(state: SamePictureHunt, player: str) -> float:
    """From how far each could now run on the pictures that have been seen."""
    seen = {state.behind[panel] for panel in state.opened}
    reach = {
        runner: place + len(list(takewhile(seen.__contains__, state.belts[runner][place:])))
        for runner, place in state.places.items()
    }
    if reach[state.lead] == BELT:
        return float(player == state.lead)
    return (1 + tanh((reach[player] - reach[state.rival(player)]) / BELT)) / 2


def redraw(state: SamePictureHunt, move: Move, rng: Random) -> Move | None:
    """Only the pictures behind unopened panels can trade places."""
    panel, _ = move.args
    unseen = [picture for other, picture in state.behind.items() if other not in state.opened]
    return None if panel in state.opened else move._replace(args=(panel, rng.choice(unseen)))


GUIDE = Guide(
    redraw=redraw,
    evaluation=evaluation,
    hint=hint,
    history=("first_looks", "last", "leaders", "matches", "repeats"),
)


def recall(seat: Seat, rng: Random, *, stall: bool = False) -> Move:
    places, panels = seat.view["scores"], seat.view["panels"]
    own = places[seat.player]
    wanted = seat.view["belts"][seat.player][own]
    known = [panel["panel"] for panel in panels if panel["picture"] == wanted]
    if not known and seat.view["may_stop"] and sum(not panel["opened"] for panel in panels) > 1:
        return Move(seat.player, "stop")
    stalls = stall and own > min(places.values())
    others = [panel["panel"] for panel in panels if panel["opened"] == stalls]
    return Move(seat.player, "flip", (rng.choice(known or others or PANELS),))
