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

from benchmarks.measuring import Row
from benchmarks.sites import Site, new_site
from benchmarks.trees import OURS, Tree, release
from genius_archive.ops.local.home import Home

WORKERS = 2
PATIENCE_SECONDS = 1800
# The release's first pause. Both sides are asked this often.
POLL_SECONDS = 0.7
DISPUTE, RULINGS = "01-hand-over", 5
BROWSER = {"Sec-Fetch-Mode": "navigate", "Accept-Language": "en"}
SHOWS_AN_ANSWER = re.compile(r'class="answer-(sentence|so-far)"')


class _Wait(NamedTuple):
    """Seconds until every ruling shows an answer, and until the search has ended for them all."""

    first: float
    final: float


class _Start(NamedTuple):
    total: float
    serving: float
    wait: _Wait


def rows() -> Iterator[Row]:
    """Once on each tree, with its own content, and with no visitor until the queue is empty."""
    ours, theirs = _first_start(OURS), _first_start(release())
    name = "CPU of a first start, until the queue is empty"
    yield Row(name, ours.total, theirs.total, "CPU-s", "at most", 0.2)
    name = "CPU of a first start, until pages are served"
    yield Row(name, ours.serving, theirs.serving, "CPU-s", "at most", None)
    # The price of the saving: the release has these answers by then, and we have yet to begin.
    yield from _wait_rows("once the queue is empty", ours.wait, theirs.wait)


def opening_rows() -> Iterator[Row]:
    yield from _wait_rows("as a new site starts", _opened_at_once(OURS), _opened_at_once(release()))


def _wait_rows(when: str, ours: _Wait, theirs: _Wait) -> Iterator[Row]:
    """The release's first answers are its final ones. Ours also search for other winners."""
    name = f"The hand-over dispute, opened {when}"
    yield Row(f"{name}: first answers", ours.first, theirs.first, "s", "at most", None)
    yield Row(f"{name}: final answers", ours.final, theirs.final, "s", "at most", None)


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


def _opened_at_once(tree: Tree) -> _Wait:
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


def _reading_time(site: Site) -> _Wait:
    with _connect(site) as database:
        [(number,)] = database.execute("SELECT id FROM disputes_dispute WHERE key = %s", [DISPUTE])
        taken = _read_until_answered(site, f"/disputes/{number}/")
        answered = database.execute(
            "SELECT FROM disputes_ruling r JOIN disputes_answer a ON a.id = r.answer_id"
            " WHERE r.dispute_id = %s AND a.result IS NOT NULL",
            [number],
        )
        if answered.rowcount != RULINGS:
            raise SystemExit("The dispute's rulings were not all answered.")
    return taken


def _read_until_answered(site: Site, path: str) -> _Wait:
    """Follows each waiting answer, as a browser does."""
    start, first = time.monotonic(), None
    pages = [_fetch(site, path)]
    while waiting := re.findall(r'data-poll="(.*?)"', "".join(pages)):
        _pause(start + PATIENCE_SECONDS)
        pages = [_fetch(site, unescape(part)) for part in waiting]
        if not first and all(map(SHOWS_AN_ANSWER.search, pages)):
            first = time.monotonic() - start
    final = time.monotonic() - start
    return _Wait(first or final, final)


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
