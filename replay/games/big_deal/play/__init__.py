"""What colours usually fetch, and a strategy that pays it."""

from collections.abc import Iterator
from itertools import compress
from random import Random

from replay.core import Guide, Move, Seat, Seating
from replay.games.big_deal import view
from replay.games.big_deal.rules import TALKS, BigDeal, Hands, Party, members, parties, supplied

PARTIES_PRICED = 3


def going_rate(hands: Hands, colour: str, base: int) -> int:
    """A colour that few hold fetches more. This is a habit of play, and no rule."""
    holders = len([held for _, held in hands if colour in held])
    return base * max(2, 7 - holders) // 5


def offer(master: str, party: Party, prices: list[int], pot: int, keeps: bool) -> Move:
    """A deal near these prices. What is left goes to the master, or else round the party."""
    seat = 0
    while sum(prices) > pot:
        prices[prices.index(max(prices))] -= 1
    while not keeps and sum(prices) < pot:
        prices[party.index(master) if master in party else seat % len(party)] += 1
        seat += 1
    return Move(master, "deal", (party, tuple(prices)))


def _going_rates(state: BigDeal, party: Party) -> list[int]:
    hands = state.hands()
    return [going_rate(hands, c, state.base()) for c in supplied(hands, party, state.required)]


def hint(state: BigDeal, actor: str, rng: Random) -> Move:
    if state.stage != TALKS:
        return state.random_move(actor, rng)
    groups = parties(state.hands(), state.required)
    if not groups or rng.random() < 0.04:
        return Move(actor, "cancel")
    party = members(state.hands(), rng.choice(groups))
    prices = [rate + rng.randint(-1, 1) for rate in _going_rates(state, party)]
    return offer(actor, party, prices, state.pot, state.master_may_keep(party))


def sensible_moves(state: BigDeal, actor: str) -> Iterator[Move]:
    """Call it off, or pay any one party the going rates."""
    yield Move(actor, "cancel")
    for party in state.parties():
        prices = _going_rates(state, party)
        yield offer(actor, party, prices, state.pot, state.master_may_keep(party))


def attempts(state: BigDeal, player: str) -> Iterator[Move]:
    """Each party at the going rates comes first, since one party alone has hundreds of deals."""
    if player in state.movers():
        usual = dict.fromkeys(sensible_moves(state, player))
        yield from usual
        yield from (move for move in state.legal_moves(player) if move not in usual)


def agrees(seat: Seat, move: Move, rng: Random) -> bool:
    """Hold out for two thirds of a fair share, except against one's own guest."""
    party, points = move.args
    if move.actor in seat.see(view.allies):
        return True
    hands, required, base, _ = seat.see(view.talks)
    colours, place = supplied(hands, party, required), party.index(seat.player)
    fair = min(base, going_rate(hands, colours[place], base)) if colours else None
    return fair is not None and 3 * points[place] >= 2 * fair


GUIDE = Guide(
    hint=hint,
    standing=lambda state, player: state.team_score(player) / 5,
    sensible_moves=sensible_moves,
    history=("asks", "leaders", "masters", "shares"),
    seating=Seating(attempts=attempts, agrees=agrees),
)


def broker(seat: Seat, rng: Random) -> Move:
    """Pay the going rates to the party that leaves most for one's own pair, of a few that
    hold as much of the pair as any does."""
    master, allies = seat.player, seat.see(view.allies)
    hands, required, base, pot = seat.see(view.talks)
    rates = {colour: going_rate(hands, colour, base) for colour in required}
    may_keep = seat.setup.ruling("master-share") == "always"
    pair = sum([1 << seat.setup.roster.players.index(ally) for ally in allies])
    groups = parties(hands, required)
    inside = [(group & pair).bit_count() for group in groups]
    groups = list(compress(groups, map(max(inside, default=0).__eq__, inside)))
    best, most = Move(master, "cancel"), base
    for group in rng.sample(groups, min(len(groups), PARTIES_PRICED)):
        party = members(hands, group)
        prices = [rates[colour] for colour in supplied(hands, party, required)]
        move = offer(master, party, prices, pot, may_keep and master not in party)
        gain = pot - sum([n for p, n in zip(*move.args, strict=True) if p not in allies])
        if gain >= most:
            best, most = move, gain
    return best
