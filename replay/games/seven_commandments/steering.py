"""Fills a gap as a voting bloc would: for the recorded winner, against the recorded loser."""

from collections.abc import Sequence
from random import Random

from replay.core import DEALER, Condition, Move
from replay.games.seven_commandments.assembly import Motion
from replay.games.seven_commandments.bills import BILLS
from replay.games.seven_commandments.choices import Choices
from replay.kit.favourites import favourites

BILLS_WEIGHED = 8
LOYALTY = 0.85


class SevenCommandments(Choices):
    __slots__ = ()

    def aim(self, actor: str, rng: Random, wanted: Sequence[Condition]) -> Move:
        winner, loser = favourites(wanted)
        move = self.hint(actor, rng)
        if not winner or not loser or actor in (DEALER, loser) or rng.random() > LOYALTY:
            return move
        if move.verb == "tax":
            victims = [
                c.ref.keys[0] for c in wanted if c.ref.fact.name == "stripped" and not c.holds(self)
            ]
            named = (Move(actor, "tax", (victim,)) for victim in (*victims, loser))
            return next((tax for tax in named if tax in self.legal_moves(actor)), move)
        margin = self._margin(winner, loser)
        if move.verb == "vote" and actor != self.motions[-1].proposer:
            gain = self._if_passed(self.motions[-1])._margin(winner, loser) - margin
            return Move(actor, "vote", ("for" if gain > 0 else "against",)) if gain else move
        if move.verb in ("propose", "pass") and margin < 2:
            bills = [m.args[0] for m in self.legal_moves(actor) if m.verb == "propose"]
            bills = [word for word in bills if BILLS[word].subject]
            tried = rng.sample(bills, min(BILLS_WEIGHED, len(bills)))
            after = {w: self._if_passed(Motion(actor, w))._margin(winner, loser) for w in tried}
            if after and max(after.values()) > margin:
                return Move(actor, "propose", (max(after, key=after.__getitem__),))
        return move

    def _if_passed(self, motion: Motion) -> "SevenCommandments":
        after = self.clone()
        after._enact(motion)
        return after

    def _margin(self, winner: str, loser: str) -> int:
        """2 once the winner is alone at the top and the loser alone at the bottom."""
        scores = {player: self.score(player) for player in self.players}
        lead = scores[winner] - max(score for p, score in scores.items() if p != winner)
        gap = min(score for p, score in scores.items() if p != loser) - scores[loser]
        return min(lead, 1) + min(gap, 1)
