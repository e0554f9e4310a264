from disputes.lab import samples
from jobs.kinds import JobKind, register

register(
    JobKind(
        name=samples.SAMPLE_ANSWER,
        split=samples.split,
        run=samples.run,
        combine=samples.combine,
        on_done=samples.finish,
    )
)
