"""The ways in which input can be wrong: malformed, or against the rules."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

from replay.core.sentences import Text, say

if TYPE_CHECKING:
    from replay.language.narration import Narrator


class Refusal(Exception):
    """A move breaks a clause. The state is unchanged; the rulebook has words for `code`."""

    def __init__(self, code: str, clause: str, /, **details: Any) -> None:
        self.code = code
        self.clause = clause
        self.details = details

    def __str__(self) -> str:
        return f"{self.code} ({self.clause})"


class Malformed(Exception):
    """Words that mean nothing here: bad syntax, an unknown name, an impossible set-up."""

    def __init__(self, code: str, en: str, ko: str) -> None:
        super().__init__(code, en, ko)
        self.code = code
        self.text = Text(en, ko)

    def __str__(self) -> str:
        return self.text.en


@dataclass(frozen=True, slots=True)
class Problem:
    """What is wrong with a record, and where."""

    line: int | None
    code: str
    text: Text
    clause: str | None = None
    clashes_with: tuple[int, ...] = ()
    # Says `text` again, with the names that a page knows.
    words: "Callable[[Narrator], str] | None" = field(default=None, compare=False)
    # Where it is in the file that was read: a table's row, and the line or the cells as typed.
    row: int | None = field(default=None, compare=False)
    typed: str = field(default="", compare=False)

    def in_words(self, narrator: "Narrator") -> str:
        return self.words(narrator) if self.words else self.text.in_language(narrator.language)

    def as_json(self, language: str = "en") -> dict[str, Any]:
        return {
            "line": self.line,
            "code": self.code,
            "clause": self.clause,
            "message": self.text.in_language(language),
            "clashes_with": list(self.clashes_with),
        }


class Unreadable(Exception):
    """The input is not a record. Holds every problem found, in line order."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(
            f"line {problem.line}: {problem.text.en}" if problem.line else problem.text.en
            for problem in self.problems
        )


KOREAN_NOUNS = {
    "argument": "인자",
    "fact": "항목",
    "game": "게임",
    "header": "머리글",
    "option": "설정",
    "player": "플레이어",
    "ruling": "판정",
    "source": "출처",
    "strategy": "전략",
    "value": "값",
    "verb": "행동",
}


def quoted(word: str) -> str:
    """A user's word, short and printable enough for a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in word[:40])
    return f"“{shown}…”" if len(word) > 40 else f"“{shown}”"


# Off while a word is only being tried, since finding the nearest name is slow.
SUGGESTING = ContextVar("suggesting", default=True)


def unknown(noun: str, word: str, known: Iterable[str]) -> Malformed:
    """An unknown name, with the nearest known one or else a list of them."""
    names = list(known) if SUGGESTING.get() else []
    text = say("values.unknown", noun=Text(noun, KOREAN_NOUNS[noun]), word=quoted(word))
    if nearest := names and get_close_matches(word[:40], names, n=1):
        text = say("values.did-you-mean", unknown=text, nearest=nearest[0])
    elif names:
        listed = ", ".join(names[:24]) + (", …" if len(names) > 24 else "")
        text = say("values.known", unknown=text, names=listed)
    return Malformed(f"unknown-{noun}", *text)
