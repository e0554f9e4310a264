"""Lines of a record, in words that need no knowledge of the notation.

These describe what a line says and never replay it, so no filled-in value can slip in.
"""

import re

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from archive.language import language
from archive.names import display_names
from archive.spoilers import SpoilerGuard
from archive.viewer.story import names_for
from replay.core import Malformed
from replay.language.narration import Narrator, Stakes
from replay.record import Line, MoveLine, Record
from replay.record.lines import LineReader

__all__ = ["RESULT_FACTS", "LineWords", "narrator_for"]

RESULT_FACTS = ("winners", "losers", "won", "lost")
_WITH_DETAILS = re.compile(r"([^(]+) \(([^(:]+: .+)\)")


def narrator_for(record: Record, stakes: Stakes | None = None) -> Narrator:
    """In the active language, with full names. A simulated cast is numbered."""
    simulated = record.origin == "simulated"
    names = names_for(record) if simulated else display_names(record.roster.people)
    return Narrator(record.game, language(), names, stakes=stakes)


class LineWords:
    """Words for one record in the active language."""

    def __init__(self, record: Record, narrator: Narrator | None = None) -> None:
        self.record = record
        self.narrator = narrator or narrator_for(record)
        self.book = self.offered = self.narrator.book
        self.term = self.narrator.term
        # Forms list every step, and a long record repeats a few moves many times.
        self._said: dict[tuple[object, ...], str] = {}

    def offer_only_watched(self, guard: SpoilerGuard) -> None:
        """Forms list the rules in `offered`, and some came of what happened in a later episode."""
        self.offered = guard.rules(self.book)

    def line(self, line: Line) -> str:
        if not isinstance(line, MoveLine):
            return _("Moves that are not on record")
        if (move := (line.actor, line.verb, line.args)) not in self._said:
            self._said[move] = capfirst(self.narrator.move(line))
        return self._said[move]

    def act_and_details(self, line: Line) -> tuple[str, str]:
        """Details are whatever the sentence ends with in brackets."""
        said = self.line(line)
        parts = _WITH_DETAILS.fullmatch(said)
        return (parts[1], parts[2]) if parts else (said, "")

    def moves(self, text: str) -> list[str]:
        reader = LineReader(self.record.game, self.record.roster, self.record.sources)
        moves = [move.strip() for move in text.split(";") if move.strip()]
        try:
            return [self.line(reader.line(move)) for move in moves]
        except Malformed:
            # Written for an earlier version of the rules.
            return moves

    def reading(self, word: str, *, brief: bool = False) -> str:
        name, _sign, value = word.partition("=")
        point = self.book.rulings.get(name)
        if point is None or value not in point.values:
            return word
        said = self.term(point.values[value])
        return said if brief else f"{self.term(point.question)} {said}"

    def strategy(self, name: str) -> str:
        return self.term(self.book.strategy_titles.get(name, name))
