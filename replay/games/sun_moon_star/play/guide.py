"""The evaluation and the short list of bets, which solvers share with the strong player."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, product
from statistics import fmean

from replay.core import Move
from replay.games.sun_moon_star.play.chances import (
    MOST_CHIPS,
    Outlook,
    best_reply,
    first_chance,
    stacks_after,
)
from replay.games.sun_moon_star.rules import SYMBOLS, Bet, SunMoonStar
from replay.kit.lookahead import after

__all__ = ["evaluation", "favourite_bet", "sensible_moves"]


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
    return float(first_chance(outlook, first, second))


def _outlook(state: SunMoonStar, played: int) -> Outlook:
    left = max(1, state.setup.option("rounds") - state.round)
    return Outlook(left - played, state.setup.ruling("tie") == "extra-round")


def _reply(state: SunMoonStar) -> tuple[float, Bet]:
    stacks = stacks_after(state.chips[state.lead], state.bets[state.lead])
    least, chips = state.limits(state.rival(state.lead))
    # The symbols are alike, so one order of the rival's stacks serves for all six.
    order = sorted(range(len(SYMBOLS)), key=stacks.__getitem__)
    chance, bet = best_reply(_outlook(state, 1), tuple(sorted(stacks)), chips, least)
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


def favourite_bet(state: SunMoonStar) -> tuple[int, ...]:
    if state.bets:
        return _reply(state)[1]
    if max(state.chips.values()) > MOST_CHIPS:
        return 0, 0, 0
    # Only where chips are few can a first bet leave the rival with awkward change.
    most = state.limits(state.lead)[1]
    enough = evaluation(state, state.lead) - 1e-6
    bets = (bet for bet in combinations_with_replacement(range(most + 1), 3) if sum(bet) <= most)
    for bet in sorted(bets, key=sum):
        if after(state, Move(state.lead, "bet", bet)).evaluation(state.lead) >= enough:
            return bet
    return 0, 0, 0
