from archive import reports, retired
from jobs.kinds import JobKind, register

register(JobKind(name=reports.CHECK, run=reports.run_check, on_done=reports.finish_check))
register(
    JobKind(name=retired.COMPLETE, run=retired.run_batch, on_done=retired.finish_batch, keep_days=7)
)
