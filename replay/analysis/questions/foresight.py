"""Play in which some draws are fixed, and some players were told what is assumed.

A strategy sees only its seat, and so has no use for a tip. Whoever was told one looks ahead.
"""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from statistics import fmean

from cachetools import LRUCache

from replay.analysis.play import Lineup
from replay.analysis.questions.beliefs import Redrawer, decision
from replay.analysis.questions.draws import Draws
from replay.analysis.search.matching import try_move
from replay.core import DEALER, Condition, Game, Move, State

__all__ = ["Foresight", "foresight_work"]

# In one match, so that a game without rounds is not looked through at every move.
MOST_CHOICES = 3
MOST_MOVES_AHEAD = 16
TRIES_IN_THE_OPEN, TRIES_WITH_SECRETS = 3, 8
# A move must look this much better than the strategy's own to take its place.
CLEAR_GAIN = 0.005
MOST_REMEMBERED = 200


def foresight_work(game: Game) -> int:
    """What being told adds to one match, in the units of `effort`."""
    return 600 if game.has_secrets else 300


class Foresight(Lineup):
    def __init__(
        self,
        game: Game,
        plain: Lineup,
        draws: Draws,
        *,
        told: Sequence[str],
        rounds: frozenset[int],
        assumed: Sequence[Condition],
    ) -> None:
        """Those `told` look ahead in the `rounds` of the draws, and in the round at the point
        if anything is `assumed` to hold there."""
        super().__init__(game, plain.common, plain.own)
        self.draws, self.told, self.rounds, self.assumed = draws, told, rounds, assumed
        self._usual = Lineup(game)
        self._weighings: LRUCache[str, Callable[[Move], float]] = LRUCache(MOST_REMEMBERED)
        self._match: State | None = None
        self._first_round = self._choices = 0

    def move_of(self, state: State, actor: str, rng: Random) -> Move | None:
        # A match is played on one position, which each move changes.
        if state is not self._match:
            self._match, self._first_round, self._choices = state, state.round, 0
        if actor == DEALER:
            return self.draws.deal(state, rng)
        usual = super().move_of(state, actor, rng)
        matters = state.round in self.rounds or (self.assumed and state.round == self._first_round)
        if not (usual and matters and actor in self.told and self._choices < MOST_CHOICES):
            return usual
        self._choices += 1
        worth = self._weighing(state, actor)
        best = max(state.sensible_moves(actor), key=lambda move: worth(decision(state, move)))
        gain = worth(decision(state, best)) - worth(decision(state, usual))
        return best if gain > CLEAR_GAIN else usual

    def _weighing(self, state: State, actor: str) -> Callable[[Move], float]:
        """The same for the same past, whichever matches this process played before."""
        past = state.moves_played()
        key = repr((state.players, dict(state.setup.options), actor, past))
        if key not in self._weighings:
            rng = Random(key)
            seeded = [(one, rng.random()) for one in self._imagined(state, actor, past, rng)]
            self._weighings[key] = cache(
                lambda move: fmean(self._try(one, move, Random(seed)) for one, seed in seeded)
            )
        return self._weighings[key]

    def _imagined(self, state: State, actor: str, past: list[Move], rng: Random) -> list[State]:
        """Positions that fit the player's seat and the tip. Other secrets stay secret."""
        if not state.setup.game.has_secrets:
            return [state.clone()] * TRIES_IN_THE_OPEN
        known = [condition for condition in self.assumed if condition.holds(state)]

        def fits(other: State) -> bool:
            return all(condition.holds(other) for condition in known) and self.draws.suit(other)

        redrawer = Redrawer(state.setup, past, actor, rng, fits)
        redrawer.walk(4 * len(redrawer.hidden))
        return [redrawer.walk(2) for _ in range(TRIES_WITH_SECRETS)]

    def _try(self, start: State, move: Move, rng: Random) -> float:
        """How the player stands at the end of the round, after this move."""
        state = start.clone()
        if not try_move(state, move):
            return 0.0
        for _ in range(MOST_MOVES_AHEAD):
            if state.over or state.round != start.round:
                break
            mover = state.next_mover(rng)
            if mover == DEALER:
                state.apply(self.draws.deal(state, rng))
            elif reply := self._usual.move_of(state, mover, rng):
                state.apply(reply)
        return state.evaluation(move.actor)
