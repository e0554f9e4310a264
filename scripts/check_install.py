"""Install the project in a new environment, far from the checkout, and use the site.

From a folder or a git URL, pip builds the wheel first.

Usage: python scripts/check_install.py .
       python scripts/check_install.py dist/genius_archive-*.whl
       python scripts/check_install.py git+file:///path/to/the/repository
"""

import os
import re
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

CONSTRAINTS = Path(__file__).resolve().parent.parent / "constraints.txt"
PATIENCE_SECONDS = 240
# A page, its language, and words that come from the templates, catalogue, fixtures or static files.
EXPECTED = [
    ("/", "en", "Genius Archive"),
    ("/accounts/login/", "ko", "계정 만들기"),
    ("/episodes/s2e02/", "en", "/matches/s2e02-death/"),
    ("/matches/s2e02-death/", "en", "</html>"),
    ("/disputes/", "en", "</html>"),
    ("/api/v1/episodes/", "en", "s2e02"),
    ("/static/css/tokens.css", "en", "--garnet"),
    ("/static/css/boards/sun-moon-star.css", "en", ".board-sun-moon-star"),
]


def fetch(url: str, language: str = "en") -> str:
    request = Request(url, headers={"Accept-Language": language})
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return str(response.read().decode())
    except HTTPError as error:
        return f"HTTP {error.code}"


def await_text(url: str, language: str, words: str, *, seconds: float = 0) -> None:
    deadline = time.monotonic() + seconds
    while words not in (page := fetch(url, language)):
        if time.monotonic() > deadline:
            sys.exit(f"{url} lacks {words!r}: {page[:300]}")
        time.sleep(1)
    print(f"ok {url}")


def check(source: str, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    install = ["install", "--quiet", "--no-compile", "--constraint", str(CONSTRAINTS), source]
    subprocess.run([str(programs / "pip"), *install], check=True)

    outside = {"DATABASE_URL", "GENIUS_ARCHIVE_URL", "PYTHONPATH", "REDIS_URL"}
    environment = {name: value for name, value in os.environ.items() if name not in outside}
    environment["GENIUS_ARCHIVE_HOME"] = str(folder / "data")
    command = [str(programs / "genius-archive"), "up", "--port=0", "--workers=1"]
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
    ) as site:
        try:
            said = (re.search(r"running at (\S+)/", line) for line in site.stdout or ())
            address = next((found[1] for found in said if found), None)
            if address is None:
                sys.exit("The installed site did not start.")
            for path, language, words in EXPECTED:
                await_text(address + path, language, words)
            await_text(f"{address}/healthz", "en", '"worker": "ok"', seconds=PATIENCE_SECONDS)
        finally:
            site.terminate()
            site.communicate()
    if site.returncode:
        sys.exit(f"The site stopped with exit code {site.returncode}.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    # In /tmp and open to all, so that PostgreSQL's account can reach it when this runs as root.
    with tempfile.TemporaryDirectory(prefix="genius-install-", dir="/tmp") as name:
        Path(name).chmod(0o755)
        check(sys.argv[1], Path(name))
