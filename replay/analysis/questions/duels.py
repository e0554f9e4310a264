"""What `solve` and `review` share: who plays matches out, and from which positions."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from math import ceil
from random import Random
from typing import Any
from zlib import crc32

from replay.analysis.play import Lineup
from replay.analysis.questions.beliefs import Redrawer, decision, every_position, observe
from replay.analysis.questions.question import Asked, Json, Question, Unanswerable
from replay.analysis.search.exact import Budget, OverBudget
from replay.analysis.solving.playouts import Run, candidates, length_of, run, without_history
from replay.core import Game, Malformed, Move, Seat, State
from replay.core.rulebook import rulebook
from replay.core.sentences import say
from replay.record import MoveLine

__all__ = [
    "COMPARED", "DUELS_ONLY", "Trial", "both_chances", "check_asked", "effort_of", "is_on_record",
    "knowledge", "lineup_for", "require_duel", "rounded", "strongest",
]  # fmt: skip

STRONG = "strong"
# So many completions must agree on a position before it is taken to follow from the record.
COMPARED = 12
BELIEF_BUDGET = 20_000
# For each hidden move, before a walk that began at the real position has left it behind.
STEPS_TO_FORGET = 6
# The kinds of question that only a duel can be asked, with the fields that each has no use for.
DUELS_ONLY = {
    "solve": ("goal", "by", "last"),
    "review": ("goal", "by", "last", "line", "instead", "assume", "seat", "then"),
}


def check_asked(asked: Asked) -> None:
    """Raises Malformed for a `solve` or `review` that makes no sense. Other kinds pass."""
    question, plain = asked.question, Question()
    if question.kind not in DUELS_ONLY:
        return
    require_duel(asked.game)
    fields = DUELS_ONLY[question.kind]
    unused = [name for name in fields if getattr(question, name) != getattr(plain, name)]
    if unused or question.then == "stop":
        raise Malformed("unused", *say("solving.unused", field=(*unused, "then")[0]))
    if asked.draws.conditions or asked.named_as_told is not None:
        raise Malformed("unused", *say("solving.no-draws"))
    if asked.seat and asked.seat not in asked.record.roster.players:
        raise Malformed("not-a-player", *say("solving.not-a-player"))


def require_duel(game: Game) -> None:
    if not game.is_duel:
        raise Unanswerable("not-a-duel", *say("solving.not-a-duel", game=rulebook(game.slug).name))


def strongest(game: Game) -> str:
    return STRONG if STRONG in game.strategies else game.default_strategy


def lineup_for(asked: Asked, length: int, most_work: int) -> Lineup:
    """The strategies asked for. Otherwise the strongest, unless a match of this length would
    cost it more than `most_work`: too few matches tell less than weaker ones do."""
    game = asked.game
    if asked.question.strategies or asked.question.then in game.strategies:
        return asked.lineup
    strong = Lineup(game, strongest(game))
    return strong if length * effort_of(game, strong) <= most_work else Lineup(game)


def effort_of(game: Game, lineup: Lineup) -> int:
    return max(game.effort.get(name, 1) for name in (lineup.common, *lineup.own.values()))


def is_on_record(line: MoveLine) -> bool:
    """Whether a source gives all of the move."""
    return not (line.is_open or line.has_filled)


def knowledge(state: State, viewer: str | None) -> Any:
    """Equal for two positions that are the same as far as the viewer can tell."""
    if state.over:
        return state.winners
    setup = (state.players, dict(state.setup.options))
    if state.setup.game.has_secrets:
        return setup, [event[:3] for event in state.events_told(viewer)]
    return setup, state.position_key()


def rounded(value: float) -> float:
    return round(min(1.0, max(0.0, value)), 9)


def both_chances(state: State, player: str, value: float) -> Json:
    return {one: rounded(value if one == player else 1 - value) for one in state.players}


class Trial:
    """Matches played out from one position. What `viewer` cannot see there is drawn again, and
    with None nothing is. Values are the viewer's, or else the first player's."""

    def __init__(self, state: State, viewer: str | None, seed: int) -> None:
        self.state, self.viewer, self.seed = state, viewer, seed
        self.game = state.setup.game
        self.player = viewer or state.players[0]

    @cached_property
    def _positions(self) -> list[tuple[State, float]] | None:
        state = self.state
        if not self.game.has_secrets:
            return [(without_history(state), 1.0)]
        if self.viewer is None:
            return [(state, 1.0)]
        with suppress(OverBudget):
            budget = Budget(BELIEF_BUDGET)
            return every_position(state.setup, state.moves_played(), (self.viewer,), budget)
        return None

    @property
    def is_walked(self) -> bool:
        """Whether the positions are too many to list, and are drawn by a random walk instead."""
        return self._positions is None

    def starts(self, numbers: range) -> list[State]:
        rng = Random(f"{self.seed}/starts/{numbers.start}")
        if self._positions:
            states, weights = zip(*self._positions, strict=True)
            return rng.choices(states, weights, k=len(numbers))
        assert self.viewer
        redrawer = Redrawer(self.state.setup, self.state.moves_played(), self.viewer, rng)
        redrawer.walk(STEPS_TO_FORGET * self._hidden)
        return [redrawer.walk(self._stride) for _ in numbers]

    @cached_property
    def _hidden(self) -> int:
        """How many moves the walk must draw again. 0 where the positions are listed."""
        if self._positions or not self.viewer:
            return 0
        seen = observe(self.state.setup, self.state.moves_played(), (self.viewer,))
        return sum(move.has_secret for move in seen)

    @property
    def _stride(self) -> int:
        return ceil(self._hidden / 8)

    @property
    def work_to_begin(self) -> int:
        """Of each call of `runs`. A step of the walk plays the match so far again."""
        return STEPS_TO_FORGET * self._hidden * len(self.state.moves_played())

    def work_of_a_run(self, moves: int, lineup: Lineup) -> int:
        """Of one match for each of so many moves."""
        redrawing = self._stride * len(self.state.moves_played())
        return redrawing + moves * self.length * effort_of(self.game, lineup)

    @cached_property
    def _example(self) -> State:
        """Stands in for the real position, so that no secret steers even the plan of work. A
        walk is too slow for that, and the moves are valued on positions from `starts` anyway."""
        return self.starts(range(1))[0] if self._positions else self.state

    @cached_property
    def length(self) -> int:
        return length_of(self._example)

    def choices(self, most: int, played: Move | None) -> tuple[list[Move], bool]:
        """The viewer's moves to try, and whether some are left out. The one played comes first,
        then the strongest strategy's, even where it is too slow to play whole matches out."""
        assert self.viewer
        state, first = self._example, [played] if played else []
        legal = list(islice(state.legal_moves(self.viewer), most + 1))
        has_more = any(self.game.verb_named[move.verb].open_ended for move in legal)
        moves = list(dict.fromkeys([*first, *(decision(state, move) for move in legal)]))
        if len(moves) <= most:
            return moves, has_more
        strategy = self.game.strategy(strongest(self.game))
        own = strategy(Seat(state, self.viewer), Random(f"{self.seed}/choice"))
        others = [*([state.spell_out(own)] if own else []), *candidates(state, self.viewer)]
        moves = [*first, *(decision(state, move) for move in others)]
        return list(dict.fromkeys(moves))[:most], True

    def runs(self, moves: Sequence[Move | None], lineup: Lineup, numbers: range) -> list[list[Run]]:
        """For each move, a match under each number. With None the strategy moves."""
        starts = list(zip(numbers, self.starts(numbers), strict=True))
        found = [
            [run(start, move, lineup, self.player, f"{self.seed}/{n}") for n, start in starts]
            for move in moves
        ]
        # A walk that meets few positions may be stuck, unless the game's guide draws them.
        if not self.is_walked or self.game.guide.redraw:
            return found
        pasts = [crc32(repr(start.moves_played()).encode()) for _, start in starts]
        return [
            [one._replace(identity=past) for one, past in zip(own, pasts, strict=True)]
            for own in found
        ]
