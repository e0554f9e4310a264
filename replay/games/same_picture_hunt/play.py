"""How people play, and a strategy with a perfect memory."""

from functools import cache
from itertools import takewhile
from math import tanh
from random import Random

from replay.core import DEALER, Guide, Move, Seat
from replay.games.same_picture_hunt.rules import BELT, PANELS, SamePictureHunt
from replay.games.same_picture_hunt.view import glance


def hint(state: SamePictureHunt, actor: str, rng: Random) -> Move:
    """People forget panels, and whoever is not behind often declines to show a new one."""
    if actor == DEALER:
        return state.random_move(actor, rng)
    known = glance(state, actor)[0]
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
    known, opened, may_stop, is_ahead = seat.see(glance)
    if not known and may_stop and len(PANELS) - len(opened) > 1:
        return Move(seat.player, "stop")
    stalls = stall and is_ahead
    panels = [known] if known else [panel for panel in PANELS if (panel in opened) == stalls]
    return Move(seat.player, "flip", (rng.choice(panels or PANELS),))


def strong(seat: Seat, rng: Random) -> Move:
    """From season 4's even start, it also works out when showing a new panel would cost more
    than missing on purpose."""
    if seat.setup.option("variant") != "season-4":
        return recall(seat, rng)
    places, panels, belts = (seat.view[key] for key in ("scores", "panels", "belts"))
    seen = {panel["picture"]: panel["panel"] for panel in panels if panel["opened"]}
    (rival,) = set(places) - {seat.player}
    own, theirs = places[seat.player], places[rival]
    unseen = [panel["panel"] for panel in panels if not panel["opened"]]
    if belts[seat.player][own] in seen or len(unseen) <= 1:
        return recall(seat, rng)
    rival_knows = belts[rival][theirs] in seen
    chances = _chances(len(unseen), own, theirs, rival_knows, seat.view["may_stop"])
    best = max(chances, key=chances.__getitem__)
    if best == "stop":
        return Move(seat.player, "stop")
    return Move(seat.player, "flip", (rng.choice(unseen if best == "guess" else [*seen.values()]),))


@cache
def _chances(
    unseen: int, own: int, theirs: int, rival_knows: bool, may_stop: bool
) -> dict[str, float]:
    """The chance of winning by each way on, for a player whose next picture has not been seen.
    The cards after each player's next are taken as random."""

    def hand_over(left: int, place: int, knows: float) -> float:
        if not place or left == 1:
            return 0
        stuck = max(_chances(left, theirs, place, False, False).values())
        running = knows and _after_match(left, theirs + 1, place, False)
        return 1 - knows * running - (1 - knows) * stuck

    hit = _after_match(unseen - 1, own + 1, theirs, rival_knows)
    miss = hand_over(unseen - 1, own - 1, rival_knows or 1 / unseen)
    chances = {"guess": (hit + (unseen - 1) * miss) / unseen}
    if may_stop:
        chances["stop"] = hand_over(unseen, own, rival_knows)
    elif unseen < len(PANELS) and own > theirs:
        chances["stall"] = hand_over(unseen, own - 1, rival_knows)
    return chances


@cache
def _after_match(unseen: int, own: int, theirs: int, rival_knows: bool) -> float:
    if own == BELT or unseen == 1:
        return 1
    stuck = max(_chances(unseen, own, theirs, rival_knows, True).values())
    share = unseen / len(PANELS)
    return share * stuck + (1 - share) * _after_match(unseen, own + 1, theirs, rival_knows)
