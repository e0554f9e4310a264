"""People, conditions, moves and chances as a reader should see them."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from replay.core import Game, Malformed, Roster, Text
from replay.core.fixtures import read_fixture
from replay.core.kinds import NONE_WORDS
from replay.language.narration import Narrator
from replay.record import MoveLine
from replay.record.lines import LineReader
from replay.record.people import simulated_name
from replay.record.words import fold, split_comment, split_words, tidy

SIGNS = {"=": ": ", "!=": " ≠ ", "<": " < ", "<=": " ≤ ", ">": " > ", ">=": " ≥ "}
# Among assumptions, `told=ann,bo` names those who knew them.
TOLD = "told="
_NAMES: ContextVar[Mapping[str, Text] | None] = ContextVar("names", default=None)


@contextmanager
def using_names(names: Mapping[str, Text]) -> Iterator[None]:
    """Meanwhile a question's refusal calls people by these names, and not the shipped cast's."""
    token = _NAMES.set(names)
    try:
        yield
    finally:
        _NAMES.reset(token)


def cast_names(roster: Roster) -> dict[str, Text]:
    """Full names for the show's cast, and numbers for a simulated one."""
    if (given := _NAMES.get()) is not None:
        return dict(given)
    if all(re.fullmatch(r"[ph]\d+", person) for person in roster.people):
        return {person: simulated_name(person) for person in roster.people}
    cast = read_fixture("people.yaml")
    return {person: Text(**cast[person]["name"]) for person in roster.people if person in cast}


def cast_narrator(game: Game, roster: Roster, language: str) -> Narrator:
    """For a record with no match behind it, so that nothing is known to be at stake in a duel."""
    names = {person: name.in_language(language) for person, name in cast_names(roster).items()}
    return Narrator(game, language, names, stakes="plain" if is_duel(roster) else None)


def cast_text(game: Game, roster: Roster, words: Callable[[Narrator], str]) -> Text:
    """The same words in both languages."""
    return Text(*(words(cast_narrator(game, roster, language)) for language in Text._fields))


def is_duel(roster: Roster) -> bool:
    return len(roster.players) == 2


def _reader(text: str, narrator: Narrator, roster: Roster | None) -> LineReader:
    """Without a roster, any word of the text may be a name."""
    words = tuple(re.split(r"[\s.,;|=!<>*]+", fold(text)))
    return LineReader(narrator.game, roster or Roster(words, words))


def split_told(text: str) -> tuple[str, tuple[str, ...] | None]:
    """Assumptions as their conditions, and the names of those told. None if it does not say."""
    words = split_words(tidy(text))
    lists = [word.removeprefix(TOLD) for word in words if word.startswith(TOLD)]
    if not lists:
        return text, None
    names = (name for listed in lists for name in listed.split(",") if name not in NONE_WORDS)
    conditions = " ".join(word for word in words if not word.startswith(TOLD))
    return conditions, tuple(dict.fromkeys(names))


def describe_conditions(text: str, narrator: Narrator, roster: Roster | None = None) -> str:
    """`won.ann=yes score.bo>=3` as “Ann wins; Bo’s score: at least 3”."""
    if not text.strip():
        return ""
    try:
        written, told = split_told(text)
        reader = _reader(text, narrator, roster)
        said = list(map(narrator.condition, reader.conditions(written)))
        if told:
            who = narrator.term(list(map(reader.roster.find, told)))
            said.append(narrator.say("caveats.known-to", who=who))
        elif told is not None:
            said.append(narrator.say("caveats.known-to-nobody"))
    except Malformed:
        # A stored question may have been written for an earlier version of the rules.
        return text
    return "; ".join(said)


def describe_moves(
    text: str, narrator: Narrator, *, with_actor: bool = True, roster: Roster | None = None
) -> str:
    """Moves in the notation, with `;` between, as words."""
    reader, said = _reader(text, narrator, roster), []
    for move in text.split(";"):
        words = (word for word in split_words(split_comment(move)[0]) if word[0] not in "@~*")
        line = reader.line(" ".join(words))
        if isinstance(line, MoveLine):
            said.append(narrator.move(line) if with_actor else narrator.action(line))
    return "; ".join(said)


def strategy_title(name: str, narrator: Narrator) -> str:
    return narrator.term(narrator.book.strategy_titles.get(name, name))


def percent(probability: float) -> str:
    """Never rounds a real chance to 0% or to 100%."""
    if 0 < probability < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= probability < 1 else f"{probability:.1%}".replace(".0%", "%")
