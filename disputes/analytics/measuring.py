"""The job behind every chart. Its chunks give counts, which add up the same in any order."""

from archive.completions import StoredCompletions
from archive.models import Revision
from archive.reports import check_revision
from archive.viewer.loading import sample_timeline, timeline_of
from archive.viewer.timeline import Timeline
from disputes.answers.job import OTHER_RULES
from jobs.kinds import JobError, Payload, Progress
from replay.analysis import studies
from replay.analysis.questions.effort import SEARCH_WORK, in_a_part, playout_work
from replay.analysis.search import every_completion
from replay.core.registry import get_game

STUDY = "study"
# At most; fewer where a match is costly to play.
CHUNK_SIZES = {"scan": 5, "impact": 25, "balance": 25, "turning": 2}
Counts = dict[str, dict[str, int]]


def split(payload: Payload) -> list[Payload]:
    """`count` is of completions, of simulated matches or of steps."""
    game, study = get_game(payload["game"]), payload["study"]
    playout = playout_work(game, [payload.get("strategy", game.default_strategy)], {})
    # A replay under another ruling keeps most moves, so it costs less than a playout.
    replays = playout * len(payload["rulings"]) // 4
    each = {
        "scan": SEARCH_WORK + replays,
        "impact": playout + replays,
        "balance": playout,
        "turning": playout * payload.get("runs", 1),
    }[study]
    ranges = _ranges(payload["count"], min(CHUNK_SIZES[study], in_a_part(each)))
    chunks = [{**payload, "range": numbers} for numbers in ranges]
    if study != "turning":
        return chunks
    shares = _ranges(payload["runs"], in_a_part(playout))
    return [{**chunk, "seeds": seeds} for chunk in chunks for seeds in shares]


def _ranges(count: int, size: int) -> list[list[int]]:
    return [[at, min(at + size, count)] for at in range(0, count, size)]


def run(payload: Payload, progress: Progress) -> Counts:
    game, numbers = get_game(payload["game"]), range(*payload["range"])
    if game.version != payload["rules_version"]:
        raise JobError(OTHER_RULES)
    match payload["study"]:
        case "scan":
            return _scan(Revision.objects.get(pk=payload["revision"]), numbers)
        case "impact":
            return studies.ruling_impact(game, numbers)
        case "balance":
            return studies.balance(game, numbers, payload["strategy"])
    timeline, seeds = _timeline(payload), range(*payload.get("seeds", [payload["runs"]]))
    counts: Counts = {}
    for step in (payload["steps"][number] for number in numbers):
        endings = studies.endings_from(timeline.steps[step].state, seeds)
        counts[str(step)], counts[f"{step} shared"] = endings.wins, endings.shared
        counts[f"{step} unfinished"] = {"matches": endings.unfinished}
    return counts


def combine(payload: Payload, chunks: list[Counts]) -> Counts:
    total: Counts = {}
    for chunk in chunks:
        for name, counts in chunk.items():
            row = total.setdefault(name, {})
            row.update({key: row.get(key, 0) + count for key, count in counts.items()})
    return total


def _scan(revision: Revision, numbers: range) -> Counts:
    report = check_revision(revision=revision)
    if not report.holds:
        return {}
    record = revision.record
    if listed := every_completion(record):
        completions = listed[numbers.start : numbers.stop]
    else:
        found = StoredCompletions.of(report)[numbers.start + 1 : numbers.stop + 1]
        completions = [completion for completion in found if completion]
    counts = studies.ruling_scan(record, completions)
    return {ruling: {**row, "tried": len(completions)} for ruling, row in counts.items()}


def _timeline(payload: Payload) -> Timeline:
    if payload["revision"] is None:
        return sample_timeline(payload["game"])
    timeline = timeline_of(check_revision(revision=Revision.objects.get(pk=payload["revision"])))
    assert timeline is not None
    return timeline
