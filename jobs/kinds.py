"""What an application tells the queue about its work, from its `tasks` module."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from celery import current_app, shared_task

from jobs.models import Job

Payload = dict[str, Any]
# Reports (done, total). Cheap enough to call in a loop.
Progress = Callable[[float, float], None]


class JobError(Exception):
    """A failure that another attempt would not mend. Its message is shown to whoever asked."""


@dataclass(frozen=True, kw_only=True)
class JobKind:
    name: str
    # Works out one chunk's JSON result. It may run twice, so it must write nothing.
    run: Callable[[Payload, Progress], Any]
    # Cuts a job's payload into its chunks' payloads. Without it a job is one chunk.
    split: Callable[[Payload], Sequence[Payload]] | None = None
    # Makes the job's result from its payload and its chunks' results, in the order of `split`.
    combine: Callable[[Payload, list[Any]], Any] | None = None
    # Makes something to show meanwhile, or None, from the results of the first chunks. They are
    # fetched only if it reads them.
    interim: Callable[[Payload, Iterable[Any]], Any] | None = None
    # Runs exactly once, in the transaction that stores the result. Writes belong here.
    on_done: Callable[[Job], None] | None = None
    # A chunk that takes longer fails the job.
    seconds: int = 600
    # A finished job that no row refers to is deleted after so long. None keeps it, as a cache.
    keep_days: int | None = None

    def __post_init__(self) -> None:
        if self.split and not self.combine:
            raise ValueError(f"The kind {self.name!r} splits its work but does not combine it.")


KINDS: dict[str, JobKind] = {}


def register(kind: JobKind) -> JobKind:
    if KINDS.setdefault(kind.name, kind) is not kind:
        raise ValueError(f"There is already a kind of job named {kind.name!r}.")
    return kind


def seeded_chunks(payload: Payload, *, total: int, size: int, seed: int) -> list[Payload]:
    """Copies of `payload` that share `total` runs, each with `first`, `count` and a `seed`.

    The cut depends only on the arguments, so any number of workers gives the same answer.
    """
    chunks = []
    for first in range(0, total, size):
        own_seed = int.from_bytes(hashlib.sha256(f"{seed}:{first}".encode()).digest()[:6])
        count = min(size, total - first)
        chunks.append({**payload, "first": first, "count": count, "seed": own_seed})
    return chunks


def every(
    *, seconds: float, queue: str | None = None
) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """Have beat run a function at its start and then periodically. It must be safe to repeat."""

    def schedule(function: Callable[[], None]) -> Callable[[], None]:
        name = f"{function.__module__}.{function.__name__}"
        shared_task(name=name)(function)
        options = {"priority": 0, "expires": max(seconds, 600), "queue": queue}
        current_app.conf.beat_schedule[name] = {
            "task": name,
            "schedule": seconds,
            "options": options,
            # Beat forgets its runs when it stops. Otherwise frequent restarts would put it off.
            "last_run_at": datetime.fromtimestamp(0, UTC),
        }
        return function

    return schedule
