"""A question as it is asked and stored, and the same question read against a record."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property
from typing import Any, TypeAlias

from replay.analysis.play import Lineup
from replay.analysis.questions.draws import Ahead, Draws, look_ahead
from replay.analysis.questions.effort import playout_work
from replay.analysis.questions.foresight import Foresight, foresight_work
from replay.core import DEALER, PERSON, PLAYER, Condition, Malformed, Move, State
from replay.core.errors import quoted, unknown
from replay.core.sentences import say
from replay.language.phrases import split_told
from replay.record import Check, Gap, MoveLine, Record
from replay.record.header import read_ruling
from replay.record.lines import LineReader
from replay.record.words import fold

KINDS = ("whatif", "possible", "forced", "odds", "advise", "solve", "review")
MOST_RUNS = 1_000_000
MOST_INSTEAD = 200

Json: TypeAlias = dict[str, Any]


class Unanswerable(Malformed):
    """The question is well formed, but the record or the position does not allow it."""


@dataclass(frozen=True, slots=True)
class Question:
    """Plain words and numbers, as on the command line."""

    kind: str = "whatif"
    rulings: tuple[str, ...] = ()
    line: int | None = None
    # None leaves the line alone; an empty string means that it never happened.
    instead: str | None = None
    last: tuple[str, ...] = ()
    assume: str = ""
    then: str = "follow"
    goal: str = ""
    by: tuple[str, ...] = ()
    runs: int | None = None
    seat: str | None = None
    strategies: tuple[str, ...] = ()
    seed: int = 0

    def as_json(self) -> Json:
        return {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(self).items()}

    @classmethod
    def from_json(cls, data: Json) -> "Question":
        given = {field.name: data[field.name] for field in fields(cls) if field.name in data}
        tupled: Json = {k: tuple(v) if isinstance(v, list) else v for k, v in given.items()}
        return cls(**tupled)


class Asked:
    """Reading a question checks it: every fault raises Malformed here."""

    def __init__(self, record: Record, question: Question, most_work: int | None = None) -> None:
        if question.kind not in KINDS:
            raise unknown("value", question.kind, KINDS)
        self.record = record
        self.question = question
        self.most_work = most_work
        self.game = record.game
        self._reader = LineReader(record.game, record.roster, record.sources)
        changed = dict(read_ruling(record.game, word) for word in question.rulings)
        self.rulings = {**record.rulings, **changed}
        # The index of the first line that is not part of the past.
        self.point = self._find_point()
        assumed, told = split_told(question.assume)
        self.all_assumed = self._conditions(assumed)
        # None unless the question says who knew what is assumed.
        self.named_as_told = told and tuple(PERSON.parse(name, record.roster) for name in told)
        self.goal = self._conditions(question.goal)
        self.new_moves = self._new_moves()
        self.by = tuple(PERSON.parse(fold(name), record.roster) for name in question.by)
        self.seat = PERSON.parse(fold(question.seat), record.roster) if question.seat else None
        self.plain_lineup = self._lineup()
        self._check_needs()

    @cached_property
    def _ahead(self) -> Ahead:
        """It searches a little, so merely reading a question does not ask for it."""
        ahead = look_ahead(self.record, self.point, self.all_assumed)
        if not ahead.come_about:
            raise Unanswerable("never-drawn", *say("questions.never-drawn"))
        return ahead

    @cached_property
    def draws(self) -> Draws:
        """What is assumed of draws that the position at the point does not show yet."""
        return Draws(self._ahead.conditions)

    @cached_property
    def assumed(self) -> tuple[Condition, ...]:
        """What is assumed to hold at the point."""
        return tuple(c for c in self.all_assumed if c not in self.draws.conditions)

    @property
    def is_to_come(self) -> bool:
        """Whether the dealer has yet to make one of the assumed draws."""
        return bool(self._ahead.rounds)

    @cached_property
    def told(self) -> tuple[str, ...]:
        """Who knows what is assumed. Of a draw to come, it is the mover unless said otherwise."""
        kind, named = self.question.kind, self.named_as_told
        if kind == "possible":
            return ()
        if self.is_to_come and kind == "forced":
            return self.by
        mover = self.seat or self._ahead.mover
        if self.is_to_come and mover and (named is None or kind == "advise"):
            return tuple(dict.fromkeys((mover, *(named or ()))))
        return named or ()

    @cached_property
    def lineup(self) -> Lineup:
        if not (self.draws.conditions or self.told):
            return self.plain_lineup
        return Foresight(
            self.game,
            self.plain_lineup,
            self.draws,
            told=self.told,
            rounds=self._ahead.rounds,
            assumed=self.assumed if self.is_to_come else self.all_assumed,
        )

    def as_assumed(self, position: State) -> Callable[[State], bool]:
        """A test that a position at the point, drawn again, still has what is assumed of it."""
        # Another ruling may have undone some of it.
        held = [condition for condition in self.assumed if condition.holds(position)]
        keeps_draws = self.draws.suit(position)

        def fits(state: State) -> bool:
            return all(c.holds(state) for c in held) and (not keeps_draws or self.draws.suit(state))

        return fits

    @property
    def changes_rulings(self) -> bool:
        return self.rulings != self.record.rulings

    @property
    def replaces_line(self) -> bool:
        """At a gap or a check, the new moves are put in before the line."""
        at_point = self.record.lines[self.point : self.point + 1]
        return self.question.instead is not None and any(isinstance(x, MoveLine) for x in at_point)

    @property
    def changes_a_move(self) -> bool:
        """Whether the later lines belong to a position that no longer arises."""
        if self.question.line is None:
            return False
        # Someone who was told more need not choose as they did.
        if self.told or self.question.instead is None:
            return bool(self.told)
        instead = [(x.actor, x.verb, x.args) for x in self.new_moves[len(self.question.last) :]]
        at_point = self.record.lines[self.point : self.point + 1]
        return instead != [(x.actor, x.verb, x.args) for x in at_point if isinstance(x, MoveLine)]

    @property
    def aims_to_win(self) -> bool:
        """Whether a joint win would meet the goal as well as an outright one."""
        return any(
            (c.ref.fact.name == "won" and c.accepts(True))
            or (c.ref.fact.name == "winners" and c.op == ">=")
            for c in self.goal
        )

    @property
    def counts_a_tie(self) -> bool:
        """A duel that ends level makes both players winners, which no fan would call a win."""
        return self.game.is_duel and self.aims_to_win

    @property
    def strategies(self) -> set[str]:
        return {self.plain_lineup.name_of(person) for person in self.record.roster.people}

    @property
    def playout_work(self) -> int:
        looking_ahead = foresight_work(self.game) if self.told else 0
        return playout_work(self.game, self.strategies, self.rulings) + looking_ahead

    def with_assumptions(self, upto: int | None = None) -> Record:
        """The record, or its first lines, with what is assumed as a check at the point.

        No source reports that check, so it is marked as filled.
        """
        lines = self.record.lines
        check = (Check(self.assumed, filled=True),) if self.assumed else ()
        later = lines[self.point : upto]
        follows = self.question.kind == "whatif" and self.question.then == "follow"
        if self.draws.conditions and follows and later and upto is None:
            # The later lines are replayed, draws and all.
            later += (Check(self.draws.conditions, filled=True),)
        return replace(self.record, lines=(*lines[: self.point], *check, *later))

    def suppose_also(self, move: str) -> None:
        line = self._reader.line(move)
        assert isinstance(line, MoveLine)
        self.new_moves += (line,)

    def _find_point(self) -> int:
        lines, number = self.record.lines, self.question.line
        if number is None:
            return len(lines)
        last = lines[-1].number if lines else number
        if not 1 <= number <= last + 1:
            raise Malformed(
                "no-such-line", *say("questions.no-such-line", number=number, last=last)
            )
        point = sum(line.number < number for line in lines)
        found = lines[point] if point < len(lines) and lines[point].number == number else None
        instead = self.question.instead
        allowed = MoveLine | Gap | Check if instead and instead.strip() else MoveLine
        if instead is not None and number <= last and not isinstance(found, allowed):
            raise Malformed("not-a-move", *say("questions.nothing-to-replace"))
        return point

    def _conditions(self, text: str) -> tuple[Condition, ...]:
        return self._reader.conditions(text) if text.strip() else ()

    def _new_moves(self) -> tuple[MoveLine, ...]:
        last = (PLAYER.parse(fold(name), self.record.roster) for name in self.question.last)
        moves = [MoveLine.of(Move(DEALER, "place-last", (player,))) for player in last]
        for text in filter(str.strip, (self.question.instead or "").split(";")):
            line = self._reader.line(text)
            if not isinstance(line, MoveLine) or len(moves) >= MOST_INSTEAD:
                raise Malformed(
                    "not-a-move", *say("questions.only-moves", most=MOST_INSTEAD, text=quoted(text))
                )
            moves.append(line)
        return tuple(moves)

    def _lineup(self) -> Lineup:
        then = self.question.then
        if then not in ("follow", "stop", *self.game.strategies):
            raise unknown("strategy", then, ("follow", "stop", *self.game.strategies))
        common, own = (then if then in self.game.strategies else None), {}
        for word in self.question.strategies:
            player, _, name = fold(word).rpartition("=")
            if player:
                own[PERSON.parse(player, self.record.roster)] = name
            else:
                common = name
        return Lineup(self.game, common, own)

    def _check_needs(self) -> None:
        kind, runs = self.question.kind, self.question.runs
        if kind in ("possible", "forced", "odds") and not self.goal:
            raise Malformed("no-goal", *say("questions.no-goal"))
        if self.named_as_told is not None and not self.all_assumed:
            raise Malformed("nothing-told", *say("questions.nothing-told"))
        if kind == "forced" and not self.by:
            raise Malformed("no-side", *say("questions.no-side"))
        if runs is not None and not 1 <= runs <= MOST_RUNS:
            raise Malformed("bad-runs", *say("questions.bad-runs", most=f"{MOST_RUNS:,}"))
