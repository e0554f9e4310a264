"""Trading at a live table, where a player can name only a card that they have read."""

from collections.abc import Iterator
from random import Random

from replay.core import PLAYER, Move, Refusal, Seat, Seating
from replay.games.status_exchange.rules.state import CITIZEN, CONDEMNED, StatusExchange
from replay.games.status_exchange.view import own_hand

TRADES = ("exchange", "swap")


def _names(state: StatusExchange, player: str) -> list[str | None]:
    """What the player can call their cards: a status, or None for any that is unread."""
    return list(dict.fromkeys(own_hand(state, player)))


def attempts(state: StatusExchange, player: str) -> Iterator[Move]:
    """Anyone may have come by a card, so everyone can be asked."""
    names = [] if state.waiting else _names(state, player)
    for verb in TRADES:
        for gives in [None] if len(names) == 1 else names:
            for partner in state.others(player):
                if verb == "swap" or not state.have_met(player, partner):
                    yield Move(player, verb, (partner, gives, None))


def check(state: StatusExchange, move: Move) -> None:
    player, verb, args = move
    if verb not in ("forfeit", "restrain") and state.waiting:
        raise Refusal("not-dealt", "draw")
    declared = state.setup.game.verb_named[verb]
    if args and declared.params[0].kind is PLAYER:
        state.require_two(player, args[0], declared.clause)
    if verb == "exchange" and state.have_met(player, args[0]):
        raise Refusal("already-met", "official", player=player, partner=args[0])
    if verb in ("forfeit", "restrain", "forge", "steal"):
        return
    names, named = _names(state, player), args[1 if verb in TRADES else -1]
    if not names:
        raise Refusal("no-card", "holding", player=player)
    if None not in names and named is None and len(names) > 1:
        raise Refusal("which-card", "holding", player=player)
    if None not in names and named not in (None, *names):
        raise Refusal("not-held", "holding", player=player, status=named)
    # A guess that the rules then bore out would tell what the card is.
    if verb in TRADES and (args[2] or named not in (None, *names)):
        raise Refusal("unread", "black-light", player=player)


def settle(state: StatusExchange, move: Move, rng: Random) -> Move:
    def by_lot(holder: str, named: str | None) -> str:
        if named:
            return named
        cards = state.hands[holder]
        if move.verb != "steal":
            cards = tuple(card for card in cards if not card.planted)
        if holder == move.actor:
            cards = tuple(card for card in cards if not card.known) or cards
        if not cards:
            raise Refusal("no-card", "holding", player=holder)
        return rng.choice(cards).status

    return state.name_cards(move, by_lot)


def agrees(seat: Seat, move: Move, rng: Random) -> bool:
    """Whoever wants to trade away from the dealer probably has the condemned card."""
    hand = seat.see(own_hand)
    if not hand or CONDEMNED in hand:
        return bool(hand)
    return rng.random() < (0.1 if move.verb == "swap" else 0.5 if hand == [CITIZEN] else 0.9)


SEATING = Seating(attempts=attempts, check=check, settle=settle, agrees=agrees)
