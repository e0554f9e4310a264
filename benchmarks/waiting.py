"""How long a small question waits while another account has queued all that it may."""

import time
from itertools import count

from archive.models import Revision
from benchmarks.jobs import PATIENCE_SECONDS, POLL_SECONDS, current, two_workers
from benchmarks.measuring import pair, seconds
from disputes.answers.asking import ask
from disputes.answers.subjects import Subject
from disputes.answers.validation import MOST_RUNS
from genius_archive.accounts.models import User
from jobs.models import Chunk, Job, Status
from jobs.queue import cancel
from replay.analysis.questions import Question

ROUNDS = 5


def small_question_times() -> tuple[float, float]:
    """From asking to the answer: behind the other account's work, and with idle workers."""
    duel, laser, numbers = current("s2e02-death"), current("s2e05-death"), count(1)

    def by_one_account(*asked: tuple[Revision, Question]) -> list[Job]:
        user = User.objects.create(username=f"asker{next(numbers)}")
        return [ask(Subject(match), question, user=user).job for match, question in asked]

    def odds(runs: int | None) -> Question:
        # A new seed each time, or the answer would come from the store.
        return Question(
            "odds",
            line=7,
            goal="won.jaekyung=yes",
            strategies=("overtake",),
            runs=runs,
            seed=next(numbers),
        )

    def small() -> float:
        return seconds(lambda: _wait(*by_one_account((duel, odds(None)))))

    def behind() -> float:
        largest = Question("advise", line=9, seat="yoonsun", runs=MOST_RUNS, seed=next(numbers))
        theirs = by_one_account((laser, largest), (duel, odds(MOST_RUNS)))
        while Chunk.objects.filter(job__in=theirs, status=Status.DONE).count() < 4:
            time.sleep(POLL_SECONDS)
        taken = small()
        for job in theirs:
            cancel(job=job)
        # A worker takes a moment to notice.
        small()
        return taken

    with two_workers():
        small()
        return pair(behind, small, ROUNDS)


def _wait(job: Job) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not job.is_finished and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)
        job.refresh_from_db(fields=["status"])
    if job.status != Status.DONE:
        raise SystemExit("The small question was not answered.")
