"""This checkout, and the release that it is measured against."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "d8fa332"
_OUTSIDE = {"DATABASE_URL", "REDIS_URL", "GENIUS_ARCHIVE_URL", "GENIUS_ARCHIVE_DEBUG"}


@dataclass(frozen=True)
class Tree:
    root: Path
    python: Path

    def environment(self) -> dict[str, str]:
        """It names no server of the developer's, and no code but this tree's."""
        kept = {name: value for name, value in os.environ.items() if name not in _OUTSIDE}
        return kept | {"PYTHONPATH": str(self.root)}

    def probe(
        self, name: str, *arguments: object, environment: dict[str, str] | None = None
    ) -> Any:
        """Runs a script of `benchmarks/probes` on this code, and reads the JSON it prints."""
        script = ROOT / "benchmarks" / "probes" / f"{name}.py"
        command = [str(word) for word in (self.python, script, *arguments)]
        done = subprocess.run(
            command,
            cwd=self.root,
            env=environment or self.environment(),
            stdout=subprocess.PIPE,
            check=True,
        )
        return json.loads(done.stdout)


OURS = Tree(ROOT, Path(sys.executable))


@cache
def release() -> Tree:
    """From git, with its own pinned packages, on the same Python. It is kept for the next run."""
    root = (ROOT / ".venv" / f"release-{RELEASE}").resolve()
    if not (root / "manage.py").exists():
        packed = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, stdout=subprocess.PIPE)
        if packed.returncode:
            raise SystemExit(f"The baseline is commit {RELEASE}. Use a clone with its history.")
        root.mkdir(exist_ok=True)
        subprocess.run(["tar", "-x", "-C", root], input=packed.stdout, check=True)
    tree = Tree(root, root / ".venv" / "bin" / "python")
    environment = tree.environment() | {"PYTHON": sys.executable}
    subprocess.run([root / "scripts" / "prepare"], env=environment, stdout=sys.stderr, check=True)
    return tree
