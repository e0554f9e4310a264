"""Replays a completion under a change, keeping to the record wherever it is still legal."""

from collections import deque
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from replay.analysis.play import Lineup, play_out
from replay.analysis.questions.question import Unanswerable
from replay.analysis.search.completion import Completion
from replay.analysis.search.matching import checked, play_line, try_move
from replay.core import DEALER, Move, Refusal, Setup, State
from replay.language.narration import Narrator
from replay.language.phrases import cast_text
from replay.record import MoveLine, Record, write_text


class Planned(NamedTuple):
    """A move of a completion: with its line if one is on record, and the round it was in."""

    move: Move
    line: MoveLine | None
    round: int
    # For a forfeit, the facts that made the player give up.
    reason: dict[str, Any] | None = None


class Dropped(NamedTuple):
    """A recorded move that was not made, and how many moves had been by then."""

    after: int
    move: Move
    # Whether it was tried there, and was illegal.
    refused: bool


def plan(record: Record, completion: Completion) -> tuple[list[list[Planned]], State]:
    """The completion's moves by line of the record, and the position that they end in."""
    state, planned = completion.setup.start(), []
    for line, moves in zip(record.lines, completion.moves, strict=True):
        recorded = line if isinstance(line, MoveLine) else None
        of_line = []
        for move in moves:
            reason = record.game.read_facts(state) if move.verb == "forfeit" else None
            of_line.append(Planned(move, recorded, state.round, reason))
            state.apply(move)
        planned.append(of_line)
    return planned, state


