"""A large question through the site's workers, beside the same question in this process."""

import time
from statistics import median

from django.contrib.auth.models import AnonymousUser

from archive.models import Match, Revision
from disputes.answers.asking import ask
from disputes.answers.subjects import Subject
from disputes.answers.validation import MOST_RUNS
from jobs.models import Job, Status
from replay.analysis.questions import Question, answer

POLL_SECONDS = 0.05
PATIENCE_SECONDS = 300
ROUNDS = 3


def current(match_id: str) -> Revision:
    revision = Match.objects.get(pk=match_id).current
    assert revision
    return revision


def odds(runs: int | None, seed: int) -> Question:
    """On s2e02-death. Give a new seed each time, or the answer will come from the store."""
    goal = "won.jaekyung=yes"
    return Question("odds", line=7, goal=goal, strategies=("overtake",), runs=runs, seed=seed)


def wait_for(job: Job) -> None:
    status = Job.objects.filter(pk=job.pk).values_list("status", flat=True)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (now := status.get()) != Status.DONE:
        if now == Status.FAILED or time.monotonic() > deadline:
            raise SystemExit(f"The job did not finish: {job.payload}")
        time.sleep(POLL_SECONDS)


def job_times() -> tuple[float, float]:
    """Runs a second: from asking to the stored answer, and in one plain call."""
    duel = current("s2e02-death")

    def both(question: Question) -> tuple[float, float]:
        start = time.perf_counter()
        asked = ask(Subject(duel), question, user=AnonymousUser(), free=True)
        wait_for(asked.job)
        middle = time.perf_counter()
        alone = answer(duel.record, question)
        end = time.perf_counter()
        asked.refresh_from_db()
        if asked.result != alone:
            raise SystemExit("The workers and the one process did not do the same work.")
        return alone["runs"] / (middle - start), alone["runs"] / (end - middle)

    both(odds(1000, seed=0))
    rates = [both(odds(MOST_RUNS, seed)) for seed in range(1, ROUNDS + 1)]
    shared, alone = map(median, zip(*rates, strict=True))
    return shared, alone
