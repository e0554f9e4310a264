"""Plays matches out by strategy."""

from collections.abc import Mapping
from itertools import accumulate
from random import Random

from replay.core import DEALER, Condition, FactRef, Game, Move, Roster, Seat, Setup, State, Variant
from replay.core.strategy import play_randomly
from replay.record import Check, MoveLine, Record

# A strategy may wait; if everyone keeps waiting, someone moves at random.
MOST_WAITS = 200


class Lineup:
    """The strategy of each player: their own if named, else the common one."""

    def __init__(
        self, game: Game, common: str | None = None, own: Mapping[str, str] | None = None
    ) -> None:
        self.common = common or game.default_strategy
        self.own = dict(own or {})
        self._common = game.strategy(self.common)
        self._own = {player: game.strategy(name) for player, name in self.own.items()}
        self._own[DEALER] = play_randomly

    def name_of(self, player: str) -> str:
        return self.own.get(player, self.common)

    def move_of(self, state: State, actor: str, rng: Random) -> Move | None:
        strategy = self._own.get(actor, self._common)
        if strategy is play_randomly:
            return state.random_move(actor, rng)
        move = strategy(Seat(state, actor), rng)
        return state.spell_out(move) if move else None

    def next_move(self, state: State, rng: Random) -> Move:
        actor = state.next_mover(rng)
        return self.move_of(state, actor, rng) or self.after_a_wait(state, actor, rng)

    def after_a_wait(self, state: State, actor: str, rng: Random) -> Move:
        """Someone else's move, or a second thought of the actor who waited."""
        movers = state.movers()
        urges = list(accumulate(map(state.urge, movers)))
        for _ in range(MOST_WAITS - 1 if len(movers) > 1 else 0):
            (actor,) = rng.choices(movers, cum_weights=urges)
            if move := self.move_of(state, actor, rng):
                return move
        return state.random_move(actor, rng)


def play_out(state: State, lineup: Lineup, rng: Random) -> list[Move]:
    """Plays on until the match ends or the game's move cap cuts it off."""
    moves = []
    for _ in range(state.setup.game.move_cap):
        if state.over:
            break
        actor = state.next_mover(rng)
        move = lineup.move_of(state, actor, rng) or lineup.after_a_wait(state, actor, rng)
        state.apply(move)
        moves.append(move)
    return moves


def sample_setup(
    game: Game, rulings: Mapping[str, str] | None = None, variant: str | None = None
) -> Setup:
    """The usual cast, as `p1`, `p2`, … and `h1`, `h2`, …, dealt round into the game's teams."""
    cast, played = game.cast, game.variant_named[variant] if variant else Variant("", {})
    onlookers = cast.helpers[1] if played.helpers is None else played.helpers
    players = tuple(f"p{number + 1}" for number in range(cast.players[1]))
    helpers = tuple(f"h{number + 1}" for number in range(onlookers))
    people = players + helpers
    teams = {name: people[index :: len(cast.teams)] for index, name in enumerate(cast.teams)}
    return Setup(game, Roster(players, helpers, teams), dict(played.options), rulings or {})


def simulate(setup: Setup, seed: int = 0, strategy: str | None = None) -> Record:
    """A whole simulated match as a record, ending in checks of its result."""
    game, rng = setup.game, Random(seed)
    state = setup.start()
    moves = play_out(state, Lineup(game, strategy), rng)
    return Record.of(setup, (*map(MoveLine.of, moves), *result_checks(state)), "simulated")


def result_checks(state: State) -> tuple[Check, Check]:
    facts = state.setup.game.fact_named
    result = [FactRef(facts[name]) for name in ("over", "winners", "losers")]
    scores = [FactRef(facts["score"], (player,)) for player in state.players]

    def check(refs: list[FactRef]) -> Check:
        return Check(tuple(Condition(ref, "=", (ref.read(state),)) for ref in refs))

    return check(scores), check(result)
