"""How long a small question waits while another account has queued all that it may."""

import time
from itertools import count

from archive.models import Revision
from benchmarks.jobs import POLL_SECONDS, current, odds, wait_for
from benchmarks.measuring import pair, seconds
from benchmarks.workers import two_workers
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

    def small() -> float:
        return seconds(lambda: wait_for(*by_one_account((duel, odds(None, next(numbers))))))

    def behind() -> float:
        largest = Question("advise", line=9, seat="yoonsun", runs=MOST_RUNS, seed=next(numbers))
        theirs = by_one_account((laser, largest), (duel, odds(MOST_RUNS, next(numbers))))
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
