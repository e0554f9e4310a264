from archive.contributions import own_records, verdicts
from jobs.kinds import JobKind, every, register

register(JobKind(name=verdicts.KIND, run=verdicts.run, on_done=verdicts.finish, seconds=300))
every(seconds=600)(own_records.forget_expired)
