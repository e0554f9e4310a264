"""Who takes part in a match, and which of them a typed name means."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from replay.core.errors import Malformed, quoted, unknown
from replay.core.sentences import say

DEALER = "dealer"
DOUBTS = frozenset("?!<>~/*")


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
            raise Malformed("unknown-player", *say("values.not-a-name", word=quoted(word)))
        found = self.aliases.get(name_key(word), ())
        if len(found) > 1:
            either = ", ".join(found)
            raise Malformed(
                "ambiguous-player",
                *say("values.ambiguous-player", word=quoted(word), either=either),
            )
        if not found:
            raise unknown("player", word, self.people)
        return found[0]
