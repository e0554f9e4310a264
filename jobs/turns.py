"""Whose work runs next, so that nobody's long questions hold up another's short one."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, Max, Q
from django.db.models.functions import Now
from django.utils.timezone import now

from genius_archive.accounts.models import User
from jobs.kinds import KINDS
from jobs.models import UNFINISHED, Chunk, Job, Status

SITE, VISITORS = "", "visitors"
# Whoever has at most this many chunks waiting is served before those who have more.
LIGHT_BACKLOG = 32
# A chunk gives way only once it has proved long, and to work that no idle worker has taken.
LONG_CHUNK = timedelta(seconds=1.5)
UNSERVED = timedelta(seconds=0.5)
# A page that is open asks after its jobs more often than this.
LEFT_AFTER = timedelta(seconds=6)
# An interim result of the first chunk alone rests on too little to be left standing for long.
EARLY_CHUNKS = 4
NEVER = datetime.min.replace(tzinfo=UTC)


def turn_of(person: User | AnonymousUser | None) -> str:
    """Each account has a turn of its own. Visitors share one, and the site has one."""
    if person is None:
        return SITE
    return str(person.pk) if isinstance(person, User) else VISITORS


def rank(*, turn: str, background: bool) -> int:
    """Lower goes first."""
    return 2 if background else int(turn == VISITORS)


@dataclass(frozen=True)
class _Owner:
    rank: int
    turn: str

    @classmethod
    def of(cls, job: Job) -> "_Owner":
        return cls(rank(turn=job.turn, background=job.background), job.turn)


def next_chunk() -> int | None:
    job = _next_job()
    waiting = Chunk.objects.filter(job=job, status=Status.QUEUED).order_by("position")
    chunk_id: int | None = waiting.values_list("pk", flat=True).first() if job else None
    # Another worker may just have taken that job's last chunk.
    return next_chunk() if job and chunk_id is None else chunk_id


def must_give_way(chunk: Chunk) -> bool:
    """Whether this running chunk should free its worker for somebody who has none.

    Only the least deserving does, and never an owner's only chunk for an equal, so all end.
    """
    if not Chunk.objects.filter(pk=chunk.pk, started_at__lt=Now() - LONG_CHUNK).exists():
        return False
    running = _running()
    held = Counter(_Owner.of(each.job) for each in running)

    def desert(each: Chunk) -> tuple[int, int, datetime]:
        owner = _Owner.of(each.job)
        return owner.rank, held[owner], each.started_at or NEVER

    least = max(running, key=desert, default=None)
    job = _next_job() if least == chunk else None
    if least is None or job is None or held[_Owner.of(job)]:
        return False
    own, other = _Owner.of(least.job), _Owner.of(job)
    if other.rank > own.rank or (other.rank == own.rank and held[own] < 2):
        return False
    just_served = Job.objects.filter(turn=job.turn, served_at__gt=Now() - UNSERVED)
    overdue = job.chunks.filter(status=Status.QUEUED, published_at__lt=Now() - UNSERVED)
    return overdue.exists() and not just_served.filter(background=job.background).exists()


def _running() -> list[Chunk]:
    """Not those of a dead worker, which hold no process."""
    live = Chunk.objects.filter(status=Status.RUNNING, lease_expires_at__gt=Now())
    return list(live.select_related("job").only("started_at", "job__turn", "job__background"))


def _next_job() -> Job | None:
    counted = Job.objects.filter(status__in=UNFINISHED).annotate(
        waiting=Count("chunks", filter=Q(chunks__status=Status.QUEUED)), parts=Count("chunks")
    )
    columns = ("kind", "turn", "background", "awaited_at", "created_at")
    jobs = list(counted.filter(waiting__gt=0).only(*columns))
    if len(jobs) < 2:
        return next(iter(jobs), None)
    held = Counter(_Owner.of(chunk.job) for chunk in _running())
    backlog: Counter[_Owner] = Counter()
    for job in jobs:
        backlog[_Owner.of(job)] += job.waiting
    # Finished jobs count too, or someone with many one-chunk jobs would always look new.
    served = Job.objects.filter(served_at__gt=Now() - timedelta(hours=1), background=False)
    last = dict(served.values_list("turn").annotate(Max("served_at")))

    def place(job: Job, waiting: int, parts: int) -> tuple[object, ...]:
        owner = _Owner.of(job)
        if job.background:
            return owner.rank, job.created_at
        is_heavy = backlog[owner] > LIGHT_BACKLOG
        among_owners = owner.rank, is_heavy, held[owner], last.get(job.turn, NEVER)
        is_shown_early = job.kind in KINDS and KINDS[job.kind].interim
        early = min(parts - waiting, EARLY_CHUNKS) if is_shown_early else EARLY_CHUNKS
        return *among_owners, _is_left(job), early, waiting, job.created_at

    return min(jobs, key=lambda job: place(job, job.waiting, job.parts))


def _is_left(job: Job) -> bool:
    """Whether the visitors who waited for it have moved on to other pages."""
    return job.turn == VISITORS and bool(job.awaited_at and job.awaited_at < now() - LEFT_AFTER)
