"""What a player can work out: the match so far, the cards left, and how the rival tends to bet."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from replay.core import DEALER, Move, Refusal, Seat
from replay.games.indian_holdem.rules.cards import CARDS, fold_penalty, strength
from replay.games.indian_holdem.rules.state import IndianHoldem
from replay.kit.regret import Array

__all__ = ["Bet", "Odds", "habits", "odds_of", "recall", "size_of", "trust_in_habits"]

# Before any evidence: that the rival bets by their chances, bets at random, or does neither.
PRIOR = (0.5, 0.2, 0.3)
# The rest of the time, the rival is taken to be playing their best against us.
MOST_TRUST = 0.8
BETS_REMEMBERED = 24
# A straightforward player raises from about this chance, and now and then does anything at all.
RAISING_CHANCE, VAGUENESS, WHIM = 0.75, 0.07, 0.08
ALL_IN_WEIGHT = 0.05
VERBS = {
    "called": "call", "called-at-once": "call", "checked": "call", "folded": "fold",
    "all-in": "all-in", "swapped": "swap",
}  # fmt: skip


class Bet(NamedTuple):
    before: IndianHoldem
    move: Move


def recall(seat: Seat) -> tuple[IndianHoldem, list[Bet]]:
    """The position now, with some possible card on our own forehead, and every bet so far."""
    for guess in CARDS:
        state, bets = IndianHoldem(seat.setup), []
        with suppress(Refusal):
            for move in _moves(seat, guess):
                if move.actor != DEALER and move.verb != "swap":
                    bets.append(Bet(state.clone(), move))
                state.apply(move)
            break
    return state, bets


def _moves(seat: Seat, guess: int) -> Iterator[Move]:
    """Our own cards were shown as each hand ended. `guess` stands for the one still hidden."""
    shown = (event.details for event in seat.events if event.key == "shown")
    own = (details["card"] for details in shown if details["player"] == seat.player)
    for key, _, details, _ in seat.events:
        if key == "community":
            yield Move(DEALER, "community", (details["card"],))
        elif key == "card":
            yield Move(DEALER, "deal", (details["player"], details["card"]))
        elif key == "dealt" and details["player"] == seat.player:
            yield Move(DEALER, "deal", (seat.player, next(own, guess)))
        elif key == "raised":
            yield Move(details["player"], "raise", (details["chips"],))
        elif key in VERBS:
            yield Move(details["player"], VERBS[key])


class Odds(NamedTuple):
    """What both players know of a hand. A row is the card that one sees, a column their own."""

    deals: Array
    # 1 for a showdown won, a half for a tie.
    wins: Array
    # For folding each card.
    penalties: Array


def odds_of(state: IndianHoldem) -> Odds:
    unseen = [*state.deck, *(state.cards[player] for player in state.from_this_deck)]
    # Never quite none: a card may have been dealt before the deck was renewed.
    counts = np.array([unseen.count(card) for card in CARDS]) + 1e-6
    deals = counts[:, None] * np.maximum(counts - np.eye(len(CARDS)), 1e-6)
    strengths = [strength(card, state.community) for card in CARDS]
    ranks = np.array([sorted(strengths).index(each) for each in strengths])
    for_double = state.setup.option("double-penalty")
    penalties = np.array([fold_penalty(card, state.community, for_double) for card in CARDS])
    return Odds(deals / deals.sum(), (1 + np.sign(ranks - ranks[:, None])) / 2, penalties)


def habits(state: IndianHoldem, player: str, odds: Odds) -> tuple[Array, Array]:
    """Every legal bet as `size_of` writes it, and how often it is made: by bet, then by kind of
    player, then by the card that they see."""
    own = odds.deals / odds.deals.sum(axis=1, keepdims=True)
    chance = (own * odds.wins).sum(axis=1)
    price, most = state.owed(player) or int(not state.may_call()), state.raise_limit(player)
    penalty = own @ np.minimum(odds.penalties, state.chips[player])
    stays = _soft_step(chance - (price - penalty) / (state.pot() + price))
    raises = stays * _soft_step(chance - RAISING_CHANCE) * bool(most)
    # Of folding, staying in as cheaply as possible and raising, by kind of player.
    leaning = np.full((3, len(PRIOR), len(CARDS)), 1 / 3)
    leaning[:, 0] = (1 - WHIM) * np.array([1 - stays, stays - raises, raises]) + WHIM / 3
    sizes = np.array([-1, *range(int(not state.may_call()), most + 1)])
    # People raise by about the pot, or else by everything.
    usual = state.pot() / (sizes[2:] + state.pot()) ** 2 + ALL_IN_WEIGHT * (sizes[2:] == most)
    spread = usual / (usual.sum() or 1)
    each = np.concatenate([leaning[:2], spread[:, None, None] * leaning[2]])
    each[:, 1] = 1
    return sizes, each / each.sum(axis=0)


def size_of(move: Move, most: int) -> int:
    """The reverse of `bet_of`."""
    return {"fold": -1, "call": 0, "all-in": most}.get(move.verb, int(sum(move.args)))


def _soft_step(margin: Array) -> Array:
    step: Array = (1 + np.tanh(margin / VAGUENESS / 2)) / 2
    return step


def trust_in_habits(bets: Sequence[Bet], rival: str) -> list[float]:
    """How far to rely on each habit, from the rival's bets in hands whose cards were shown."""
    belief = np.array(PRIOR)
    for before, move in [bet for bet in bets if bet.move.actor == rival][-BETS_REMEMBERED:]:
        sizes, often = habits(before, rival, odds_of(before))
        made = np.searchsorted(sizes, size_of(move, before.raise_limit(rival)))
        belief *= often[made, :, CARDS.index(before.cards[before.rival(rival)])]
        belief /= belief.sum()
    return [MOST_TRUST * share for share in belief[:2]]
