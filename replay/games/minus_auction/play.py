"""What a cube is worth to a bidder, and the strategies that go by it."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any

from replay.core import Condition, Guide, Move, Seat
from replay.games.minus_auction.rules import MinusAuction

# In filling a gap, how far behind the recorded winners the others try to stay.
LEEWAY = 10
# A cube that costs its owner nothing is safe to send round while it costs the others this much.
DRAIN_MARGIN = 3


def added_cost(held: Collection[int], cube: int, ruling: str) -> int:
    """The points lost by taking one more cube. Joining two runs gains points."""
    # The neighbour that would count instead of the cube, and the one that it would count for.
    ahead, behind = (cube + 1, cube - 1) if ruling == "nearest-zero" else (cube - 1, cube + 1)
    return (0 if ahead in held else -cube) + (behind if behind in held else 0)


def is_worth_taking(cost: int, pile: int, means: int, rng: Random) -> bool:
    """A chip is worth more than its point, the more so the fewer one has left to refuse with."""
    chip_worth = 1.3 + 6 / (2 + means)
    return cost <= (pile + 1) * chip_worth * rng.uniform(0.7, 1.4)


def hint(state: MinusAuction, actor: str, rng: Random) -> Move:
    if state.lot is None:
        return state.random_move(actor, rng)
    payments = state.payments(actor)
    cost = added_cost(state.cubes[actor], state.lot, state.setup.ruling("run"))
    means = state.chips[actor] + state.purse[actor]
    if not payments or is_worth_taking(cost, state.pile("chip"), means, rng):
        return Move(actor, "take")
    return Move(actor, "pass", (rng.choice(payments),))


def aim(state: MinusAuction, actor: str, rng: Random, wanted: Sequence[Condition]) -> Move:
    """Leans towards the recorded result. A joint win needs scores that are exactly level."""
    if state.lot is None:
        return state.random_move(actor, rng)
    named: dict[str, Any] = {str(c.ref): c.values[0] for c in wanted if c.op == "="}
    winners = named.get("winners", ())
    rivals = [state.score(winner) for winner in winners if winner != actor]
    payments, take = state.payments(actor), Move(actor, "take")
    if not payments or named.get(f"taker.{state.round + 2}") == actor:
        return take
    if not rivals:
        return hint(state, actor, rng)
    lead = state.score(actor) - min(rivals)
    loss = added_cost(state.cubes[actor], state.lot, state.setup.ruling("run")) - state.pile("chip")
    if actor not in winners:
        must_sink = actor in named.get("losers", ()) and actor not in state.worst(state.players)
        is_too_high = must_sink or lead > -LEEWAY
        return take if is_too_high and rng.random() < 0.25 else hint(state, actor, rng)
    if abs(lead - loss) < abs(lead) - 1:
        return take
    if state.chips[actor] + state.purse[actor] < len(state.bag) // 4:
        return hint(state, actor, rng)
    return Move(actor, "pass", (payments[0 if lead > 0 else -1],))


GUIDE = Guide(hint=hint, aim=aim, history=("garnet_passes", "last_pass", "round", "sales"))


def bid(seat: Seat, rng: Random, *, garnets: bool = True, drain: bool = False) -> Move:
    view, take = seat.view, Move(seat.player, "take")
    own, lot, pile = view["seats"][seat.player], view["lot"], view["pile"]["chips"]
    passes = [m for m in seat.moves() if m.verb == "pass" and (garnets or m.args == ("chip",))]
    if not passes:
        return take

    def cost(player: str) -> int:
        held = [cube for run in view["seats"][player]["runs"] for cube in run["cubes"]]
        return added_cost(held, lot, seat.setup.ruling("run"))

    if not is_worth_taking(cost(seat.player), pile, own["chips"] + garnets * own["garnets"], rng):
        return passes[-1]
    comes_back = drain and all(
        other["chips"] and cost(player) > DRAIN_MARGIN * (pile + len(view["seats"]) / 2)
        for player, other in view["seats"].items()
        if player != seat.player
    )
    return passes[-1] if comes_back else take
