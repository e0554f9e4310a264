"""Questions through Celery on two workers, beside the same work in this process."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from django.contrib.auth.models import AnonymousUser

from archive.models import Match, Revision
from archive.reports import add_completions
from benchmarks.measuring import pair, seconds
from disputes.answers.asking import ask
from disputes.answers.subjects import Subject
from disputes.answers.validation import MOST_RUNS
from jobs.models import Job, Status
from replay.analysis.questions import Question, answer
from replay.analysis.search import USUAL_COUNT
from replay.analysis.search.completion import Completion

POLL_SECONDS = 0.05
PATIENCE_SECONDS = 300
RULINGS = ("transfer=void", "transfer=theft", "transfer=swap")


@contextmanager
def two_workers() -> Iterator[None]:
    command = [sys.executable, "-m", "celery", "--quiet", "-A", "genius_archive.celery", "worker"]
    command += ["--concurrency=2", "--without-mingle"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as worker:
        try:
            yield
        finally:
            worker.terminate()


def through_celery(revision: Revision, question: Question) -> None:
    job = ask(Subject(revision), question, user=AnonymousUser(), free=True).job
    status = Job.objects.filter(pk=job.pk).values_list("status", flat=True)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (now := status.get()) != Status.DONE:
        if now == Status.FAILED or time.monotonic() > deadline:
            raise SystemExit(f"The job did not finish: {question}")
        time.sleep(POLL_SECONDS)


def current(match_id: str) -> Revision:
    revision = Match.objects.get(pk=match_id).current
    assert revision
    return revision


def job_times() -> dict[str, tuple[float, float]]:
    duel, exchange = current("s2e02-death"), current("s4e01-main")
    report = exchange.reports.get()
    add_completions(report=report, numbers=range(USUAL_COUNT))
    stored = [Completion.from_json(exchange.record, row.data) for row in report.completions.all()]
    seeds, rulings = count(1), iter(RULINGS)

    def odds(runs: int) -> Question:
        # A new seed each time, or the second answer would come from the store.
        return Question(
            "odds",
            line=7,
            goal="won.jaekyung=yes",
            strategies=("overtake",),
            runs=runs,
            seed=next(seeds),
        )

    with two_workers():
        through_celery(duel, odds(1000))
        return {
            "odds": pair(
                lambda: MOST_RUNS / seconds(lambda: through_celery(duel, odds(MOST_RUNS))),
                lambda: MOST_RUNS / seconds(lambda: answer(duel.record, odds(MOST_RUNS))),
                rounds=3,
            ),
            "whatif": pair(
                lambda: seconds(
                    lambda: through_celery(exchange, Question(rulings=(next(rulings),)))
                ),
                lambda: seconds(lambda: [completion.final_state() for completion in stored]),
                rounds=len(RULINGS),
            ),
        }
