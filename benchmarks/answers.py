"""How long a fan waits for a new answer, over HTTP and through two real workers."""

import re
import time
from collections import defaultdict
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPResponse
from http.cookies import SimpleCookie
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from benchmarks.measuring import Row
from benchmarks.sites import Site, new_site
from benchmarks.trees import OURS, release
from benchmarks.workers import two_workers

MATCH = "s4e01-main"
# Each has a second point, so that none is among the shipped disputes' questions.
WARMING = {"transfer": "void", "damage": "foul"}
RULINGS = (
    {"transfer": "void", "discard": "nobody"},
    {"transfer": "theft", "foul": "joins", "plant": "foul"},
    {"transfer": "swap", "condemned-winner": "both"},
    {"force": "foul", "theft": "void"},
    {"transfer": "void", "force": "foul", "forgery": "void"},
)
# The same on both trees. Our page asks about this often in its first half second.
POLL_SECONDS = 0.1
PATIENCE_SECONDS = 120
SENTENCE = re.compile(r'class="answer-(sentence|so-far)">([^<]+)')
FULLY_TRIED = re.compile(r"\b1\d\d (tried|tries)")


class Waits(NamedTuple):
    """Seconds from sending the form."""

    first: float
    final: float


class Fan:
    """Signed in to a site whose queue is empty, with `all` or `none` of the completions stored."""

    def __init__(self, site: Site, stored: str) -> None:
        self.host = urlsplit(site.address).netloc
        self.cookies: dict[str, str] = site.probe("asking", MATCH, stored)

    def ask(self, ruling: dict[str, str]) -> Waits:
        """Sends the lab's form, opens the page that it leads to, and polls as its script would."""
        address = f"/lab/matches/{MATCH}/"
        token = _find(r'name="csrfmiddlewaretoken" value="([^"]+)', self._send(address)[1])
        form = {f"ruling-{point}": reading for point, reading in ruling.items()}
        form |= {"kind": "whatif", "csrfmiddlewaretoken": token}
        start, first = time.perf_counter(), None
        page = self._send(self._send(address, form)[0].headers["Location"])[1]
        # A page that does not poll had the answer stored.
        poll = _find(r'data-answer="\w+" data-poll="([^"]+)', page)
        while (waited := time.perf_counter() - start) < PATIENCE_SECONDS:
            if shown := SENTENCE.search(page):
                first = first or waited
                if "elimination candidate" not in shown[2]:
                    raise SystemExit(f"This is no answer to {ruling}: {shown[2]}")
            if "data-poll" not in page:
                break
            time.sleep(POLL_SECONDS)
            page = self._send(poll)[1]
        if first is None or "data-poll" in page or not FULLY_TRIED.search(page):
            raise SystemExit(f"The what-if {ruling} did not end with 100 matches tried:\n{page}")
        return Waits(first, waited)

    def _send(self, path: str, form: dict[str, str] | None = None) -> tuple[HTTPResponse, str]:
        headers = {"Cookie": "; ".join(map("=".join, self.cookies.items()))}
        if form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        connection = HTTPConnection(self.host, timeout=PATIENCE_SECONDS)
        try:
            connection.request("POST" if form else "GET", path, urlencode(form or {}), headers)
            response = connection.getresponse()
            text = response.read().decode()
        finally:
            connection.close()
        if response.status != (302 if form else 200):
            raise SystemExit(f"{path} answered {response.status}.")
        for header in response.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: one.value for name, one in SimpleCookie(header).items()}
        return response, text


def _find(pattern: str, page: str) -> str:
    if not (found := re.search(pattern, page)):
        raise SystemExit(f"The page lacks {pattern}.")
    return found[1]


def whatif_rows(ours: Site, released: Site) -> Iterator[Row]:
    """The release has all of the match's completions stored throughout, and gives one answer."""
    fans = {"release": Fan(released, "all"), "stored": Fan(ours, "all")}
    taken: dict[str, list[Waits]] = defaultdict(list)
    with two_workers(released.tree, released.environment), two_workers(OURS, ours.environment):
        for fan in fans.values():
            fan.ask(WARMING)
        for ruling in RULINGS:
            for name, fan in fans.items():
                taken[name].append(fan.ask(ruling))
            # A point that this record never consults makes it another question. Working it
            # out stores the completions again, for the next round.
            taken["none"].append(Fan(ours, "none").ask(ruling | {"destroy": "void"}))
    baseline = median(waits.final for waits in taken["release"])
    for name, how in (("stored", "completions stored"), ("none", "none stored on our side")):
        first, final = map(median, zip(*taken[name], strict=True))
        yield Row(f"A new what-if's first answer, {how}", first, baseline, "s", "at most", 0.25)
        yield Row(f"Its final answer, {how}", final, baseline, "s", "at most", None)


def rows() -> Iterator[Row]:
    with new_site() as ours:
        with new_site(release()) as released:
            yield from whatif_rows(ours, released)
        with two_workers(OURS, ours.environment):
            rate, alone = ours.inside("job_times")
    yield Row("A large odds job on two workers", rate, alone, "runs/s", "at least", 1.7)
