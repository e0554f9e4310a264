"""What a first start costs, and what its first visitor waits for in return."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import psycopg

from benchmarks.measuring import Row, seconds
from benchmarks.sites import Site, new_site
from benchmarks.trees import OURS, Tree, release
from genius_archive.ops.local.home import Home

WORKERS = 2
PATIENCE_SECONDS = 1800
# The release's first pause. Both sides are asked this often.
POLL_SECONDS = 0.7
DISPUTE, RULINGS = "01-hand-over", 5
BROWSER = {"Sec-Fetch-Mode": "navigate", "Accept-Language": "en"}


class _Start(NamedTuple):
    total: float
    serving: float
    reading: float


def rows() -> Iterator[Row]:
    """Once on each tree, with its own content, and with no visitor until the queue is empty."""
    ours, theirs = _first_start(OURS), _first_start(release())
    name = "CPU of a first start, until the queue is empty"
    yield Row(name, ours.total, theirs.total, "CPU-s", "at most", 0.2)
    name = "CPU of a first start, until pages are served"
    yield Row(name, ours.serving, theirs.serving, "CPU-s", "at most", None)
    # The price of the saving: the release has these answers by then, and we have yet to begin.
    name = "The hand-over dispute's rulings, first opened once the queue is empty"
    yield Row(name, ours.reading, theirs.reading, "s", "at most", None)


def opening_rows() -> Iterator[Row]:
    ours, theirs = _opened_at_once(OURS), _opened_at_once(release())
    name = "The hand-over dispute's rulings, opened as soon as a new site serves pages"
    yield Row(name, ours, theirs, "s", "at most", None)


def _first_start(tree: Tree) -> _Start:
    with new_site(tree, WORKERS) as site, _connect(site) as database:
        serving, deadline = _cpu(site), time.monotonic() + PATIENCE_SECONDS
        waiting = "SELECT FROM jobs_job WHERE status IN ('queued', 'running') LIMIT 1"
        while database.execute(waiting).rowcount:
            _pause(deadline)
        total = _cpu(site)
        checked = database.execute("SELECT FROM archive_completion WHERE number = 0").rowcount
        failed = database.execute("SELECT FROM jobs_job WHERE status = 'failed'").rowcount
        if failed or checked != len(list(tree.root.glob("fixtures/records/*.match"))):
            raise SystemExit(f"{failed} jobs failed, and only {checked} matches have a replay.")
        return _Start(total, serving, _reading_time(site))


def _opened_at_once(tree: Tree) -> float:
    with new_site(tree, WORKERS) as site:
        return _reading_time(site)


def _cpu(site: Site) -> float:
    """Of the launcher and all that it started, those that have ended too."""
    launcher, total = psutil.Process(site.launcher), 0.0
    for process in (launcher, *launcher.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            used = process.cpu_times()
            total += used.user + used.system + used.children_user + used.children_system
    return total


def _reading_time(site: Site) -> float:
    with _connect(site) as database:
        [(number,)] = database.execute("SELECT id FROM disputes_dispute WHERE key = %s", [DISPUTE])
        taken = seconds(lambda: _read_until_answered(site, f"/disputes/{number}/"))
        answered = database.execute(
            "SELECT FROM disputes_ruling r JOIN disputes_answer a ON a.id = r.answer_id"
            " WHERE r.dispute_id = %s AND a.result IS NOT NULL",
            [number],
        )
        if answered.rowcount != RULINGS:
            raise SystemExit("The dispute's rulings were not all answered.")
    return taken


def _read_until_answered(site: Site, path: str) -> None:
    """Follows each waiting answer, as a browser does, until it is final."""
    deadline, pages = time.monotonic() + PATIENCE_SECONDS, _fetch(site, path)
    while waiting := re.findall(r'data-poll="(.*?)"', pages):
        _pause(deadline)
        pages = "".join(_fetch(site, unescape(part)) for part in waiting)


def _fetch(site: Site, path: str) -> str:
    request = Request(site.address + path, headers=BROWSER)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return str(response.read().decode())


def _pause(deadline: float) -> None:
    if time.monotonic() > deadline:
        raise SystemExit("The site did not finish its work.")
    time.sleep(POLL_SECONDS)


def _connect(site: Site) -> psycopg.Connection[Any]:
    home = Home(Path(site.environment["GENIUS_ARCHIVE_HOME"]))
    return psycopg.connect(home.database_url(), autocommit=True)
