"""Lines of a record and rulings, in words that need no knowledge of the notation.

These describe what a line says and never replay it, so no filled-in value can slip in.
"""

import re

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from archive.language import language
from archive.models import Revision
from archive.names import display_names
from archive.spoilers import SpoilerGuard
from archive.viewer.stakes import stakes_of
from archive.viewer.story import names_for
from disputes.models import Ruling
from replay.core import DEALER, Malformed, Param
from replay.language.narration import Narrator, Stakes
from replay.language.phrases import describe_conditions
from replay.record import Check, Gap, Line, MoveLine, Record
from replay.record.lines import LineReader

RESULT_FACTS = ("winners", "losers", "won", "lost")
# Some verbs' descriptions go on to explain their notation.
HOW_TO_WRITE_IT = re.compile(r"(\. |, such as ).*")
_WITH_DETAILS = re.compile(r"([^(]+) \(([^(:]+: .+)\)")


def steps_of(record: Record) -> dict[int, MoveLine | Gap]:
    """What can be disputed, by line: a move, or a stretch that is not on record."""
    return {line.number: line for line in record.lines if isinstance(line, MoveLine | Gap)}


def mover_of(line: Line | None) -> str:
    """Whose move a line is, if the record names one person."""
    if not isinstance(line, MoveLine) or line.actor.is_open or line.actor.value == DEALER:
        return ""
    return str(line.actor.value)


def param_label(param: Param) -> str:
    return param.korean if language() == "ko" and param.korean else param.name.replace("-", " ")


def narrator_for(record: Record, stakes: Stakes | None = None) -> Narrator:
    """In the active language, with full names. A simulated cast is numbered."""
    simulated = record.origin == "simulated"
    names = names_for(record) if simulated else display_names(record.roster.people)
    return Narrator(record.game, language(), names, stakes=stakes)


class RecordWords:
    """Words for one revision in the active language. Making one costs a query."""

    def __init__(self, revision: Revision) -> None:
        self.revision = revision
        self._speak_of(revision.record, stakes_of(revision.match))

    def _speak_of(self, record: Record, stakes: Stakes | None = None) -> None:
        self.record = record
        self.narrator = narrator_for(record, stakes)
        self.book = self.offered = self.narrator.book
        self.term = self.narrator.term

    def offer_only_watched(self, guard: SpoilerGuard) -> None:
        """Forms list the rules in `offered`, and some came of what happened in a later episode."""
        self.offered = guard.rules(self.book)

    def line(self, line: Line) -> str:
        if not isinstance(line, MoveLine):
            return _("Moves that are not on record")
        return capfirst(self.narrator.move(line))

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

    def consequences(self, ruling: Ruling, *, brief: bool = False) -> list[str]:
        said = [self.reading(word, brief=brief) for word in ruling.readings]
        if ruling.remedy == Ruling.Remedy.VOID:
            said.append(_("The move is void."))
        elif ruling.remedy == Ruling.Remedy.REPLACE:
            moves = "; ".join(self.moves(ruling.replacement))
            said.append(_("In its place: %(moves)s") % {"moves": moves})
        elif ruling.remedy == Ruling.Remedy.LAST:
            said.append(_("Placed last: %(players)s") % {"players": self.term(ruling.last)})
        if ruling.plays_on:
            said.append(_("The rest of the match is played afresh."))
        return said or [_("No remedy: what was played stands.")]

    def name(self, ruling: Ruling) -> str:
        if ruling.label and not ruling.hidden:
            return ruling.label
        finding = _("A breach") if ruling.breach else _("Not a breach")
        return f"{finding}. {' '.join(self.consequences(ruling, brief=True))}"

    def aired(self) -> list[str]:
        """The result as the record has it: checked by a source, or following from a full log."""
        stated = [
            str(condition)
            for line in self.record.lines
            if isinstance(line, Check)
            for condition in line.conditions
            if condition.ref.fact.name in RESULT_FACTS and condition.values not in ((False,), ((),))
        ]
        report = self.revision.report
        if report and report.verdict == report.Verdict.VERIFIED:
            names = ("winners", "losers")
            stated = [f"{name}={','.join(report.facts[name]) or 'none'}" for name in names]
        return [describe_conditions(word, self.narrator) for word in dict.fromkeys(stated)]
