"""What an answer rests on: the change asked about, the engine's guesses and the model's limits."""

from collections.abc import Iterator
from contextlib import suppress

from replay.analysis.questions.question import Asked
from replay.core import Condition, Malformed
from replay.language.phrases import percent, strategy_title
from replay.language.speaker import Speaker, as_known
from replay.record import Check, MoveLine, Note
from replay.record.words import fold

MOST_QUOTED = 3


class Caveats(Speaker):
    def __iter__(self) -> Iterator[str]:
        question, answer, narrator = self.question, self.answer, self.narrator
        for word in question.rulings:
            name, _, value = fold(word).replace(" ", "").partition("=")
            point = narrator.book.rulings[name]
            yield f"{narrator.term(point.question)} {narrator.term(point.values[value])}"
        yield from self._the_change()
        if question.assume:
            yield from self._assumed()
        if answer["rests_on_filled"]:
            yield self.say("caveats.filled-in")
            if question.kind == "possible" and question.line and answer["answer"] == "yes":
                yield self.say("caveats.example-fits-so-far")
        if question.kind == "whatif":
            yield from self._how_play_goes_on()
        if question.kind in ("odds", "advise"):
            yield from self._how_it_was_simulated()
            yield from self._what_was_tried()
        elif answer.get("improvised") or answer.get("played_on"):
            yield from self._how_it_was_simulated()
        yield from map(narrator.term, narrator.book.leaves_out)

    def _assumed(self) -> list[str]:
        if self.record:
            # A stored question may have been written for an earlier version of the rules.
            with suppress(Malformed):
                return list(self._assumed_and_told(Asked(self.record, self.question)))
        return [self.say("caveats.assumed", assumed=self.conditions(self.question.assume))]

    def _assumed_and_told(self, asked: Asked) -> Iterator[str]:
        def listed(conditions: tuple[Condition, ...]) -> str:
            return "; ".join(map(self.narrator.condition, conditions))

        to_come = asked.draws.conditions if asked.is_to_come else ()
        if settled := tuple(c for c in asked.all_assumed if c not in to_come):
            yield self.say("caveats.assumed", assumed=listed(settled))
        if to_come:
            yield self.say("caveats.assumed-draw", assumed=listed(to_come))
        who = self.narrator.term(asked.told)
        if asked.told and self.question.kind == "forced":
            yield self.say("caveats.told", who=who)
        elif asked.told:
            yield self.say("caveats.told-and-looks-ahead", who=who)
        elif to_come and self.question.kind != "possible":
            yield self.say("caveats.nobody-told")

    def _the_change(self) -> Iterator[str]:
        number, instead = self.question.line, self.question.instead
        new = self.moves(instead) if instead else ""
        lines = self.record.lines if self.record and number else ()
        later = (x for x in lines if x.number >= (number or 0) and not isinstance(x, Note))
        line = next(later, None)
        old = f"“{self.narrator.move(line)}”" if isinstance(line, MoveLine) else ""
        if number and old and new:
            yield self.say("caveats.in-place-of", old=old, new=new)
        elif number and instead is not None and not new:
            old = old or self.say("caveats.chosen-move")
            yield self.say("caveats.never-happens", old=old)
        else:
            if old:
                yield self.say("caveats.from-move", old=old)
            elif isinstance(line, Check):
                known = "; ".join(map(self.narrator.condition, line.conditions))
                yield self.say("caveats.from-check", known=known)
            elif line:
                yield self.say("caveats.from-gap")
            if new and number:
                yield self.say("caveats.at-that-point", new=new)
            elif new:
                yield self.say("caveats.after-the-record", new=new)
        if self.question.last:
            who = self.people(*self.question.last)
            yield self.say("caveats.placed-last", who=who)

    def _how_play_goes_on(self) -> Iterator[str]:
        answer = self.answer
        if self.question.then == "follow":
            yield self.say("caveats.keep-to-record")
        if reactions := answer.get("not_replayed", []):
            moves = self._quoted(reactions)
            yield self.say("caveats.not-replayed", moves=moves)
        if illegal := [number for number in answer["diverged"] if number not in reactions]:
            moves = self._quoted(illegal)
            yield self.say("caveats.no-longer-legal", moves=moves)
        if answer["improvised"]:
            yield self.say("caveats.play-on")
        if answer["some_ruled_out"]:
            yield self.say("caveats.tries-left-out")

    def _quoted(self, numbers: list[int]) -> str:
        shown, lines = numbers[:MOST_QUOTED], self.record.lines if self.record else ()
        moves = [x for x in lines if x.number in shown and isinstance(x, MoveLine)]
        quoted = ", ".join(f"“{self.narrator.move(as_known(line))}”" for line in moves)
        if not (more := len(numbers) - len(moves)):
            return quoted
        if not quoted:
            return self.say("caveats.recorded-moves", more=more)
        return self.say("caveats.and-more", quoted=quoted, more=more)

    def _how_it_was_simulated(self) -> Iterator[str]:
        narrator, strategies = self.narrator, self.answer.get("strategies", {})
        for name in sorted(set(strategies.values())):
            people = [person for person, own in strategies.items() if own == name]
            everyone = len(people) == len(strategies)
            who = self.say("caveats.everyone") if everyone else narrator.term(people)
            title = strategy_title(name, narrator)
            how = narrator.term(narrator.book.strategies[name])
            yield self.say("caveats.strategy", who=who, title=title, how=how)
        if narrator.book.pace:
            pace = narrator.term(narrator.book.pace)
            yield self.say("caveats.pace", pace=pace)

    def _what_was_tried(self) -> Iterator[str]:
        if seat := self.answer.get("mover") or self.question.seat:
            who = self.people(seat)
            if self.question.assume:
                yield self.say("caveats.rest-drawn-again", who=who)
            else:
                yield self.say("caveats.drawn-again", who=who)
        elif self.answer.get("sees_secrets"):
            yield self.say("caveats.onlooker")
        yield from self._what_was_compared()
        if self.answer.get("sampled"):
            yield self.say("caveats.some-choices")

    def _what_was_compared(self) -> Iterator[str]:
        def title(name: str) -> str:
            return f"“{strategy_title(name, self.narrator)}”"

        if self.answer.get("spread"):
            figures = (
                self.say(
                    "caveats.strategy-figure",
                    title=title(name),
                    span=f"{percent(odds['low'])}–{percent(odds['high'])}",
                    runs=f"{odds['runs']:,}",
                )
                for name, odds in self.answer["by_strategy"].items()
            )
            yield self.say("caveats.compared", figures="; ".join(figures))
        if left_out := self.answer.get("not_compared"):
            yield self.say("caveats.not-compared", titles=", ".join(map(title, left_out)))
