"""The release made every completion ahead, in batches. An upgraded queue may still hold some."""

from archive.completions import Numbered, StoredCompletions
from archive.models import Report
from archive.reports import require_rules
from jobs.kinds import Payload, Progress
from jobs.models import Job
from replay.analysis.search import USUAL_COUNT

COMPLETE = "complete-record"
BATCH = 5


def run_batch(payload: Payload, progress: Progress) -> Numbered:
    report = Report.objects.get(pk=payload["report"])
    require_rules(report.revision, report.rules_version)
    first = payload["first"]
    return StoredCompletions.of(report).search(range(first, min(first + BATCH, USUAL_COUNT)))


def finish_batch(job: Job) -> None:
    StoredCompletions.of(Report.objects.get(pk=job.payload["report"])).store(job.result)
