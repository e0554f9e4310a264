from disputes import answering, recomputing, voting
from jobs.kinds import JobKind, every, register

register(
    JobKind(
        name=answering.ANSWER,
        split=answering.split,
        run=answering.run,
        combine=answering.combine,
        on_done=answering.finish,
    )
)


@every(seconds=30)
def close_due() -> None:
    voting.close_due()


@every(seconds=15)
def recompute_outdated() -> None:
    recomputing.recompute_outdated()
