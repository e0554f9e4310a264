"""Reads one line of a record's body: a move, a gap, a check or a note."""

import re
from collections.abc import Callable, Collection
from itertools import chain
from typing import Any

from replay.core import (
    DEALER,
    Condition,
    FactRef,
    Game,
    Kind,
    Malformed,
    Param,
    Roster,
    Text,
    Value,
    Verb,
)
from replay.core.errors import quoted, unknown
from replay.core.kinds import INTEGERS, NONE_WORDS, ListOf, Number
from replay.core.sentences import say
from replay.record.model import IMPLIED, UNKNOWN, Check, Citation, Gap, Line, MoveLine, Note, Part
from replay.record.subsets import MAX_UNSURE, read_subsets
from replay.record.words import split_comment, split_words, tidy, with_plain_gap

DEALER_WORDS = (DEALER, "딜러")
CHECK_WORDS = ("check", "확인")
GAP_MARK = "..."
GAP_WORDS = ("keep", "유지", "max", "최대")
MAX_ALTERNATIVES = 200
# Items in all the lists that the partly known ones of a record stand for.
MAX_UNSURE_ITEMS = 500_000
CITATION = re.compile(r"([^@:]+)(?::([0-9]{1,3}(?::[0-5][0-9]){1,2}))?")
CONDITION = re.compile(r"([^=!<>]+)(!=|<=|>=|=|<|>)(.+)")
_COLON_AFTER_NAME = re.compile(r"^([^\s:：@#]+) ?[:：] ?")


