"""Ways to bet, from what a player can see."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from random import Random

from replay.core import DEALER, Guide, Move, Seat
from replay.games.indian_holdem.rules.cards import CARDS, combination, fold_penalty, strength
from replay.games.indian_holdem.rules.state import IndianHoldem
from replay.games.indian_holdem.view import Cards, cards_in_sight, glance
from replay.kit import bettors


def hint(state: IndianHoldem, actor: str, rng: Random) -> Move:
    sensible = restless(Seat(state, actor), rng) if actor != DEALER else None
    return sensible or state.random_move(actor, rng)


GUIDE = Guide(
    hint=hint,
    sensible_moves=bettors.sensible_moves,
    evaluation=bettors.evaluation,
    history=("hands", "round", "shoves", "swapped"),
)


def counting(seat: Seat, rng: Random) -> Move | None:
    view, player = seat.see(glance), seat.player
    # A swap is worth more once the opponent's card is showing.
    if view["to_bet"] is None:
        return None
    chance, penalty = _outlook(seat)
    if view["may_swap"] and chance < bettors.WEAK:
        community, theirs, _ = seat.see(cards_in_sight)
        if combination(theirs, community) != "plain":
            return Move(player, "swap")
    if view["to_bet"] != player:
        return None
    return bettors.bet_by_chance(view, player, chance, penalty, rng)


def restless(seat: Seat, rng: Random) -> Move | None:
    """A hint: `counting`, but bolder as the hands go by, so that a filled-in match ends."""
    move, view = counting(seat, rng), seat.view
    if move is None or not bettors.is_restless(view, rng):
        return move
    return bettors.emboldened(move, view, _outlook(seat)[0])


def _outlook(seat: Seat) -> tuple[float, float]:
    """The chance of winning a showdown, a tie counting half, and the average cost of folding."""
    community, theirs, unseen = seat.see(cards_in_sight)
    ranks, costs = _by_card(community, seat.setup.option("double-penalty"))
    ranked, to_beat = sorted([ranks[card] for card in unseen]), ranks[theirs]
    losses = (bisect_left(ranked, to_beat) + bisect_right(ranked, to_beat)) / 2
    return (len(unseen) - losses) / len(unseen), sum([costs[card] for card in unseen]) / len(unseen)


@lru_cache(maxsize=512)
def _by_card(community: Cards, for_double: int) -> tuple[dict[int, int], dict[int, int]]:
    """Each card's rank beside these, and the cost of folding it."""
    order = sorted(CARDS, key=lambda card: strength(card, community))
    ranks = {card: rank for rank, card in enumerate(order)}
    return ranks, {card: fold_penalty(card, community, for_double) for card in CARDS}
