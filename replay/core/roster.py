"""Who takes part in a match, and which of them a typed name means."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from replay.core.errors import Malformed, quoted, unknown

DEALER = "dealer"
DOUBTS = frozenset("?!<>~/")


def name_key(name: str) -> str:
    """`Jin-ho`, `jin ho` and `JINHO` are one name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


@dataclass(frozen=True, slots=True)
class Roster:
    players: tuple[str, ...]
    helpers: tuple[str, ...] = ()
    teams: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # From the key of a spelling or nickname to everyone here who goes by it.
    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)

    @property
    def people(self) -> tuple[str, ...]:
        return self.players + self.helpers

    def find(self, word: str) -> str:
        if word in self.players or word in self.helpers:
            return word
        # A name is found whatever its punctuation, but `ann?` and `!ann` do not mean ann.
        if not DOUBTS.isdisjoint(word):
            raise Malformed(
                "unknown-player",
                f"{quoted(word)} is not a name. Write ? alone for anyone, a|b for either, "
                "and != for not.",
                f"이름이 아닙니다: {quoted(word)}. 누구인지 모르면 ?만, 둘 중 하나이면 a|b, "
                "아니라는 뜻이면 !=를 적어 주세요.",
            )
        found = self.aliases.get(name_key(word), ())
        if len(found) > 1:
            either = ", ".join(found)
            raise Malformed(
                "ambiguous-player",
                f"The name {quoted(word)} is ambiguous: it fits {either}.",
                f"이름 {quoted(word)}에 해당하는 사람이 여럿입니다: {either}.",
            )
        if not found:
            raise unknown("player", word, self.people)
        return found[0]
