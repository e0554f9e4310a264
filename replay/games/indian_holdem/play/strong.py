"""The strong player works out a mixture of bets for the whole hand, and draws from it."""

from collections.abc import Sequence
from random import Random

import numpy as np

from replay.core import Move, Seat
from replay.games.indian_holdem.play import bet_of, counting, reading
from replay.games.indian_holdem.rules.cards import CARDS
from replay.games.indian_holdem.rules.state import IndianHoldem
from replay.kit.lookahead import after
from replay.kit.regret import Array, Edge, mixtures

__all__ = ["strong"]

PASSES = 80
# The sizes tried for a hand's first raise and its second, in pots. All in is always tried.
RAISES = ((0, 1, 2, 4), (0.5, 1.5))
# A move that the mixture makes less often than this is left over from its first passes.
RARE = 0.03
# How much it shuns an even gamble against a rival whom it expects to outplay.
# Times the trust, it must stay below 1, or more chips could be worth less.
CAUTION = 1.2


def strong(seat: Seat, rng: Random) -> Move | None:
    view, player = seat.view, seat.player
    if player in view["may_swap"] and (move := counting(seat, rng)) and move.verb == "swap":
        return move
    if view["to_bet"] != player:
        return None
    state, bets = reading.recall(seat)
    rival = state.rival(player)
    line = [bet for bet in bets if bet.before.round == state.round]
    trust = reading.trust_in_habits(bets[: len(bets) - len(line)], rival)
    tree = _Tree(line[0].before if line else state, player, CAUTION * sum(trust))
    tree.grow(tree.root, -1, 0, [reading.size_of(m, s.raise_limit(m.actor)) for s, m in line])
    mixture, seen = mixtures(tree.edges, PASSES, trust), CARDS.index(state.cards[rival])
    weights = [mixture[edge][seen] for edge in tree.open_now]
    return rng.choices(list(tree.open_now.values()), [w * (w >= RARE) for w in weights])[0]


class _Tree:
    """One hand's betting, with a few sizes of raise and those that were really made."""

    def __init__(self, root: IndianHoldem, player: str, caution: float) -> None:
        self.root, self.player, self.caution = root, player, caution
        self.odds = reading.odds_of(root)
        self.total = sum(root.chips.values()) + root.pot()
        self.edges: list[Edge] = []
        # The moves that we now have to choose from, by their edges.
        self.open_now: dict[int, Move] = {}

    def grow(self, state: IndianHoldem, edge: int, raises: int, line: Sequence[int] | None) -> None:
        """`line` is what was really bet from here, or None off the real line of play."""
        bettor = state.bettor
        assert bettor
        most, is_ours = state.raise_limit(bettor), bettor == self.player
        pot = state.pot() + state.owed(bettor)
        shares = RAISES[raises] if raises < len(RAISES) else ()
        sizes = {-1, *(max(1, round(share * pot)) for share in shares), *(line or ())[:1]}
        sizes = {min(size, most) for size in sizes} | {most} | ({0} if state.may_call() else set())
        listed = sorted(sizes)
        often = None if is_ours else self._habits(state, bettor, listed)
        for number, size in enumerate(listed):
            move = bet_of(bettor, size, most)
            child = after(state, move)
            payoff = self._payoff(state, move, child) if child.round > state.round else None
            self.edges.append(Edge(edge, is_ours, payoff, None if often is None else often[number]))
            if line is not None and not line:
                self.open_now[len(self.edges) - 1] = move
            if payoff is None:
                rest = line[1:] if line and line[0] == size else None
                self.grow(child, len(self.edges) - 1, raises + (size > 0), rest)

    def _habits(self, state: IndianHoldem, bettor: str, listed: Sequence[int]) -> Array:
        """A listed size stands for all those that are nearer to it than to another."""
        sizes, often = reading.habits(state, bettor, self.odds)
        nearest = np.abs(sizes - np.array(listed)[:, None]).argmin(axis=0)
        return np.tensordot(nearest == np.arange(len(listed))[:, None], often, 1)

    def _payoff(self, before: IndianHoldem, move: Move, end: IndianHoldem) -> Array:
        """By the rival's card, which we see, and then by our own."""
        if move.verb == "fold":
            left = np.maximum(0, before.chips[move.actor] - self.odds.penalties)
            chips = left if move.actor == self.player else self.total - left[:, None]
        else:
            pot = end.hands[-1].pot
            brought = before.chips[self.player] + before.bets[self.player]
            chips = brought - (pot - before.carried) / 2 + pot * self.odds.wins
        share = chips / self.total
        worth: Array = share * (1 + self.caution * (1 - share)) * self.odds.deals
        return worth
