from disputes import recomputing, voting
from disputes.answers import job
from disputes.answers.subjects import ANSWER, OWN_ANSWER, SAMPLE_ANSWER
from jobs.kinds import JobKind, every, register

for name in (ANSWER, SAMPLE_ANSWER, OWN_ANSWER):
    register(
        JobKind(
            name=name,
            split=job.split,
            run=job.run,
            interim=job.interim,
            combine=job.combine,
            on_done=job.finish,
        )
    )


@every(seconds=30)
def close_due() -> None:
    voting.close_due()


@every(seconds=15)
def recompute_outdated() -> None:
    recomputing.recompute_outdated()
