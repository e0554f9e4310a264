"""Kinds of job that exist to be interrupted. They leave their traces in a folder."""

import os
import random
import signal
import time
from pathlib import Path

from jobs.kinds import JobError, JobKind, register, seeded_chunks


def note(payload, event):
    with (Path(payload["folder"]) / event).open("a") as trace:
        trace.write(f"{os.getpid()}\n")


def wait_while_held(payload):
    while (Path(payload["folder"]) / "hold").exists():
        time.sleep(0.02)


def square(payload, progress):
    """Waits for as long as a file named `hold` exists."""
    note(payload, "started")
    progress(1, 2)
    try:
        wait_while_held(payload)
    finally:
        note(payload, "left")
    return payload["number"] ** 2


def note_stored(job):
    note(job.payload, "stored")


def roll(payload, progress):
    """Its first chunk waits for as long as a file named `hold` exists."""
    note(payload, "started")
    if payload["first"] == 0:
        wait_while_held(payload)
    dice = random.Random(payload["seed"])
    return [dice.randint(1, 6) for _ in range(payload["count"])]


def misbehave(payload, progress):
    note(payload, "started")
    if payload["how"] == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    if payload["how"] == "refuse":
        raise JobError("Nobody holds that card.")
    if payload["how"] == "unstorable":
        return {1, 2}
    raise ZeroDivisionError("a private detail")


register(JobKind(name="square", run=square, on_done=note_stored))
register(JobKind(name="hasty", run=square, seconds=1, keep_days=7))
register(JobKind(name="misbehave", run=misbehave))
register(
    JobKind(
        name="squares",
        run=square,
        split=lambda payload: [payload] * payload["chunks"],
        combine=lambda payload, parts: sum(parts),
    )
)
register(
    JobKind(
        name="tally",
        run=square,
        split=lambda payload: [payload] * payload["chunks"],
        interim=lambda payload, parts: [1 / part for part in parts],
        combine=lambda payload, parts: parts,
    )
)
register(
    JobKind(
        name="roll",
        run=roll,
        split=lambda payload: seeded_chunks(payload, total=50, size=8, seed=payload["seed"]),
        combine=lambda payload, parts: [face for part in parts for face in part],
    )
)
