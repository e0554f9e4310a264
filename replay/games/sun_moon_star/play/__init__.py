"""How people bet, and two simple strategies. `strong` has the third."""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import ceil, floor
from random import Random

from replay.core import DEALER, Guide, Move, Seat
from replay.games.sun_moon_star.play.guide import evaluation, sensible_moves
from replay.games.sun_moon_star.rules import PAYOUT, SYMBOLS, SunMoonStar

# How many rounds from the end `overtake` starts to plan its bets.
_HORIZON = 3


def hint(state: SunMoonStar, actor: str, rng: Random) -> Move:
    """Mostly the least, the most or something between on one symbol, as people bet."""
    if actor == DEALER or rng.random() < 0.25:
        return state.random_move(actor, rng)
    least, most = state.limits(actor)
    return _all_on(actor, rng.choice(SYMBOLS), rng.choice((least, most, rng.randint(least, most))))


GUIDE = Guide(hint=hint, sensible_moves=sensible_moves, evaluation=evaluation, history=("past",))


def _all_on(player: str, symbol: str, stake: int) -> Move:
    return Move(player, "bet", tuple(stake * (other == symbol) for other in SYMBOLS))


def hedge(seat: Seat, rng: Random) -> Move:
    """An even spread returns its stake, so risk nothing; but when behind at the end, gamble."""
    least, most = seat.view["limits"]
    chips = seat.view["scores"]
    behind = max(chips.values()) - chips[seat.player]
    if behind and len(seat.view["to_come"]) <= 2:
        return _all_on(seat.player, rng.choice(SYMBOLS), min(most, max(least, behind // 2 + 1)))
    return _spread(seat.player, least, most, rng)


def _spread(player: str, least: int, most: int, rng: Random) -> Move:
    total = min(most, least + -least % len(SYMBOLS))
    stakes = [(total + extra) // len(SYMBOLS) for extra in range(len(SYMBOLS))]
    rng.shuffle(stakes)
    return Move(player, "bet", tuple(stakes))


def overtake(seat: Seat, rng: Random) -> Move:
    """Stakes nothing first, since the rival could copy it. Second, bets to finish ahead."""
    view, player = seat.view, seat.player
    if not view["bets"]:
        return Move(player, "bet", (0, 0, 0))
    ((rival, bet),) = view["bets"].items()
    least, chips = view["limits"]
    kept = view["scores"][rival] - sum(bet.values())
    # Cheapest symbol to beat first, and equal ones by lot.
    order = sorted(rng.sample(SYMBOLS, len(SYMBOLS)), key=bet.get)
    left = len(view["to_come"])
    if left <= _HORIZON:
        stakes = _best_stakes(chips, least, tuple(kept + PAYOUT * bet[s] for s in order), left - 1)
        return Move(player, "bet", tuple(stakes[order.index(symbol)] for symbol in SYMBOLS))
    if PAYOUT * chips <= view["scores"][rival]:
        return _all_on(player, order[0], chips)
    return _spread(player, least, chips, rng)


@cache
def _ladder(rounds: int) -> tuple[Fraction, ...]:
    """Item k is the share of the rival's stack that wins in k of the ways that the last `rounds`
    cups can fall, for whoever bets first next. It treats chips as divisible."""
    if not rounds:
        return Fraction(0), Fraction(1)
    cheapest: dict[int, Fraction] = {}
    for rungs in product(enumerate(_ladder(rounds - 1)), repeat=len(SYMBOLS)):
        ways, cost = sum(k for k, _ in rungs), sum(share for _, share in rungs) / Fraction(PAYOUT)
        cheapest[ways] = min(cost, cheapest.get(ways, cost))
    # The ways that one wins are those that the rival cannot afford.
    return Fraction(0), *(1 / cheapest[ways] for ways in range(max(cheapest), 0, -1))


@lru_cache(maxsize=4096)
def _best_stakes(chips: int, least: int, rival: tuple[int, ...], rounds: int) -> tuple[int, ...]:
    """The bet that climbs the most rungs, given the rival's stack after each symbol."""
    # Whoever has the match's last bet must pass a rung; the other need only reach it.
    enough = ceil if rounds % 2 else lambda stack: floor(stack) + 1
    targets = [[0, *(max(1, enough(r * stack)) for r in _ladder(rounds)[1:])] for stack in rival]
    plans = []
    # A chip on every symbol is as good as three kept back, so only the remainder matters.
    for kept in range(min(PAYOUT, chips - least + 1)):
        prices = [
            {max(0, -((kept - t) // PAYOUT)): k for k, t in enumerate(row)} for row in targets
        ]
        for stakes in product(*prices):
            if (spare := chips - kept - sum(stakes)) >= 0:
                rungs = sum(price[stake] for price, stake in zip(prices, stakes, strict=True))
                plans.append((rungs, min(stakes) * PAYOUT + kept + spare, spare, stakes))
    *_, spare, stakes = max(plans)
    padded = [stake + (spare + extra) // len(SYMBOLS) for extra, stake in enumerate(stakes)]
    needless = min(*padded, (sum(padded) - least) // len(SYMBOLS))
    return tuple(stake - needless for stake in padded)
