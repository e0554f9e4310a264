"""Trades that fill a record's gaps: the usual ones, and those that lead to its next line."""

from collections.abc import Iterator, Sequence
from random import Random

from replay.core import DEALER, PLAYER, YES_NO, Condition, Fact, FactRef, Move, Trend
from replay.games.status_exchange.play.seating import TRADES
from replay.games.status_exchange.rules.state import NOBLE, StatusExchange, points
from replay.kit import without

_MET = Fact("met", YES_NO, StatusExchange.have_met, (PLAYER, PLAYER), Trend.RISING)
_HAS = Fact("has", YES_NO, lambda state, player, status: status in state.statuses(player))
# How often someone who lacks a card or a point goes straight for it.
PURPOSE = 0.8


def hint(state: StatusExchange, actor: str, rng: Random) -> Move:
    """People mostly went to the table, and mostly when someone would score."""
    if actor != DEALER:
        for partner in rng.choices(without(state.holders(), actor), k=3):
            gives, gets = state.statuses(actor)[0], state.statuses(partner)[0]
            if points(gives, gets) + points(gets, gives) and not state.have_met(actor, partner):
                return Move(actor, "exchange", (partner, gives, gets))
    return state.random_move(actor, rng)


def needs(move: Move) -> Iterator[Condition]:
    """Both must hold the cards named, and a pair goes to the table only once."""
    actor, verb, args = move
    if verb in TRADES:
        partner, gives, gets = args
        for holder, status in ((actor, gives), (partner, gets)):
            if holder and status:
                yield Condition(FactRef(_HAS, (holder, status)), "=", (True,))
        if verb == "exchange" and partner:
            yield Condition(FactRef(_MET, (actor, partner)), "=", (False,))


def aim(state: StatusExchange, actor: str, rng: Random, wanted: Sequence[Condition]) -> Move:
    for goal in wanted:
        if goal.ref.keys[:1] != (actor,) or goal.holds(state) or rng.random() > PURPOSE:
            continue
        if goal.ref.fact is _HAS:
            return _trade_for(state, actor, str(goal.ref.keys[1]), rng)
        if goal.ref.fact.name == "score" and NOBLE not in state.statuses(actor):
            return _trade_for(state, actor, NOBLE, rng)
    return hint(state, actor, rng)


def _trade_for(state: StatusExchange, player: str, status: str, rng: Random) -> Move:
    holders = [other for other in state.others(player) if status in state.statuses(other)]
    if not holders:
        return hint(state, player, rng)
    partner = rng.choice(holders)
    verb = "swap" if state.have_met(player, partner) else rng.choice(TRADES)
    return Move(player, verb, (partner, rng.choice(state.statuses(player)), status))