class LineReader:
    """Every method raises Malformed at the first thing that it cannot read."""

    def __init__(self, game: Game, roster: Roster, sources: Collection[str] = ()) -> None:
        self.game = game
        self.roster = roster
        self.sources = sources
        # A long record repeats a few moves many times, and they can all share one reading.
        self._readings: dict[tuple[str, ...], tuple[Part, str, tuple[Part, ...]]] = {}
        self._facts: dict[str, FactRef] = {}
        self._parts: dict[tuple[str, int], Part] = {}
        self._params: dict[str, dict[str, Param]] = {}
        self._actors: dict[str, Part] = {}
        self._citations: dict[str, Citation] = {}
        self._unsure_items = 0
        self._verbs = {verb.korean: verb for verb in game.verb_named.values()} | game.verb_named

    def line(self, text: str, number: int = 0) -> Line:
        body, comment = split_comment(with_plain_gap(tidy(text)))
        if named := _COLON_AFTER_NAME.match(body):
            body = f"{named[1]} {body[named.end() :]}"
        words = split_words(body)
        if not words:
            return Note(number=number, comment=comment)
        citations, deduced, filled = self._take_marks(words)
        if not words:
            raise Malformed("marks-alone", *say("lines.marks-alone"))
        kind: Callable[..., Line]
        fields: tuple[Any, ...]
        if words[0] == GAP_MARK:
            kind, fields = Gap, self._gap(words[1:])
        elif words[0] in CHECK_WORDS:
            kind, fields = Check, (self._conditions(words[1:]),)
        else:
            kind, fields = MoveLine, self._move(words)
            filled = filled or words[1].endswith("*")
        return kind(
            *fields,
            number=number,
            citations=citations,
            deduced=deduced,
            filled=filled,
            comment=comment,
        )

    def conditions(self, text: str) -> tuple[Condition, ...]:
        return self._conditions(split_words(tidy(text)))

    def _conditions(self, words: list[str]) -> tuple[Condition, ...]:
        if not words:
            raise Malformed("no-condition", *say("lines.no-condition"))
        return tuple(map(self._condition, words))

    def fact(self, word: str) -> FactRef:
        if word not in self._facts:
            self._facts[word] = self._read_fact(word)
        return self._facts[word]

    def _read_fact(self, word: str) -> FactRef:
        name, *keys = word.split(".")
        fact = self.game.fact_named.get(name)
        if fact is None:
            known = [".".join((other, *keys)) for other in self.game.fact_named]
            raise unknown("fact", word, known)
        values = tuple(k.parse(key, self.roster) for k, key in zip(fact.per, keys, strict=False))
        if len(keys) != len(fact.per) or not all(
            kind.in_range(value) for kind, value in zip(fact.per, values, strict=True)
        ):
            shape = ".".join((name, *(f"<{kind.label}>" for kind in fact.per)))
            raise Malformed(
                "unknown-fact", *say("lines.unknown-fact", word=quoted(word), shape=shape)
            )
        return FactRef(fact, values)

    def _argument(self, word: str, param: Param) -> Part:
        # A partly known list counts towards its limit each time.
        if "?" in word:
            return self.part(word, param.kind)
        key = word, id(param)
        if key not in self._parts:
            self._parts[key] = self.part(word, param.kind)
        return self._parts[key]

    def part(self, word: str, kind: Kind) -> Part:
        filled = word.endswith("*")
        word = word.removesuffix("*")
        return UNKNOWN if word == "?" else Part(self._alternatives(word, kind), filled)

    def _alternatives(self, word: str, kind: Kind, none: bool = False) -> tuple[Value, ...]:
        values: list[Value] = []
        for choice in _choices(word):
            if choice in kind.groups:
                values += kind.groups[choice]
            elif none and choice in NONE_WORDS and not isinstance(kind, ListOf):
                values.append(None)
            elif isinstance(kind, ListOf) and "?" in choice and "|" not in word and not none:
                values += self._subsets(choice, kind)
            else:
                values.append(kind.parse(choice, self.roster))
        return tuple(dict.fromkeys(values))

    def _subsets(self, word: str, kind: ListOf) -> tuple[Value, ...]:
        self._unsure_items += (word.count(",") + 1) << min(word.count("?"), MAX_UNSURE)
        if self._unsure_items > MAX_UNSURE_ITEMS:
            raise Malformed("too-many-alternatives", *say("lines.unsure-lists"))
        return read_subsets(word, kind, self.roster)

    def _condition(self, word: str) -> Condition:
        found = CONDITION.fullmatch(word)
        if not found:
            raise Malformed("bad-condition", *say("lines.bad-condition", word=quoted(word)))
        ref, op = self.fact(found[1]), found[2]
        if op not in ("=", "!=") and not isinstance(ref.fact.kind, Number | ListOf):
            raise Malformed("bad-condition", *say("lines.not-ordered", fact=ref))
        return Condition(ref, op, self._alternatives(found[3], ref.fact.kind, none=True))

    def _take_marks(self, words: list[str]) -> tuple[tuple[Citation, ...], bool, bool]:
        """The citations, and whether the line is deduced and filled."""
        marks: list[list[Citation]] = []
        deduced = filled = False
        while words and (words[-1][0] in "@~" or words[-1] == "*"):
            mark = words.pop()
            filled |= mark[-1] == "*"
            deduced |= mark[0] == "~"
            before, *cited = mark.removesuffix("*").removeprefix("~").split("@")
            if before:
                raise _bad_citation(mark)
            marks.append([self._citations.get(word) or self._citation(word) for word in cited])
        return tuple(chain.from_iterable(reversed(marks))), deduced, filled

    def _citation(self, word: str) -> Citation:
        found = CITATION.fullmatch(word)
        if not found:
            raise _bad_citation(f"@{word}")
        if found[1] not in self.sources:
            text = unknown("source", found[1], self.sources).text
            raise Malformed("unknown-source", *say("lines.unknown-source", unknown=text))
        return self._citations.setdefault(word, Citation(found[1], found[2]))

    def _gap(self, words: list[str]) -> tuple[tuple[FactRef, ...], int | None]:
        most = None
        for index, word in enumerate(words[:-1]):
            if word in ("max", "최대"):
                most = INTEGERS.parse(words[index + 1], self.roster)
                words = words[:index] + words[index + 2 :]
                break
        if (most or 0) < 0 or (words and (words[0] not in ("keep", "유지") or len(words) == 1)):
            raise Malformed("bad-gap", *say("lines.bad-gap"))
        kept = (name for word in words[1:] for name in word.split(","))
        return tuple(map(self.fact, kept)), most

    def _move(self, words: list[str]) -> tuple[Part, str, tuple[Part, ...]]:
        key = tuple(words)
        if key not in self._readings:
            self._readings[key] = self._read_move(words)
        return self._readings[key]

    def _read_move(self, words: list[str]) -> tuple[Part, str, tuple[Part, ...]]:
        if words[0] not in self._actors:
            self._actors[words[0]] = self._actor(words[0])
        if len(words) < 2:
            raise Malformed("no-verb", *say("lines.no-verb", actor=quoted(words[0])))
        name = words[1].removesuffix("*")
        if name not in self._verbs:
            raise unknown("verb", name, self.game.verb_named if name.isascii() else self._verbs)
        verb = self._verbs[name]
        return self._actors[words[0]], verb.name, self._arguments(verb, words[2:])

    def _actor(self, word: str) -> Part:
        if word == "?":
            return UNKNOWN
        names = _choices(word.removesuffix("*"))
        actors = (DEALER if name in DEALER_WORDS else self.roster.find(name) for name in names)
        return Part(tuple(dict.fromkeys(actors)), word.endswith("*"))

    def _arguments(self, verb: Verb, words: list[str]) -> tuple[Part, ...]:
        if words == ["?"]:
            return (UNKNOWN,) * len(verb.params)
        if verb.name not in self._params:
            in_korean = {param.korean: param for param in verb.params if param.korean}
            self._params[verb.name] = in_korean | {param.name: param for param in verb.params}
        named = self._params[verb.name]
        given: dict[str, Part] = {}
        positional = []
        for word in words:
            name, equals, value = word.partition("=")
            if equals and name in named and named[name].name not in given:
                given[named[name].name] = self._argument(value, named[name])
            elif equals and name in named:
                raise _bad_arguments(verb, say("lines.given-twice", name=name))
            else:
                positional.append(word)
        free = [param for param in verb.params if param.name not in given]
        for index, word in enumerate(positional):
            try:
                if index >= len(free):
                    raise _bad_arguments(verb, say("lines.one-too-many", word=quoted(word)))
                given[free[index].name] = self._argument(word, free[index])
            except Malformed:
                if "=" in word and any(param.named for param in verb.params):
                    raise unknown("argument", word.partition("=")[0], named) from None
                raise
        for param in free[len(positional) :]:
            if param.default is None and not param.implied:
                missing = Text(param.name, param.korean or param.name)
                raise _bad_arguments(verb, say("lines.missing", name=missing))
            given[param.name] = IMPLIED if param.implied else Part((param.default,))
        return tuple(given[param.name] for param in verb.params)


