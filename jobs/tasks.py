from celery import shared_task
from django.conf import settings

from genius_archive.accounts import housekeeping
from jobs import broker, pruning, recovery, runner
from jobs.kinds import every

shared_task(name=broker.RUN_CHUNK)(runner.run_next)
every(seconds=settings.JOBS_SWEEP_SECONDS)(recovery.sweep)
every(seconds=3600)(housekeeping.forget_expired)
every(seconds=3600)(pruning.prune)