class Rerun:
    """A match as it is being played under a change."""

    def __init__(self, setup: Setup, lineup: Lineup, rng: Random) -> None:
        self.state = setup.start()
        self.lineup = lineup
        self.rng = rng
        self.moves: list[Move] = []
        # The recorded line behind each move; None for one that nobody is known to have made.
        self.lines: list[MoveLine | None] = []
        self.diverged: set[int] = set()
        # Those of them that were reactions to something that no longer happens.
        self.not_replayed: set[int] = set()
        self.dropped: dict[int, Dropped] = {}
        # The question's own moves, by their places in `moves`.
        self.supposed: dict[int, MoveLine] = {}
        self.move_was_changed = False
        # How many of their choices people made again after that change.
        self.repeated = 0
        # How many moves a strategy or chance made that the record does not have.
        self.improvised = 0
        # Whether a value was drawn for a `?`. After either, another run could end otherwise.
        self.guessed = False
        # Whether play went on until the game's move cap, and so has no result.
        self.cut_off = False

    @property
    def is_certain(self) -> bool:
        return not (self.improvised or self.guessed)

    def follow(self, planned: list[Planned]) -> None:
        queue = deque(planned)
        game = self.state.setup.game
        spare = game.move_cap
        while queue and not self.state.over:
            head = queue[0]
            in_turn = head.move.actor in self.state.movers()
            if self._has_lost_its_cause(head):
                self._drop(queue.popleft(), self.not_replayed)
            elif game.free_order or not game.verb_named[head.move.verb].regular:
                self._play_or_drop(queue.popleft())
            elif self.state.round > head.round or not spare:
                self._drop(queue.popleft())
            elif self.state.round == head.round and in_turn:
                if not self._play_or_drop(queue.popleft()):
                    self._improvise(head.move.actor)
            elif self.state.round == head.round and (sooner := self._next_in_turn(queue)):
                self._bring_forward(queue, sooner)
            elif game.has_rounds or head.move.actor == DEALER or len(self.state.movers()) == 1:
                spare -= 1
                self._improvise(None)
            else:
                self._drop(queue.popleft())
        for left in queue:
            self._drop(left)

    def _has_lost_its_cause(self, planned: Planned) -> bool:
        """A theft or a forfeit answers one position, and says nothing of any other."""
        game = self.state.setup.game
        if self.move_was_changed:
            return not game.verb_named[planned.move.verb].regular
        return planned.reason is not None and planned.reason != game.read_facts(self.state)

    def _next_in_turn(self, queue: deque[Planned]) -> int:
        """How far ahead the first move of someone whose turn it is lies; 0 if there is none.

        It looks no further than the round or the next draw, so that moves keep their places.
        """
        movers = self.state.movers()
        for index, planned in enumerate(queue):
            if planned.round != self.state.round:
                break
            if planned.move.actor in movers:
                return index
            if planned.move.actor == DEALER:
                break
        return 0

    def _bring_forward(self, queue: deque[Planned], index: int) -> None:
        planned = queue[index]
        if planned.move.actor == DEALER:
            for passed in list(islice(queue, index)):
                self._drop(passed)
                queue.popleft()
        else:
            del queue[index]
            queue.appendleft(planned)

    def _play_or_drop(self, planned: Planned) -> bool:
        """A recorded line is matched again as a pattern: a filled value must not cancel it."""
        line, played = planned.line, try_move(self.state, planned.move)
        if not played and line and (line.is_open or line.move != planned.move):
            played = play_line(self.state, line, self.rng)
            self.guessed |= line.is_open and played is not None
        if played:
            self._add(played, line)
            self.repeated += self.move_was_changed and played.actor != DEALER
        else:
            self._drop(planned, refused=True)
        return played is not None

    def _drop(self, planned: Planned, *also: set[int], refused: bool = False) -> None:
        if planned.line and not planned.line.filled:
            self.dropped[planned.line.number] = Dropped(len(self.moves), planned.move, refused)
            for numbers in (self.diverged, *also):
                numbers.add(planned.line.number)

    def _improvise(self, actor: str | None) -> None:
        if actor is None:
            move = self.lineup.next_move(self.state, self.rng)
        else:
            chosen = self.lineup.move_of(self.state, actor, self.rng)
            move = chosen or self.state.random_move(actor, self.rng)
        self.state.apply(move)
        self.improvised += 1
        self._add(move, None)

    def _add(self, move: Move, line: MoveLine | None) -> None:
        self.moves.append(move)
        self.lines.append(line)

    def suppose(self, lines: tuple[MoveLine, ...]) -> None:
        """Plays the question's own moves. Raises Unanswerable at an illegal one."""
        for line in lines:
            self.supposed[len(self.moves)] = line
            self._add(play_supposed(self.state, line, self.rng), None)
            self.guessed |= line.is_open

    def play_on(self) -> None:
        for move in play_out(self.state, self.lineup, self.rng):
            self.improvised += 1
            self._add(move, None)
        self.cut_off = not self.state.over

    def as_lines(self) -> tuple[MoveLine, ...]:
        """Every move that nobody is known to have made is marked as filled."""
        lines = []
        for move, line in zip(self.moves, self.lines, strict=True):
            exact = MoveLine.of(move, filled=line is None)
            if line:
                was = (line.actor, *line.args)
                parts = [
                    part._replace(filled=old.filled or old.choices != part.choices)
                    for part, old in zip((exact.actor, *exact.args), was, strict=True)
                ]
                exact = replace(line, actor=parts[0], args=tuple(parts[1:]))
            lines.append(exact)
        return tuple(lines)

    def as_text(self, record: Record) -> str:
        made = Record.of(self.state.setup, self.as_lines(), "completed")
        return write_text(replace(made, sources=record.sources))


def play_supposed(state: State, line: MoveLine, rng: Random) -> Move:
    if played := play_line(state, line, rng):
        return played
    game = state.setup.game
    refusal = Refusal("no-such-move", game.verb_named[line.verb].clause)
    if not line.is_open:
        try:
            state.clone().apply(checked(state, line.move))
        except Refusal as error:
            refusal = error

    def words(narrator: Narrator) -> str:
        return narrator.say(
            "questions.cannot-be-played",
            move=narrator.move(line),
            why=narrator.refusal(refusal),
            rule=narrator.term(narrator.book.clauses[refusal.clause].title),
        )

    raise Unanswerable(refusal.code, *cast_text(game, state.setup.roster, words))