def usage(verb: Verb, *, by_name: bool = False, language: str = "en") -> str:
    """How a verb is written, such as `PLAYER bet [sun=<integer>]`."""
    korean = language.startswith("ko")
    if korean:
        words = [DEALER_WORDS[1] if verb.by_dealer else "이름", verb.korean]
    else:
        words = [DEALER if verb.by_dealer else "PLAYER", verb.name]
    for param in verb.params:
        name = (korean and param.korean) or param.name
        if param.named or by_name:
            word = f"{name}=<{'값' if korean else param.kind.label}>"
        else:
            word = f"<{name if korean else param.kind.label}>"
        words.append(f"[{word}]" if param.implied or param.default is not None else word)
    return " ".join(words)


def _choices(word: str) -> list[str]:
    choices = word.split("|")
    if len(choices) > MAX_ALTERNATIVES:
        raise Malformed(
            "too-many-alternatives", *say("lines.too-many-alternatives", most=MAX_ALTERNATIVES)
        )
    return choices


def _bad_arguments(verb: Verb, why: Text) -> Malformed:
    shape = Text(usage(verb), usage(verb, language="ko"))
    return Malformed("bad-arguments", *say("lines.bad-arguments", why=why, shape=shape))


def _bad_citation(word: str) -> Malformed:
    return Malformed("bad-source", *say("lines.bad-source", word=quoted(word)))
