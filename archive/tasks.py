from archive import reports
from jobs.kinds import JobKind, register

register(JobKind(name=reports.CHECK, run=reports.run_check, on_done=reports.finish_check))
register(
    JobKind(name=reports.COMPLETE, run=reports.run_batch, on_done=reports.finish_batch, keep_days=7)
)
