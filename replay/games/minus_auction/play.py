"""What a cube is worth to a bidder, and the strategies that go by it."""

from collections.abc import Collection, Sequence
from math import inf
from random import Random
from typing import Any

from replay.core import DEALER, Condition, Guide, Move, Seat
from replay.games.minus_auction.rules import MinusAuction, counted, runs
from replay.games.minus_auction.view import holdings, offer

# In filling a gap, how far behind the recorded winners the others try to stay.
LEEWAY = 10
# A cube that costs its owner nothing is safe to send round while it costs the others this much.
DRAIN_MARGIN = 3
# The most garnets that a strategy bids for the second hidden cube.
TOP_BID = 4
# In aiming at recorded scores: the cubes that the dealer picks among, the last of the small ones,
# the laps that a cube may make, and the points that each player loses to a later lot.
CUBES_TRIED, SMALL_CUBE, MOST_LAPS, SINKING = 3, -6, 4, 0.3
# Weights in a misfit: of a recorded score, of one at the very end, and of running out of means.
EXACTNESS, AT_THE_END, THRIFT = 4, 300, 200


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
    if state.stage != "lots":
        return bid(Seat(state, actor), rng)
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
    if state.is_second and any(c.ref.fact.name == "score" for c in wanted):
        return Aim(state, wanted, rng).move(actor)
    if state.lot is None:
        return hint(state, actor, rng)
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


GUIDE = Guide(hint=hint, aim=aim, history=("garnet_passes", "last_pass", "sales", "spent"))


def bid(seat: Seat, rng: Random, *, garnets: bool = True, drain: bool = False) -> Move:
    player, ruling = seat.player, seat.setup.ruling("run")
    (lot, pile, payments), (chips, purses, cubes) = seat.see(offer), seat.see(holdings)
    if lot is None:
        return _about_the_hidden_cube(seat, rng, garnets)
    if not (payments if garnets else chips[player]):
        return Move(player, "take")
    means = chips[player] + garnets * purses[player]
    is_wanted = is_worth_taking(added_cost(cubes[player], lot, ruling), pile, means, rng)
    comes_back = drain and all(
        chips[other] and added_cost(held, lot, ruling) > DRAIN_MARGIN * (pile + len(chips) / 2)
        for other, held in cubes.items()
        if other != player
    )
    if is_wanted and not comes_back:
        return Move(player, "take")
    return Move(player, "pass", payments[-1:] if garnets else ("chip",))


def _about_the_hidden_cube(seat: Seat, rng: Random, garnets: bool) -> Move:
    view, own, (_, purses, cubes) = seat.view, seat.player, seat.see(holdings)

    def cost(player: str, cube: int) -> int:
        return added_cost(cubes[player], cube, seat.setup.ruling("run"))

    if view["stage"] == "choosing":
        costs = {player: cost(player, view["hidden"][-1]) for player in cubes}
        return Move(own, "put-back" if costs[own] == min(costs.values()) else "remove")
    # The more cubes would fit one's own runs, the likelier it is to be one of them.
    fitting = sum(cost(own, cube) <= 0 for cube in view["unseen"])
    price = min(rng.randint(0, min(fitting, TOP_BID)), purses[own]) * garnets
    return Move(own, "bid", (price if price >= view["sale"]["least_bid"] else 0,))


class Aim:
    """Leads to recorded scores, which chance would never meet. Each cube goes round the table
    for as long as brings everyone nearest to their score, or to the middle if they have none."""

    def __init__(self, state: MinusAuction, wanted: Sequence[Condition], rng: Random) -> None:
        self.state, self.rng = state, rng
        self.named: dict[tuple[Any, ...], Any] = {
            (c.ref.fact.name, *c.ref.keys): c.values[0] for c in wanted if c.op in ("=", ">=")
        }
        self.scores = {key[1]: value for key, value in self.named.items() if key[0] == "score"}
        self.owners = {c: p for p in state.players for c in self.named.get(("cubes", p), ())}

    def move(self, actor: str) -> Move:
        state = self.state
        if state.stage == "bidding" and ("buyer",) in self.named:
            price = state.least_bid() * (actor == self.named["buyer",])
            return Move(actor, "bid", (price if price <= state.purse[actor] else 0,))
        if state.stage != "lots" or not self.scores:
            return hint(state, actor, self.rng)
        if state.lot is None:
            return self._deal()
        _, refusals = self._best_sale(state.lot)
        return Move(actor, "pass", state.payments(actor)[:1]) if refusals else Move(actor, "take")

    def _deal(self) -> Move:
        state, named = self.state, self.named
        move = state.random_move(DEALER, self.rng)
        if move.verb == "hide":
            cubes = [cube for cube in named.get(("left-out",), ()) if cube in state.bag]
            cubes = cubes or [cube for cube in state.bag if cube not in self.owners] or [*move.args]
            return move._replace(args=(self.rng.choice(cubes),))
        later = [cube for key, cube in named.items() if key[0] == "lot"]
        later += named.get(("late-cubes",), ()) * (state.sold_after is None)
        cubes = [cube for cube in state.bag if cube == named.get(("lot", state.round + 1))]
        cubes = cubes or [cube for cube in state.bag if cube in named.get(("early-cubes",), ())]
        cubes = cubes or [cube for cube in state.bag if cube not in later] or [*move.args]
        # Small cubes are kept for the end, where they put the last few points right.
        cubes = [cube for cube in cubes if cube < SMALL_CUBE] or cubes
        cubes = self.rng.sample(cubes, min(len(cubes), CUBES_TRIED))
        return move._replace(args=(min(cubes, key=self._best_sale),))

    def _best_sale(self, cube: int) -> tuple[float, int]:
        """The least misfit that this lot can leave, and how many more refusals lead to it."""
        state, ruling = self.state, self.state.setup.ruling("run")
        seat, pile, chips = state.players.index(state.turn), state.pile("chip"), dict(state.chips)
        means = {player: chips[player] + state.purse[player] for player in state.players}
        held = {player: set(cubes) for player, cubes in state.cubes.items()}
        for promised, owner in self.owners.items():
            held[owner].add(promised)
        middle = sum(self.scores.values()) / len(self.scores)
        to_come = SINKING * (len(state.bag) - (state.lot is None))
        gaps = {
            p: chips[p] - to_come - self.scores.get(p, middle)
            + sum(counted(run, ruling) for run in runs(held[p]))
            for p in state.players
        }  # fmt: skip
        exactness = EXACTNESS + AT_THE_END / (1 + len(state.bag)) ** 2
        weights = {p: exactness if p in self.scores else 1 for p in state.players}
        misfit, sales = sum(weights[p] * gap**2 for p, gap in gaps.items()), [(inf, 0)]
        for refusals in range(MOST_LAPS * len(state.players)):
            player = state.players[(seat + refusals) % len(state.players)]
            gap, weight = gaps[player], weights[player]
            if self.owners.get(cube, player) == player:
                cost = 0 if cube in held[player] else added_cost(held[player], cube, ruling)
                sales.append((misfit + weight * ((gap + pile - cost) ** 2 - gap**2), refusals))
            if not means[player]:
                break
            means[player] -= 1
            misfit += THRIFT * len(state.bag) / (1 + means[player]) ** 2
            if chips[player]:
                chips[player], gaps[player], pile = chips[player] - 1, gap - 1, pile + 1
                misfit += weight * (1 - 2 * gap)
        return min(sales)
