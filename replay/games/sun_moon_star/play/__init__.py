"""The guide, which solvers share with `strong`, and two simple strategies."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import ceil, floor
from random import Random
from statistics import fmean

from replay.core import DEALER, Guide, Move, Seat
from replay.games.sun_moon_star.play import chances
from replay.games.sun_moon_star.play.chances import Outlook, stacks_after
from replay.games.sun_moon_star.rules import PAYOUT, SYMBOLS, Bet, SunMoonStar
from replay.games.sun_moon_star.view import glance, limits
from replay.kit import Splits
from replay.kit.lookahead import after

# How many rounds from the end `overtake` starts to plan its bets.
_HORIZON = 3


def hint(state: SunMoonStar, actor: str, rng: Random) -> Move:
    """Mostly the least, the most or something between on one symbol, as people bet."""
    if actor == DEALER or rng.random() < 0.25:
        return state.random_move(actor, rng)
    least, most = state.limits(actor)
    return _all_on(actor, rng.choice(SYMBOLS), rng.choice((least, most, rng.randint(least, most))))


def evaluation(state: SunMoonStar, player: str) -> float:
    """An estimate of the chance of winning if both bet well from here, a tie counting a half."""
    first, second = state.lead, state.rival(state.lead)
    if not state.bets:
        chance = _opening(_outlook(state, 0), state.chips[first], state.chips[second])
    elif second not in state.bets:
        chance = 1 - _reply(state)[0]
    else:
        later = _outlook(state, 1)
        stacks = (stacks_after(state.chips[p], state.bets[p]) for p in (second, first))
        chance = 1 - fmean(_opening(later, *pair) for pair in zip(*stacks, strict=True))
    return chance if player == first else 1 - chance


@lru_cache(maxsize=50_000)
def _opening(outlook: Outlook, first: int, second: int) -> float:
    return float(chances.first_chance(outlook, first, second))


def _outlook(state: SunMoonStar, played: int) -> Outlook:
    left = max(1, state.setup.option("rounds") - state.round)
    return Outlook(left - played, state.setup.ruling("tie") == "extra-round")


def _reply(state: SunMoonStar) -> tuple[float, Bet]:
    stacks = stacks_after(state.chips[state.lead], state.bets[state.lead])
    least, chips = state.limits(state.rival(state.lead))
    # The symbols are alike, so one order of the rival's stacks serves for all six.
    order = sorted(range(len(SYMBOLS)), key=stacks.__getitem__)
    chance, bet = chances.best_reply(_outlook(state, 1), tuple(sorted(stacks)), chips, least)
    sun, moon, star = (bet[order.index(symbol)] for symbol in range(len(SYMBOLS)))
    return chance, (sun, moon, star)


def sensible_moves(state: SunMoonStar, actor: str) -> Iterator[Move]:
    """The bet that the evaluation favours. Then a few sizes, on one symbol, two or all three."""
    yield Move(actor, "bet", favourite_bet(state))
    least, most = state.limits(actor)
    # A first bet is as good on one symbol as on another.
    turns = range(len(SYMBOLS) if state.bets else 1)
    for total in (least + (most - least) * quarter // 4 for quarter in range(5)):
        for ways, first in product((1, 2, 3), turns):
            stakes = [(total + n) // ways if n < ways else 0 for n in range(len(SYMBOLS))]
            yield Move(actor, "bet", (*stakes[first:], *stakes[:first]))


def sufficient_moves(state: SunMoonStar, actor: str) -> Iterator[Move]:
    """Any other bet plays on just as one of these does. The favourite is usually the best."""
    yield Move(actor, "bet", favourite_bet(state))
    least, most = state.limits(actor)
    for bet in _distinct_replies(least, most) if state.bets else _distinct_openings(most):
        yield Move(actor, "bet", bet)


def _distinct_openings(most: int) -> Iterator[Bet]:
    """The symbols are alike until one has chips on it, so one order of the stakes serves."""
    for total in range(most + 1):
        for low in range(total // 3 + 1):
            for middle in range(low, (total - low) // 2 + 1):
                yield low, middle, total - low - middle


def _distinct_replies(least: int, most: int) -> Iterator[tuple[int, ...]]:
    """A chip on every symbol comes back as three, so it only serves to reach the least stake."""
    yield from Splits(least, min(most, least + PAYOUT - 1), len(SYMBOLS))
    for one, other in Splits(least + PAYOUT, most, 2):
        yield from ((0, one, other), (one, 0, other), (one, other, 0))


def favourite_bet(state: SunMoonStar) -> tuple[int, ...]:
    if state.bets:
        return _reply(state)[1]
    if max(state.chips.values()) > chances.MOST_CHIPS:
        return 0, 0, 0
    # Only where chips are few can a first bet leave the rival with awkward change.
    most = state.limits(state.lead)[1]
    enough = evaluation(state, state.lead) - 1e-6
    bets = (bet for bet in combinations_with_replacement(range(most + 1), 3) if sum(bet) <= most)
    for bet in sorted(bets, key=sum):
        if after(state, Move(state.lead, "bet", bet)).evaluation(state.lead) >= enough:
            return bet
    return 0, 0, 0


GUIDE = Guide(
    hint=hint,
    sensible_moves=sensible_moves,
    sufficient_moves=sufficient_moves,
    evaluation=evaluation,
    history=("past",),
)


def _all_on(player: str, symbol: str, stake: int) -> Move:
    return Move(player, "bet", tuple(stake * (other == symbol) for other in SYMBOLS))


def hedge(seat: Seat, rng: Random) -> Move:
    """An even spread returns its stake, so risk nothing; but when behind at the end, gamble."""
    least, most = seat.see(limits)
    _, theirs, ours, left = seat.see(glance)
    if (behind := theirs - ours) > 0 and left <= 2:
        return _all_on(seat.player, rng.choice(SYMBOLS), min(most, max(least, behind // 2 + 1)))
    return _spread(seat.player, least, most, rng)


def _spread(player: str, least: int, most: int, rng: Random) -> Move:
    total = min(most, least + -least % len(SYMBOLS))
    stakes = [(total + extra) // len(SYMBOLS) for extra in range(len(SYMBOLS))]
    rng.shuffle(stakes)
    return Move(player, "bet", tuple(stakes))


def overtake(seat: Seat, rng: Random) -> Move:
    """Stakes nothing first, since the rival could copy it. Second, bets to finish ahead."""
    player, (bet, theirs, _, left) = seat.player, seat.see(glance)
    if bet is None:
        return Move(player, "bet", (0, 0, 0))
    least, chips = seat.see(limits)
    # Cheapest symbol to beat first, and equal ones by lot.
    order = sorted(rng.sample((0, 1, 2), len(SYMBOLS)), key=bet.__getitem__)
    if left > _HORIZON and PAYOUT * chips > theirs:
        return _spread(player, least, chips, rng)
    if left > _HORIZON:
        return _all_on(player, SYMBOLS[order[0]], chips)
    stakes = _best_stakes(chips, least, stacks_after(theirs, [bet[n] for n in order]), left - 1)
    return Move(player, "bet", tuple([stakes[order.index(n)] for n in range(len(SYMBOLS))]))


@lru_cache(maxsize=4096)
def _best_stakes(chips: int, least: int, rival: tuple[int, ...], rounds: int) -> tuple[int, ...]:
    """The bet that climbs the most rungs, given the rival's stack after each symbol."""
    # Whoever has the match's last bet must pass a rung; the other need only reach it.
    enough = ceil if rounds % 2 else lambda stack: floor(stack) + 1
    # As fractions, so that a stack which is exactly on a rung is not rounded off it.
    ratios = [Fraction(rung).limit_denominator() for rung in chances.ladder(rounds)]
    targets = [[0, *(max(1, enough(ratio * stack)) for ratio in ratios)] for stack in rival]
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
