"""Trading at a live table, where a player asks for cards without knowing who has them."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from random import Random

from replay.core import Move, Refusal, Seat, Seating
from replay.core.seating import try_out
from replay.games.monopoly.rules.state import BOMB, DECK, Monopoly, complete_kind
from replay.games.monopoly.view import aims, own_hand
from replay.kit import without_all
from replay.kit.trades import Hand, offers


def _may_press(state: Monopoly, player: str) -> bool:
    """Fewer than four bombs may do by now, but a player knows of their own defusings only."""
    needed = state.needed_after(state.defused[player])
    return bool(complete_kind(state.hands[player], needed)) or state.bombs(player) == 4


def attempts(state: Monopoly, player: str) -> Iterator[Move]:
    """The smallest trades first, and of those first the ones that part with an odd card."""
    if state.room:
        return
    if _may_press(state, player):
        yield Move(player, "press")
    if state.defusing().allows(player, ()):
        yield Move(player, "defuse")
    hand, partners = state.hands[player], state.can_trade_with(player)
    for size in range(1, len(hand) + 1):
        able = [p for p in partners if len(state.hands[p]) + state.defused[p] >= size]
        for gives in sorted(offers(hand, size), key=lambda cards: sum(map(hand.count, cards))):
            for gets in combinations_with_replacement(sorted(DECK), size) if able else ():
                if all(gets.count(card) + hand.count(card) <= DECK[card] for card in gets):
                    yield from (Move(player, "trade", (partner, gives, gets)) for partner in able)


def check(state: Monopoly, move: Move) -> None:
    if move.verb == "press" and not _may_press(state, move.actor):
        raise Refusal("no-monopoly", "monopoly", player=move.actor)
    try_out(state, move)


def asker(seat: Seat, rng: Random) -> Move | None:
    """Ask round the table for the kind that is nearest to complete, for any other card."""
    hand, pile = seat.see(own_hand), seat.view["piles"][seat.player]
    aim = pile["aim"]
    if aim and aim["held"] >= aim["needed"]:
        return Move(seat.player, "press")
    if not aim or not pile["has_id"]:
        return None
    piles, spare = seat.view["piles"], [card for card in hand if card != aim["card"]]
    partners = [other for other in piles if other != seat.player and piles[other]["has_id"]]
    return Move(seat.player, "trade", (rng.choice(partners), (rng.choice(spare),), (aim["card"],)))


def agrees(seat: Seat, move: Move, rng: Random) -> bool:
    """Take no bomb for nothing. Part with what one collects only while it is far from complete."""
    hand, (_, gives, gets) = seat.see(own_hand), move.args
    if (rest := without_all(hand, gets)) is None:
        return False
    after: Hand = rest + gives
    aim = next(iter(aims(hand)), "")
    gain = after.count(aim) - hand.count(aim)
    if gain < 0:
        is_open = aim == BOMB or 2 * hand.count(aim) <= DECK[aim]
        if gain < -1 or not is_open or rng.random() < 0.5:
            return False
    return gain > 0 or after.count(BOMB) <= hand.count(BOMB)


SEATING = Seating(attempts=attempts, check=check, agrees=agrees, strategy=asker)
