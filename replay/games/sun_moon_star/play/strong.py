"""The strong player takes the bet with the best evaluation.

Near the end several bets often tie. It then takes the one that does best against a rival who
plays safe, which costs nothing against a rival who bets well. Against a reckless rival it waits
for them to go broke, giving up no more than their gambles have already given it, and never more
than half of the chance that it has.
"""

from functools import lru_cache
from itertools import permutations
from random import Random
from statistics import fmean
from typing import NamedTuple

from replay.core import DEALER, Game, Move, Roster, Seat, Setup
from replay.games.sun_moon_star.play import favourite_bet, hedge
from replay.games.sun_moon_star.rules import PAYOUT, SunMoonStar
from replay.kit.lookahead import after, one_of_best

__all__ = ["strong"]

# Ties are broken within this many rounds of the end, and with at most this many chips.
NEAR_THE_END, FEW_CHIPS = 4, 7
AS_GOOD = 1e-6
# In these it waits for nobody.
LAST_ROUNDS = 2
# With one chip each, neither player should ever bet in an extra round. Someone has to.
MOST_EXTRA_ROUNDS = 6
US, THEM = "us", "them"


class Position(NamedTuple):
    """All that matters when it is our bet. `first_bet` is the rival's, if they went first."""

    game: Game
    tie: str
    rounds_left: int
    ours: int
    theirs: int
    first_bet: tuple[int, ...] | None

    def state(self) -> SunMoonStar:
        roster = Roster((THEM, US) if self.first_bet else (US, THEM), (), {})
        setup = Setup(self.game, roster, {"rounds": self.rounds_left}, {"tie": self.tie})
        state = SunMoonStar(setup)
        state.chips = {US: self.ours, THEM: self.theirs}
        if self.first_bet:
            state.apply(Move(THEM, "bet", self.first_bet))
        return state


def strong(seat: Seat, rng: Random) -> Move:
    view, setup = seat.view, seat.setup
    (rival,) = set(view["scores"]) - {seat.player}
    ours, theirs = view["scores"][seat.player], view["scores"][rival]
    first_bet = tuple(view["bets"][rival].values()) if view["bets"] else None
    rounds_left = len(view["to_come"])
    position = Position(setup.game, setup.ruling("tie"), rounds_left, ours, theirs, first_bet)
    bet = one_of_best(_best_bets(position), rng, AS_GOOD)
    if rounds_left > LAST_ROUNDS and (gifts := _gifts(seat)) > AS_GOOD:
        state, safe = position.state(), hedge(seat, rng).args
        best, waiting = (after(state, Move(US, "bet", b)).evaluation(US) for b in (bet, safe))
        bet = safe if best - waiting <= min(gifts, best / 2) else bet
    is_dragging = view["rounds"] > setup.option("rounds") + MOST_EXTRA_ROUNDS
    if is_dragging and first_bet and len(set(bet)) == 1:
        bet = (ours, 0, 0)
    return Move(seat.player, "bet", bet)


def _gifts(seat: Seat) -> float:
    """The chance that the rival has lost by needless risk, less what we have lost by waiting."""
    state, gifts = SunMoonStar(seat.setup), 0.0
    for past in seat.view["past"]:
        for bettor in (state.lead, state.rival(state.lead)):
            bet = tuple(past["bets"][bettor].values())
            is_risky = _at_risk(bet) > 0 and _at_risk(bet) > _at_risk(favourite_bet(state))
            before = state.evaluation(seat.player)
            state.apply(Move(bettor, "bet", bet))
            if is_risky or bettor == seat.player:
                gifts += state.evaluation(seat.player) - before
        state.apply(Move(DEALER, "reveal", (past["symbol"],)))
    return gifts


def _at_risk(bet: tuple[int, ...]) -> int:
    return sum(bet) - PAYOUT * min(bet)


@lru_cache(maxsize=4096)
def _best_bets(position: Position) -> dict[tuple[int, ...], float]:
    """The bets with the best evaluation, and for each the figure that breaks a tie."""
    state = position.state()
    bets = dict.fromkeys(permutations(favourite_bet(state)))
    is_small = position.rounds_left <= NEAR_THE_END and position.ours <= FEW_CHIPS
    if is_small and position.first_bet and 0 < state.evaluation(US) < 1:
        least = state.limits(US)[0]
        # A chip on every symbol is needless, unless the rival's bet demands it.
        listed = (move.args for move in state.legal_moves(US))
        bets = dict.fromkeys(bet for bet in listed if not min(bet) or sum(bet) < least + len(bet))
    states = {bet: after(state, Move(US, "bet", bet)) for bet in bets}
    values = {bet: each.evaluation(US) for bet, each in states.items()}
    enough = max(values.values()) - AS_GOOD
    return {
        bet: _against_caution(states[bet]) if is_small else value
        for bet, value in values.items()
        if value >= enough
    }


def _against_caution(state: SunMoonStar) -> float:
    setup = state.setup
    rounds_left = setup.option("rounds") - state.round
    if state.over or not rounds_left:
        return state.evaluation(US)
    (mover,) = state.movers()
    if mover == US:
        ours, theirs, first_bet = state.chips[US], state.chips[THEM], state.bets.get(THEM)
        position = Position(setup.game, setup.ruling("tie"), rounds_left, ours, theirs, first_bet)
        return max(_best_bets(position).values())
    if mover == DEALER:
        moves = list(state.legal_moves(DEALER))
    else:
        bet = hedge(Seat(state, THEM), Random(0)).args
        # Its lot between the symbols matters only once we have bet.
        orders = sorted(set(permutations(bet))) if state.bets else [bet]
        moves = [Move(THEM, "bet", order) for order in orders]
    return fmean(_against_caution(after(state, move)) for move in moves)
