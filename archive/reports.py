"""A revision's check, made once for each version of its game's rules.

It brings the first completion, which the replay shows. The rest are made by the first question or
study that reads them.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils import translation

from archive.completions import StoredCompletions
from archive.models import Report, Revision
from archive.names import display_names
from jobs.kinds import JobError, Payload, Progress
from jobs.models import Job
from jobs.queue import submit
from replay.analysis.verify import Verdict, json_facts, verify
from replay.core import Problem, Text, Unreadable
from replay.core.registry import game_slugs, get_game
from replay.language.narration import Narrator
from replay.record import MoveLine, Record

CHECK = "check-record"


def rules_version(revision: Revision) -> int:
    return get_game(revision.match.game).version


def queue_check(*, revision: Revision, background: bool = False) -> Job | None:
    """None if the engine no longer has the game."""
    if revision.match.game not in game_slugs():
        return None
    payload = {"revision": revision.pk, "rules_version": rules_version(revision)}
    # Any visit can start it, so it waits with visitors' work.
    return submit(kind=CHECK, payload=payload, background=background, on_behalf_of=AnonymousUser())


def stored_report(revision: Revision) -> Report | None:
    """The report under today's rules, if the check has run. It starts nothing."""
    return revision.reports.filter(rules_version=rules_version(revision)).first()


def check_revision(*, revision: Revision) -> Report:
    """The report under today's rules, worked out here and now if it is not stored yet."""
    version = rules_version(revision)
    return stored_report(revision) or _store_report(revision.pk, version, _examine(revision))


def add_completions(*, report: Report, numbers: Iterable[int]) -> None:
    """Work out here and now whichever of these completions are not stored yet."""
    completions = StoredCompletions.of(report)
    completions.store(completions.search(numbers))


def run_check(payload: Payload, progress: Progress) -> dict[str, Any]:
    revision = Revision.objects.get(pk=payload["revision"])
    require_rules(revision, payload["rules_version"])
    return _examine(revision)


def finish_check(job: Job) -> None:
    _store_report(job.payload["revision"], job.payload["rules_version"], job.result)


def require_rules(revision: Revision, version: int) -> None:
    if rules_version(revision) != version:
        raise JobError(f"Asked for version {version} of the rules, which this worker lacks.")


def _examine(revision: Revision) -> dict[str, Any]:
    try:
        return findings_of(verify(revision.record))
    except Unreadable as error:
        return findings_of(Verdict.unreadable(error))


def findings_of(verdict: Verdict, *, pasted: bool = False) -> dict[str, Any]:
    """A verdict as JSON: a report's columns, and its first completion.

    The people of a `pasted` record are its author's own, and are not looked up in the archive.
    """
    problem, lines = verdict.problem, verdict.record.lines if verdict.record else ()
    if problem and verdict.record and not pasted:
        problem = replace(problem, text=_with_archive_names(problem, verdict.record))
    return {
        "verdict": verdict.name,
        "facts": json_facts(verdict.facts()),
        "problem": problem and {**problem.as_json(), "message": problem.text._asdict()},
        "assumptions": [
            {"kind": kind, "name": name, "text": text._asdict()}
            for kind, name, text in verdict.assumptions()
        ],
        **verdict.move_counts(),
        "partial": sum(isinstance(line, MoveLine) and line.is_open for line in lines),
        "completion": verdict.completion and verdict.completion.as_json(),
    }


def _with_archive_names(problem: Problem, record: Record) -> Text:
    def said(language: str) -> str:
        with translation.override(language):
            names = display_names(record.roster.people, short=True)
        return problem.in_words(Narrator(record.game, language, names))

    return Text(said("en"), said("ko"))


@transaction.atomic
def _store_report(revision: int, version: int, found: dict[str, Any]) -> Report:
    columns = {name: value for name, value in found.items() if name != "completion"}
    report, created = Report.objects.get_or_create(
        revision_id=revision, rules_version=version, defaults=columns
    )
    if created and found["completion"]:
        StoredCompletions.of(report).store([(0, found["completion"])])
    return report
