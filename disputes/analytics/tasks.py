from disputes.analytics import measuring
from jobs.kinds import JobKind, register

register(
    JobKind(
        name=measuring.STUDY, split=measuring.split, run=measuring.run, combine=measuring.combine
    )
)
