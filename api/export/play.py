"""The rows that come from records, one match in memory at a time."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from api.export.batches import in_batches
from archive.models import Match, Revision
from archive.reports import rules_version
from archive.viewer.loading import load_timeline
from archive.viewer.timeline import Timeline
from replay.analysis.steps import Step
from replay.analysis.verify import json_facts
from replay.core import Unreadable
from replay.core.kinds import spell
from replay.record import Check, Gap, Line, MoveLine, Record, read_text
from replay.record.writer import line_words

Row = dict[str, Any]
# A bare `=` in a cell would start a formula.
TESTS = {"=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}


@dataclass(frozen=True)
class Scope:
    match: str | None = None
    filled: bool = False

    def only(self, path: str) -> dict[str, str]:
        return {path: self.match} if self.match else {}


def moves(scope: Scope) -> Iterator[Row]:
    for revision, record in _records(scope):
        timeline = _timeline(revision) if scope.filled else None
        played: dict[int, list[Step]] = defaultdict(list)
        for step in timeline.steps if timeline else ():
            if step.line:
                played[step.line.number].append(step)
        # How many moves came before. After a gap only a completion could say.
        count: int | None = 0
        for line in record.lines:
            if isinstance(line, Gap):
                count = None
                for place, step in enumerate(played[line.number], 1):
                    assert step.line is not None
                    row = _move(revision, record, step.line)
                    yield row | {"id": f"{row['id']}-{place}", "supposed_step": step.number}
            elif isinstance(line, MoveLine):
                count = None if count is None else count + 1
                row = _move(revision, record, line) | {"step": count}
                for step in played[line.number]:
                    row["supposed_step"] = step.number
                    if step.line and step.partly_filled:
                        row["supposed_move"] = " ".join(line_words(record.game, step.line))
                yield row


def checks(scope: Scope) -> Iterator[Row]:
    for revision, record in _records(scope):
        for line in record.lines:
            for place, condition in enumerate(
                line.conditions if isinstance(line, Check) else (), 1
            ):
                row = _line(revision, line)
                yield row | {
                    "id": f"{row['id']}-{place}",
                    "fact": str(condition.ref),
                    "test": TESTS[condition.op],
                    "value": "|".join(map(spell, condition.values)),
                }


def facts(scope: Scope) -> Iterator[Row]:
    for revision, record in _records(scope):
        if (timeline := _timeline(revision)) is None:
            continue
        supposed = timeline.known_steps
        for step in timeline.steps if scope.filled else timeline.steps[:supposed]:
            for fact, value in json_facts(record.game.read_facts(step.state)).items():
                yield {
                    "id": f"{revision.match_id}-r{revision.number}-s{step.number}-{fact}",
                    "match": revision.match_id,
                    "revision": revision.number,
                    "step": step.number,
                    "fact": fact,
                    "value": value,
                    "evidence": _evidence(timeline, step, fact),
                }


def _evidence(timeline: Timeline, step: Step, fact: str) -> str:
    if step.number >= timeline.known_steps:
        return "filled"
    return "assumed" if timeline.rests_on_assumed(step, fact) else "deduced"


def _records(scope: Scope) -> Iterator[tuple[Revision, Record]]:
    matches = Match.objects.filter(**scope.only("pk")).select_related("current")
    for match in in_batches(matches, 10):
        record = None
        with suppress(Unreadable):
            # Not `current.record`, whose cache would fill with every match.
            record = match.current and read_text(match.current.text)
        if match.current and record:
            yield match.current, record


def _timeline(revision: Revision) -> Timeline | None:
    report = revision.reports.filter(rules_version=rules_version(revision)).first()
    return load_timeline(report.pk) if report else None


def _line(revision: Revision, line: Line) -> Row:
    return {
        "id": f"{revision.match_id}-r{revision.number}-l{line.number}",
        "match": revision.match_id,
        "revision": revision.number,
        "line": line.number,
        "evidence": line.evidence,
        "sources": list(map(str, line.citations)),
        "comment": line.comment,
    }


def _move(revision: Revision, record: Record, line: MoveLine) -> Row:
    actor, verb, *arguments = line_words(record.game, line)
    return _line(revision, line) | {
        "actor": actor,
        "verb": verb,
        "arguments": " ".join(arguments),
        "partly_unknown": line.is_open,
        **dict.fromkeys(("step", "supposed_step", "supposed_move")),
    }
