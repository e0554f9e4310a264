from archive.contributions import own_records, uploads, verdicts
from jobs.kinds import JobKind, every, register

register(JobKind(name=verdicts.KIND, run=verdicts.run, on_done=verdicts.finish, seconds=300))
register(JobKind(name=uploads.KIND, run=uploads.run, seconds=60))
every(seconds=600)(own_records.forget_expired)
every(seconds=600)(uploads.forget_expired)
