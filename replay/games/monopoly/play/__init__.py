"""A strategy that collects one kind of card, and sensible trades to fill a gap with."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from random import Random

from replay.core import DEALER, Condition, Guide, Move, Seat
from replay.games.monopoly.play.seating import SEATING
from replay.games.monopoly.rules.state import BOMB, DECK, Monopoly, complete_kind
from replay.games.monopoly.view import aims, own_hand
from replay.kit.favourites import favourites
from replay.kit.trades import HANDS_OF_EIGHT

STEERED_SHARE = 0.8
# `urge` asks this of every hand before every move.
_complete_kind = lru_cache(maxsize=HANDS_OF_EIGHT)(complete_kind)


def collector(seat: Seat, rng: Random) -> Move | None:
    """The one-for-one trades on offer stand for asking round the table."""
    hand = seat.see(own_hand)
    if _complete_kind(hand, DECK[BOMB]):
        return Move(seat.player, "press")
    *_, trading = seat.choices()
    for aim in aims(hand):
        price = tuple(spares(hand, aim)[:1])
        if price and (partners := trading.rows.holders(aim)):
            return Move(seat.player, "trade", (rng.choice(partners), price, (aim,)))
    return None


def spares(hand: Sequence[str], aim: str, wanted: str | None = None) -> list[str]:
    """What to pay with: first what the partner wants, then bombs, then odd cards."""
    cards = [card for card in hand if card != aim]
    return sorted(cards, key=lambda card: (card != wanted, card != BOMB, hand.count(card)))


def hint(state: Monopoly, actor: str, rng: Random) -> Move:
    """Trades that bring the mover nearer to a monopoly and do the partner no harm."""
    if actor == DEALER:
        return state.random_move(actor, rng)
    if state.monopoly_of(actor):
        return Move(actor, "press")
    hand, partners = state.hands[actor], state.can_trade_with(actor)
    rng.shuffle(partners)
    for card in aims(hand):
        for partner in partners:
            count = state.hands[partner].count(card)
            if count and (_goal(state, partner) != card or count <= hand.count(card)):
                return _buy(state, actor, partner, card)
    return state.random_move(actor, rng)


def aim(state: Monopoly, actor: str, rng: Random, wanted: Sequence[Condition]) -> Move:
    """The others sell the wanted winner what they collect, and pass bombs to the loser."""
    winner, loser = favourites(wanted)
    goal = winner and _goal(state, winner)
    if actor == DEALER or not winner or not goal or rng.random() > STEERED_SHARE:
        return state.hint(actor, rng)
    hand, partners = state.hands[actor], state.can_trade_with(actor)
    if loser in partners and loser and goal != BOMB and BOMB in hand:
        rival = max(state.bombs(player) for player in state.players if player != loser)
        if rival >= state.bombs(loser) and (odd := spares(state.hands[loser], BOMB, goal)):
            return Move(actor, "trade", (loser, (BOMB,), (odd[0],)))
    if winner in partners and goal in hand and not state.monopoly_of(winner):
        _, gives, gets = _buy(state, winner, actor, goal).args
        return Move(actor, "trade", (winner, gets, gives))
    return state.hint(actor, rng)


def _goal(state: Monopoly, player: str) -> str | None:
    return next(iter(aims(state.hands[player])), None)


def _buy(state: Monopoly, buyer: str, seller: str, card: str) -> Move:
    count = state.hands[seller].count(card)
    price = spares(state.hands[buyer], card, _goal(state, seller))[:count]
    return Move(buyer, "trade", (seller, tuple(sorted(price)), (card,) * len(price)))


def urge(state: Monopoly, actor: str) -> float:
    return 30.0 if _complete_kind(state.hands[actor], state.bombs_needed) else 1.0


def standing(state: Monopoly, player: str) -> float:
    return 10 if player in state.winners else state.score(player) / 2 - 2 * state.danger(player)


def sensible_moves(state: Monopoly, actor: str) -> list[Move]:
    """The button, defusing and trades of one card, first for the kinds that the mover has most."""
    hand = state.hands[actor]
    # Trades of several cards are listed last.
    moves = takewhile(lambda m: not m.args or len(m.args[1]) == 1, state.legal_moves(actor))
    return sorted(moves, key=lambda m: -hand.count(*m.args[2]) if m.args else -len(hand))


GUIDE = Guide(
    urge=urge,
    hint=hint,
    aim=aim,
    standing=standing,
    sensible_moves=sensible_moves,
    history=("met", "missed", "trades"),
    seating=SEATING,
)
