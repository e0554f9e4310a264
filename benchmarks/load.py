"""Load from wrk, over a list of addresses, with every answer looked at."""

import json
import shutil
import subprocess
from collections import deque
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import NamedTemporaryFile
from time import sleep

CONNECTIONS = 16
SCRIPT = Path(__file__).with_suffix(".lua")
# What an answer must hold. A guarded or waiting page has no board.
A_BOARD = 'class="board board-'
A_MATCH = '"game":'


class Load:
    """Each address is a path and a language. A spell goes on from where the last one stopped."""

    def __init__(
        self, server: str, addresses: Iterable[Sequence[str]], expected: str, *headers: str
    ) -> None:
        if not shutil.which("wrk"):
            raise SystemExit("These rows need wrk on PATH. On Debian: apt install wrk.")
        self.server, self.expected, self.headers = server, expected, headers
        self.lines = deque(f"{language} {path}\n" for path, language in addresses)
        self.sent = self.answered = self.cache_hits = 0

    @property
    def has_repeated(self) -> bool:
        return self.sent > len(self.lines)

    def requests_a_second(self, seconds: int) -> float:
        with NamedTemporaryFile("w") as listed:
            listed.writelines(self.lines)
            listed.flush()
            command = ["wrk", "--threads=1", f"--connections={CONNECTIONS}", "--timeout=30s"]
            command += [f"--duration={seconds}s", f"--script={SCRIPT}", self.server]
            command += [f"--header={header}" for header in self.headers]
            command += ["--", listed.name, self.expected]
            said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        # The server is still answering what wrk left behind, which would slow the next spell.
        sleep(1)
        counts = json.loads(said.splitlines()[-1])
        if counts["wrong"] or not counts["answered"]:
            raise SystemExit(f"{self.server} did not answer well:\n{said}")
        self.sent += counts["sent"]
        self.answered += counts["answered"]
        self.cache_hits += counts["hits"]
        self.lines.rotate(-counts["sent"])
        return float(counts["answered"] / counts["seconds"])
