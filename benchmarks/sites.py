"""Throw-away sites on loopback, each with its own PostgreSQL and Redis."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.trees import OURS, ROOT, Tree


@dataclass(frozen=True)
class Site:
    tree: Tree
    address: str
    environment: dict[str, str]
    launcher: int

    def inside(self, *arguments: object) -> Any:
        """Runs a function of `benchmarks.inside` against the database of a site of ours."""
        command = [sys.executable, "-m", "benchmarks.inside", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=ROOT, env=self.environment, stdout=subprocess.PIPE, check=True
        )
        return json.loads(done.stdout)

    def probe(self, name: str, *arguments: object) -> Any:
        return self.tree.probe(name, *arguments, environment=self.environment)


@contextmanager
def new_site(tree: Tree = OURS, workers: int = 0) -> Iterator[Site]:
    """As a first start leaves it, from the moment that it serves pages."""
    # In /tmp and open to all, so that PostgreSQL's account can reach it when this runs as root.
    with tempfile.TemporaryDirectory(prefix="genius-bench-", dir="/tmp") as folder:
        Path(folder).chmod(0o755)
        environment = tree.environment() | {
            "GENIUS_ARCHIVE_HOME": f"{folder}/data",
            "DJANGO_SETTINGS_MODULE": "benchmarks.settings",
        }
        command = [str(tree.python), "manage.py", "up", "--port=0", f"--workers={workers}"]
        with subprocess.Popen(
            command, cwd=tree.root, env=environment, stdout=subprocess.PIPE, text=True
        ) as up:
            try:
                said = (re.search(r"running at (\S+)/", line) for line in up.stdout or ())
                address = next((found[1] for found in said if found), None)
                if address is None:
                    raise SystemExit("The site did not start.")
                yield Site(tree, address, environment, up.pid)
            finally:
                up.terminate()
                up.communicate()


@contextmanager
def running_site(scale: int, workers: int = 0) -> Iterator[Site]:
    """With the shipped archive, `scale` times 200 disputes and 10,000 votes, and no job running."""
    with new_site(OURS, workers) as site:
        site.inside("fill", scale)
        yield site
