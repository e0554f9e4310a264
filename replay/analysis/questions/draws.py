"""Assumptions about the dealer's draws: which facts are draws, and how to deal to fit them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

from replay.analysis.play import Lineup, sample_setup
from replay.analysis.search.anneal import Annealer
from replay.core import DEALER, Condition, FactRef, Game, ListOf, Move, State, Trend
from replay.record import Check, Gap, MoveLine, Record

__all__ = ["Ahead", "Draws", "is_a_draw", "look_ahead"]

DEALS, PLAYS = 8, 3
MOST_PROBED = 400
PAST_BUDGET, ALREADY_BUDGET = 20_000, 2_000
PROBES = 12
FEWEST_TO_AGREE = 6
# How often one draw is made again, how often a whole deal is, and how far it is followed.
REDRAWS, REDEALS, MOST_FOLLOWED = 60, 500, 40


def _is_set(ref: FactRef, state: State) -> bool:
    return ref.read(state) not in (None, ())


@cache
def is_a_draw(game: Game, name: str) -> bool:
    """Whether a fact is set once, to a value that varies with the deal and not with the play."""
    fact, setup = game.fact_named[name], sample_setup(game)
    if fact.trend is not Trend.ONCE or not any(
        verb.by_dealer and verb.regular for verb in game.verb_named.values()
    ):
        return False
    keys = [kind.values(setup.roster) for kind in fact.per]
    ref = FactRef(fact, tuple(1 if 1 in values else values[0] for values in keys if values))

    def value(deal: int, play: int) -> object:
        state, dealing, playing = setup.start(), Random(deal), Random(f"{deal}/{play}")
        for _ in range(MOST_PROBED):
            if state.over or _is_set(ref, state):
                break
            actor = state.next_mover(playing)
            state.apply(state.random_move(actor, dealing if actor == DEALER else playing))
        return ref.read(state)

    seen = set()
    for deal in range(DEALS):
        if len(values := {value(deal, play) for play in range(PLAYS)}) > 1:
            return False
        seen |= values
    return len(seen) > 1


class Draws:
    """Conditions on draws, each of which is to hold if play gets as far as that draw."""

    def __init__(self, conditions: Sequence[Condition] = ()) -> None:
        self.conditions = tuple(conditions)

    def are_pending(self, state: State) -> bool:
        return not state.over and not all(_is_set(c.ref, state) for c in self.conditions)

    def are_broken(self, state: State) -> bool:
        return any(condition.ruled_out(state) for condition in self.conditions)

    def suit(self, state: State) -> bool:
        """Also looks through the round in play: some facts tell of a draw only at its end."""
        if self.are_broken(state):
            return False
        return not self.are_pending(state) or self._way_on(state, Random(0)) is not None

    def deal(self, state: State, rng: Random) -> Move:
        """A draw at random from those that keep to the conditions, if any is found."""
        found = self._way_on(state, rng, DEALER) if self.are_pending(state) else None
        return found or state.random_move(DEALER, rng)

    def _way_on(self, start: State, rng: Random, first: str | None = None) -> Move | None:
        """The first move of a way through the round that breaks no condition."""
        outcomes = set()
        for tries in range(1, REDEALS + 1):
            state, moves = start, list[Move]()
            while self.are_pending(state) and state.round == start.round:
                actor = first if first and not moves else state.next_mover(rng)
                move, state = self._step(state, actor, rng)
                moves.append(move)
                if len(moves) == MOST_FOLLOWED or self.are_broken(state):
                    break
            if not self.are_broken(state):
                return moves[0]
            # The same failure every time is that of a draw made already.
            outcomes.add(tuple(c.ref.read(state) for c in self.conditions if c.ruled_out(state)))
            dealt = any(move.actor == DEALER for move in moves)
            if not dealt or (tries == FEWEST_TO_AGREE and len(outcomes) == 1):
                break
        return None

    def _step(self, state: State, actor: str, rng: Random) -> tuple[Move, State]:
        refused = set()
        for _ in range(REDRAWS if actor == DEALER else 1):
            if (move := state.random_move(actor, rng)) not in refused:
                after = state.clone()
                after.apply(move)
                if not self.are_broken(after):
                    break
                refused.add(move)
        return move, after


class Ahead(NamedTuple):
    """The assumed draws that a question's point has not settled."""

    conditions: tuple[Condition, ...] = ()
    # The values of `State.round` at which the dealer has still to make one of them.
    rounds: frozenset[int] = frozenset()
    # The one person who is to move at the point.
    mover: str | None = None
    # False if no match that was tried from the point had them all as assumed.
    come_about: bool = True


def look_ahead(record: Record, point: int, assumed: Sequence[Condition]) -> Ahead:
    """It goes by one completion of the past, and by a few matches played on from it."""
    drawn = [c for c in assumed if is_a_draw(record.game, c.ref.fact.name) and not _is_none(c)]
    others = [condition for condition in assumed if condition not in drawn]
    state = _position(record, point, others, PAST_BUDGET) if drawn else None
    if state is None or state.over:
        return Ahead()
    ahead = [c for c in drawn if not _is_set(c.ref, state)]
    if any(isinstance(line, Gap) for line in record.lines[:point]):
        # A gap may be long enough to hold the draw.
        ahead = [c for c in ahead if not _position(record, point, [*others, c], ALREADY_BUDGET)]
    if not ahead:
        return Ahead()
    rounds: set[int] = set()
    for condition in ahead:
        made = list(_probe(state, condition.ref))
        if not made:
            return Ahead(tuple(ahead), come_about=False)
        if len(made) < FEWEST_TO_AGREE or len({value for _, value in made}) > 1:
            rounds.update(number for number, _ in made)
    movers = state.movers()
    mover = movers[0] if len(movers) == 1 and movers[0] != DEALER else None
    return Ahead(tuple(ahead), frozenset(rounds), mover)


def _is_none(condition: Condition) -> bool:
    """`FACT=none` says that the draw has not been made yet."""
    unset = () if isinstance(condition.ref.fact.kind, ListOf) else None
    return condition.op == "=" and unset in condition.values


def _position(record: Record, point: int, holding: list[Condition], budget: int) -> State | None:
    """The recorded move at the point says how long a gap before it runs."""
    following = [line for line in record.lines[point : point + 1] if isinstance(line, MoveLine)]
    lines = (*record.lines[:point], Check(tuple(holding)), *following)
    annealer = Annealer(replace(record, lines=lines), Random("ahead"), must_finish=False)
    found = annealer.search(budget)
    return replace(found, moves=found.moves[:point]).final_state() if found else None


def _probe(start: State, ref: FactRef) -> Iterator[tuple[int, object]]:
    """The round in which a fact is set, and its value, in each match that gets so far."""
    game = start.setup.game
    lineups = [Lineup(game, name) for name in game.strategies if name not in game.effort]
    for seed in range(PROBES):
        state, rng = start.clone(), Random(seed)
        for _ in range(game.move_cap):
            number = state.round
            state.apply(lineups[seed % len(lineups)].next_move(state, rng))
            if _is_set(ref, state):
                yield number, ref.read(state)
            if state.over or _is_set(ref, state):
                break
