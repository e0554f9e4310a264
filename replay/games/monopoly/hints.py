"""Sensible trades to fill a gap with."""

from collections.abc import Sequence
from random import Random

from replay.core import DEALER, Condition, Move
from replay.games.monopoly.cards import BOMB, aims, spares
from replay.games.monopoly.market import Market
from replay.kit.favourites import favourites

STEERED_SHARE = 0.8


class HintedMarket(Market):
    __slots__ = ()

    def hint(self, actor: str, rng: Random) -> Move:
        """Trades that bring the mover nearer to a monopoly and do the partner no harm."""
        if actor == DEALER:
            return self.random_move(actor, rng)
        if self.monopoly_of(actor):
            return Move(actor, "press")
        hand, partners = self.hands[actor], self._partners(actor)
        rng.shuffle(partners)
        for card in aims(hand):
            for partner in partners:
                count = self.hands[partner].count(card)
                if count and (self._goal(partner) != card or count <= hand.count(card)):
                    return self._buy(actor, partner, card)
        return self.random_move(actor, rng)

    def aim(self, actor: str, rng: Random, wanted: Sequence[Condition]) -> Move:
        """The others sell the wanted winner what they collect, and pass bombs to the loser."""
        winner, loser = favourites(wanted)
        goal = winner and self._goal(winner)
        if actor == DEALER or not winner or not goal or rng.random() > STEERED_SHARE:
            return self.hint(actor, rng)
        hand, partners = self.hands[actor], self._partners(actor)
        if loser in partners and loser and goal != BOMB and BOMB in hand:
            rival = max(self.bombs(player) for player in self.players if player != loser)
            if rival >= self.bombs(loser) and (odd := spares(self.hands[loser], BOMB, goal)):
                return Move(actor, "trade", (loser, (BOMB,), (odd[0],)))
        if winner in partners and goal in hand and not self.monopoly_of(winner):
            _, gives, gets = self._buy(winner, actor, goal).args
            return Move(actor, "trade", (winner, gets, gives))
        return self.hint(actor, rng)

    def _goal(self, player: str) -> str | None:
        return next(iter(aims(self.hands[player])), None)

    def _buy(self, buyer: str, seller: str, card: str) -> Move:
        price = spares(self.hands[buyer], card, self._goal(seller))[
            : self.hands[seller].count(card)
        ]
        return Move(buyer, "trade", (seller, tuple(sorted(price)), (card,) * len(price)))
