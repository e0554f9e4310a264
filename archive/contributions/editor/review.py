"""Everything that the editor says about a text: its verdict, and each fault at its line."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from django.utils.translation import gettext as _

from archive.contributions import diffs, verdicts
from archive.contributions.editor.edits import Sheet
from archive.contributions.editor.position import Position, position_after
from archive.contributions.inputs import lines_of
from archive.contributions.models import Checked, Draft
from archive.contributions.proposals import text_of, unsourced
from archive.games import say
from archive.models import Match, Report, Revision
from archive.records.revisions import RefusedRecord, read_evidence
from archive.reports import rules_version
from replay.analysis.search.completion import Completion
from replay.core import Unreadable
from replay.record import Gap, Record, read_text
from replay.record.reader import MAX_LINES

Found: TypeAlias = tuple[Report | None, Completion | None]
# A longer text is checked by a job, and only the lines near the cursor are listed.
QUICK_LINES = 2_000
LISTED_AROUND = 150


class Fault(NamedTuple):
    line: int | None
    message: str
    clause: str | None = None
    # A fault of the record, as against something still to do.
    grave: bool = True


class SheetRow(NamedTuple):
    number: int
    text: str
    is_gap: bool
    is_new: bool
    faults: list[Fault]
    # Words to show in place of a line that is no part of the record.
    label: str = ""


@dataclass
class Review:
    """`verdict` is None while only a longer search can tell."""

    verdict: str | None = None
    report: Report | None = None
    faults: list[Fault] = field(default_factory=list)
    unsourced: list[int] = field(default_factory=list)
    has_clash: bool = False
    completion: Completion | None = None
    record: Record | None = None


def review(
    sheet: Sheet, match: Match, base: Revision | None, own: Iterable[Checked | None] = ()
) -> Review:
    """A full search of this very text, as the base or one of the fan's `own`, is used again."""
    markers = [n for n, line in enumerate(sheet.lines, start=1) if line in diffs.MARKERS]
    if markers:
        fault = Fault(markers[0], _("Your edit and the current record differ here."))
        return Review("unreadable", faults=[fault], has_clash=True)
    try:
        record = read_evidence(sheet.text, game=match.game)
    except RefusedRecord as error:
        faults = [Fault(problem.line, say(problem.text)) for problem in error.problems]
        return Review("unreadable", faults=faults or [Fault(None, str(error))])
    found = Review(record=record)
    searched = _searched(sheet, record, base, own)
    if searched or len(sheet.lines) <= QUICK_LINES:
        found.report, found.completion = searched or _quick(sheet.text)
    if report := found.report:
        found.verdict = report.verdict
        if problem := report.problem:
            grave = report.verdict != Report.Verdict.UNDECIDED
            found.faults += [
                Fault(problem["line"], report.problem_message, problem["clause"], grave)
            ]
    for missing in unsourced(record, base):
        found.faults.append(Fault(missing.line, say(missing.text), grave=False))
        found.unsourced.append(missing.line or 0)
    return found


def rows(sheet: Sheet, base: Revision | None, faults: list[Fault]) -> list[SheetRow]:
    if len(sheet.lines) > MAX_LINES:
        return []
    difference = diffs.compare(text_of(base), sheet.text)
    added = {row.number for row in difference.rows if row.kind == "added"}
    at_line = defaultdict(list)
    for fault in faults:
        at_line[fault.line].append(fault)
    labels = {
        diffs.MINE: _("Your edit says"),
        diffs.DIVIDER: _("The record now says"),
        diffs.THEIRS: _("The two agree again from here"),
    }
    place = bisect(sheet.stops, sheet.cursor)
    listed = []
    for number in sheet.stops[max(0, place - LISTED_AROUND) : place + LISTED_AROUND]:
        text = sheet.lines[number - 1]
        is_gap, label = isinstance(sheet.read(text), Gap), labels.get(text, "")
        listed.append(SheetRow(number, text, is_gap, number in added, at_line[number], label))
    return listed


def position_at_cursor(sheet: Sheet, found: Review) -> Position:
    if found.record:
        return position_after(found.record.before(sheet.cursor + 1), found.completion)
    with suppress(Unreadable):
        return position_after(read_text("\n".join(sheet.lines[: sheet.cursor])), found.completion)
    return Position([], supposed=False)


def _searched(
    sheet: Sheet, record: Record, base: Revision | None, own: Iterable[Checked | None]
) -> Found | None:
    for row in own:
        if row and row.report and tuple(lines_of(row.text)) == sheet.lines:
            # Spares it a second reading of the same text.
            row.record = record
            return row.report, row.completion()
    if base and tuple(lines_of(base.text)) == sheet.lines:
        report = base.reports.filter(rules_version=rules_version(base)).first()
        if report:
            first = report.completions.first()
            return report, Completion.from_json(record, first.data) if first else None
    return None


# Moving the cursor asks about the same text again.
@lru_cache(maxsize=32)
def _quick(text: str) -> Found:
    record = read_text(text)
    verdict, game = verdicts.quick_verdict(record), record.game.slug
    if verdict is None:
        return None, None
    return Draft(game=game, findings=verdicts.findings(verdict, game)).report, verdict.completion
