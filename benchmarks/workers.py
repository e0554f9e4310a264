"""Workers for a site that was started without any."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.trees import OURS, Tree


@contextmanager
def two_workers(tree: Tree = OURS, environment: dict[str, str] | None = None) -> Iterator[None]:
    """Behind the pages, as `up` runs them. By default they serve the site of this process."""
    command = ["nice", str(tree.python), "-m", "celery", "--quiet", "-A", "genius_archive.celery"]
    command += ["worker", "--concurrency=2", "--queues=celery", "--without-mingle"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, cwd=tree.root, env=environment, stdout=quiet, stderr=quiet
    ) as worker:
        try:
            yield
        finally:
            worker.terminate()
