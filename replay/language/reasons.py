"""Why a what-if ends as it does, and what else was seen, in a few plain sentences."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from replay.analysis.questions.question import Json, Question
from replay.core import Event, Refusal, Text
from replay.language.headlines import Headline
from replay.language.narration import Narrator
from replay.language.speaker import as_known
from replay.record import MoveLine, Record

__all__ = ["Reasons", "describe_span", "extra_lines", "ranges_to_show"]

MOST_SCORES = 2
MOST_QUOTED = 3
MOST_OTHER_RANGES = 6


def extra_lines(question: Question, answer: Json, narrator: Narrator, record: Record) -> list[str]:
    """For the command line: the reasons, who could win and the ranges, each after a blank line."""
    reasons, lines = Reasons(question, answer, narrator, record), []
    if why := reasons.sentences():
        lines += ["", narrator.say("reasons.why"), *(f"  {sentence}" for sentence in why)]
    if could_win := reasons.could_win():
        lines += ["", could_win]
    if names := ranges_to_show(answer):
        lines += ["", narrator.say("reasons.ranges", tried=answer["completions"])]
    for name in names:
        span = describe_span(*answer["ranges"][name], narrator=narrator)
        lines.append(f"  {narrator.fact(name)}: {span}")
    return lines


def describe_span(least: int, most: int, *, narrator: Narrator) -> str:
    return str(least) if least == most else narrator.say("reasons.span", least=least, most=most)


def ranges_to_show(answer: Json) -> list[str]:
    """Every score, best first, if the change touches any and some are open. Then the other open
    numbers that it always alters. A number that is only ever 0 or 1 is a yes or a no."""
    ranges: dict[str, list[int]] = answer.get("ranges", {})
    wide = [name for name, (least, most) in ranges.items() if least < most and (least or most > 1)]
    scores = [name for name in ranges if name.startswith("score.")]
    if set(scores).isdisjoint(wide) or set(scores).isdisjoint(answer["changed"]):
        scores = []
    others = [n for n in wide if n in answer["always_changed"] and not n.startswith("score.")]
    scores.sort(key=lambda name: (-sum(ranges[name]), name))
    return scores + sorted(others)[:MOST_OTHER_RANGES]


class Reasons(Headline):
    """Only a recorded line is ever quoted as someone's move. What comes of a filled one is said
    to come of the engine's filling in."""

    def sentences(self) -> list[str]:
        answer = self.answer
        if "reasons" not in answer or not self.record or not self._has_a_change():
            return []
        supposed = list(self._supposed(self.record))
        chain = list(self._chain(self.record, is_first=not supposed))
        outcome = []
        if answer["strength"] != "none":
            outcome = [*(list(self._scores()) or self._other_scores()), *self._outcome()]
        if not chain and not answer["changed"] and answer["strength"] != "none":
            key = "reasons.none-for-certain" if answer["exhaustive"] else "reasons.no-difference"
            return [*supposed, self.say(key)]
        if not (chain or outcome or supposed):
            return [self.say("reasons.no-one-chain")]
        return [*supposed, *chain, *outcome]

    def could_win(self) -> str:
        """Nothing if the winners were always the same."""
        people = self.answer.get("could_win")
        if not people or "winners" not in self.answer["varies"]:
            return ""
        key = "reasons.only-could-win" if self.is_everyone() else "reasons.could-win"
        if self.answer.get("repeats_choices"):
            key = "reasons.could-win-repeating"
        return self.say(key, who=self.narrator.term(people))

    def is_everyone(self) -> bool:
        """Whether it is proved that nobody else could win."""
        rest = (p for p in self.answer["strategies"] if p not in self.answer["could_win"])
        names = {f"won.{person}" for person in rest} & set(self.answer["facts"])
        return names <= set(self.answer["proved"]) and not self.answer.get("repeats_choices")

    def _has_a_change(self) -> bool:
        question = self.question
        return bool(question.rulings or question.last or question.instead is not None)

    def _moves_supposed(self) -> list[str]:
        return [move.strip() for move in (self.question.instead or "").split(";") if move.strip()]

    def _supposed(self, record: Record) -> Iterator[str]:
        if self.question.last:
            yield self.say("reasons.suppose-last", who=self.people(*self.question.last))
        if self.question.instead is None:
            return
        line = self._line(record, self.question.line)
        old = self.narrator.move(line) if line else ""
        new = [self.moves(move) for move in self._moves_supposed()]
        is_kept = old in new
        if is_kept and new[-1] == old:
            new.pop()
        if line:
            old = self.narrator.move(as_known(line))
        moves = "; ".join(new[:MOST_QUOTED])
        if len(new) > MOST_QUOTED:
            moves = self.say("reasons.and-more", moves=moves, more=len(new) - MOST_QUOTED)
        if new and old and not is_kept:
            yield self.say("reasons.suppose-instead", new=moves, old=old)
        elif new:
            yield self.say("reasons.suppose", new=moves)
        elif old and not is_kept:
            yield self.say("reasons.suppose-never", old=old)

    def _chain(self, record: Record, *, is_first: bool) -> Iterator[str]:
        has_dropped = False
        for (kind, at, ends), group in groupby(
            self.answer["reasons"], lambda note: (note["kind"], note["at"], note.get("ends"))
        ):
            notes = list(group)
            line = self._line(record, at[1]) if at[0] == "line" else None
            move = self.narrator.move(as_known(line)) if line else ""
            if kind == "dropped":
                yield self._dropped(notes[0], move, is_first=is_first, is_another=has_dropped)
            elif ends and at[0] != "supposed":
                yield self._ending(notes)
            else:
                yield self._effect(notes, move, is_first=is_first)
            is_first, has_dropped = False, kind == "dropped"

    def _dropped(self, note: Json, move: str, *, is_first: bool, is_another: bool) -> str:
        if note["at"][1] in self.answer["not_replayed"]:
            return self.say("reasons.not-replayed", move=move)
        if note.get("too_late"):
            return self.say("reasons.too-late", move=move)
        if is_another:
            said = self.say("reasons.nor", move=move)
        else:
            said = self.say("reasons.cannot" if is_first else "reasons.so-cannot", move=move)
        if why := note.get("refusal"):
            refusal = Refusal(why["code"], "", **_from_json(why["details"]))
            said += " " + self.narrator.refusal(refusal)
        return said

    def _effect(self, notes: list[Json], move: str, *, is_first: bool) -> str:
        events = self._events(notes)
        if notes[0]["filled"]:
            events = self.say("reasons.however-filled", events=self._mid_sentence(events))
        if not move:
            return events
        key = "reasons.first-differs" if is_first else "reasons.then-differs"
        return self.say(key, move=move, events=events)

    def _ending(self, notes: list[Json]) -> str:
        key = "reasons.at-a-filled-end" if notes[0]["filled"] else "reasons.at-the-end"
        return self.say(key, events=self._mid_sentence(self._events(notes)))

    def _events(self, notes: list[Json]) -> str:
        said = []
        for note in notes:
            event = Event(note["event"]["key"], "", _from_json(note["event"]["details"]), None)
            said.append(self.narrator.event(event))
            # Who would have lost is left to the last sentence.
            person = note.get("in_place_of")
            if person and [person] != self.answer["baseline"].get("losers"):
                said.append(self.say("reasons.in-place-of", who=self.narrator.term(person)))
        return " ".join(said)

    def _mid_sentence(self, words: str) -> str:
        """Without its capital, unless it opens with a name."""
        names = tuple(map(self.narrator.term, self.roster.people)) if self.roster else ()
        is_name = words.startswith(names) or not words[1:2].islower()
        return words if is_name else words[0].lower() + words[1:]

    def _scores(self) -> Iterator[str]:
        """Of those who won or lost without the change, if it always alters their score."""
        answer, before = self.answer, self.answer["baseline"]
        people = [*before.get("winners", ()), *before.get("losers", ())]
        names = [f"score.{person}" for person in dict.fromkeys(people)]
        names = [name for name in names if name in answer["always_changed"] and name in before]
        for name in names[:MOST_SCORES]:
            (least, most), was = answer["ranges"][name], before[name]
            if {least, most, was} <= {0, 1}:
                continue
            label = self.narrator.fact(name)
            if least == most:
                yield self.say("reasons.score", label=label, value=least, was=was)
            elif "score-range" in self.narrator.book.facts:
                ends = self.narrator.fact(f"score-range.{name.partition('.')[2]}.{least}.{most}")
                yield self.say("reasons.ends-on", ends=ends, was=was)
            else:
                yield self.say("reasons.score-seen", label=label, least=least, most=most, was=was)

    def _other_scores(self) -> Iterator[str]:
        """How the scores bear on the result, where the change does not always alter them."""
        answer, facts = self.answer, self.answer["facts"]
        scores = [f"score.{player}" for player in (self.roster.players if self.roster else ())]
        if self.is_duel and "winners" in answer["always_changed"]:
            level = {facts.get(name) for name in scores}
            if len(facts.get("winners", ())) != 1 and len(level) == 1 and None not in level:
                (score,) = level
                yield self.say("reasons.stands-at", one=score, other=score)
        sometimes = {*answer["changed"]} - {*answer["always_changed"]}
        if "winners" in sometimes and {*scores} & sometimes and not answer["improvised"]:
            yield self.say("reasons.scores-vary")

    def _outcome(self) -> Iterator[str]:
        answer, facts, before = self.answer, self.answer["facts"], self.answer["baseline"]
        if facts.get("over") is not True:
            return
        if {"winners", "losers"}.isdisjoint(answer["changed"]):
            yield self.say(
                "reasons.same-for-certain" if answer["exhaustive"] else "reasons.same-result"
            )
        for whole in ("winners",) if self.is_duel else ("winners", "losers"):
            if whole not in answer["always_changed"] or whole not in facts:
                continue
            people, would = facts[whole], self.would(whole, facts[whole])
            spared = [person for person in before.get(whole, ()) if person not in people]
            if self.is_duel and len(people) > 1:
                yield self.say("reasons.tie")
            elif not people:
                yield self.say("reasons.nobody", would=would)
            elif spared:
                who, other = self.narrator.listed(people), self.narrator.listed(spared)
                yield self.say("reasons.result-instead", who=who, would=would, other=other)
            else:
                yield self.say("reasons.result", who=self.narrator.listed(people), would=would)

    def _line(self, record: Record, number: int | None) -> MoveLine | None:
        moves = (line for line in record.lines if isinstance(line, MoveLine))
        return next((line for line in moves if line.number == number), None)


def _from_json(details: Json) -> Json:
    def value(stored: Any) -> Any:
        if isinstance(stored, dict):
            return Text(**stored)
        return tuple(map(value, stored)) if isinstance(stored, list) else stored

    return {name: value(stored) for name, stored in details.items()}
