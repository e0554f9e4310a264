"""A hundred live tables, and what they cost everyone else.

The games take turns. Half of the tables have one person and half have two, and strong computers
fill the usual number of seats. Each person does what the page's script does.
"""

import json
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from itertools import cycle
from random import Random
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlencode, urlsplit

from benchmarks.latency import fetch
from benchmarks.measuring import Row, seconds
from benchmarks.sites import Site, running_site
from replay.core.registry import game_slugs, get_game

TABLES = 100
# From seeing that it is their turn to moving.
THINKING_SECONDS = (5, 15)
POLL_SECONDS = 1
SETTLING_SECONDS, MEASURED_SECONDS, ROUNDS = 15, 20, 3
PAGES = ("/", "/episodes/s2e02/", "/games/status-exchange/", "/disputes/", "/matches/s2e02-death/")
CSRF = "b" * 32


@dataclass
class Tally:
    moves: int = 0
    faults: list[str] = field(default_factory=list)
    # From sending a move until another person's page has it, in seconds.
    delays: list[float] = field(default_factory=list)


@dataclass
class Match:
    key: str
    secrets: dict[str, str]
    # For each person: when the other sent a move that they have yet to see.
    unseen: dict[str, float] = field(default_factory=dict)
    is_over: bool = False


class Browser:
    def __init__(self, site: Site) -> None:
        self.link = HTTPConnection(urlsplit(site.address).netloc, timeout=60)

    def ask(self, path: str, body: str | None = None, **headers: str) -> str:
        self.link.request("POST" if body else "GET", path, body, headers)
        response = self.link.getresponse()
        text = response.read().decode()
        if response.will_close:
            self.link.close()
        if response.status >= 400:
            raise OSError(f"{path} answered {response.status}")
        return text


def open_match(site: Site, slug: str, people: int) -> Match:
    seats: list[dict[str, str]] = [
        {"name": name, "by": "person"} for name in ("ann", "bo")[:people]
    ]
    seats += [{"by": "computer"}] * (get_game(slug).cast.players[1] - people)
    body = json.dumps({"game": slug, "seats": seats})
    opened = json.loads(
        Browser(site).ask("/api/v1/tables/", body, **{"Content-Type": "application/json"})
    )
    return Match(opened["key"], opened["secrets"])


class Person(threading.Thread):
    def __init__(
        self, site: Site, match: Match, name: str, tally: Tally, stop: threading.Event
    ) -> None:
        super().__init__(daemon=True)
        self.site, self.match, self.who, self.tally, self.stop = site, match, name, tally, stop
        self.rng = Random(f"{match.key} {name}")
        self.page = f"/tables/{match.key}/{match.secrets[name]}/"
        self.facts: dict[str, str] = {}
        self.move_at: float | None = None

    def run(self) -> None:
        self.stop.wait(self.rng.uniform(0, SETTLING_SECONDS / 3))
        self.browser = Browser(self.site)
        try:
            self.read(self.browser.ask(self.page))
            while not (self.stop.wait(POLL_SECONDS) or self.match.is_over):
                self.poll()
                if self.move_at and time.monotonic() > self.move_at:
                    self.move()
        except OSError as error:
            self.tally.faults.append(str(error))
        self.browser.link.close()

    def read(self, html: str) -> None:
        self.facts |= re.findall(r'data-(poll|pulse|step|ended)="([^"]*)"', html)
        self.match.is_over |= "ended" in self.facts
        can_move = re.search(r'name="(move|compose)" value="(?![^"]* forfeit")', html)
        thinking = self.rng.uniform(*THINKING_SECONDS)
        self.move_at = (self.move_at or time.monotonic() + thinking) if can_move else None

    def part(self) -> str:
        return f"{self.page}?part=table&seen={self.facts['step']}"

    def poll(self) -> None:
        sent = self.match.unseen.pop(self.who, None)
        address = f"/tables/{self.match.key}/pulse"
        if self.browser.ask(address, **{"X-Pulse": self.facts["poll"]}) != self.facts["pulse"]:
            self.read(self.browser.ask(self.part()))
            self.tally.delays += [time.monotonic() - sent] if sent else []

    def move(self) -> None:
        # A real person has the page's buttons. This request is extra load.
        address, seat = f"/api/v1/tables/{self.match.key}/", self.match.secrets[self.who]
        seen: Any = json.loads(self.browser.ask(f"{address}?since=9999", **{"X-Seat": seat}))
        self.move_at, sent = None, time.monotonic()
        if seen["moves"]:
            form = {"step": seen["step"], "move": self.rng.choice(seen["moves"])}
            headers = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": CSRF}
            self.read(
                self.browser.ask(
                    self.part(), urlencode(form), Cookie=f"csrftoken={CSRF}", **headers
                )
            )
            self.match.unseen |= {other: sent for other in self.match.secrets if other != self.who}
            self.tally.moves += 1


@contextmanager
def live_tables(site: Site, matches: list[Match], tally: Tally) -> Iterator[None]:
    """A match that ends is followed by another of its game, so that a hundred are always live."""
    stop, slugs, people = threading.Event(), game_slugs(), list[Person]()

    def seat(match: Match) -> None:
        for name in match.secrets:
            people.append(Person(site, match, name, tally, stop))
            people[-1].start()

    def keep_full() -> None:
        while not stop.wait(1):
            for number, match in enumerate(matches):
                if match.is_over:
                    matches[number] = open_match(
                        site, slugs[number % len(slugs)], len(match.secrets)
                    )
                    seat(matches[number])

    for match in matches:
        seat(match)
    keeper = threading.Thread(target=keep_full)
    keeper.start()
    try:
        yield
    finally:
        stop.set()
        for thread in (keeper, *people):
            thread.join()


def page_times(site: Site) -> list[float]:
    """In milliseconds, for one reader who opens five pages a second at most."""
    times, end = [], time.monotonic() + MEASURED_SECONDS
    for path in cycle(PAGES):
        times.append(1000 * seconds(lambda: fetch(site, path)))  # noqa: B023
        time.sleep(0.2)
        if time.monotonic() > end and path == PAGES[-1]:
            break
    return times


def rows() -> Iterator[Row]:
    slugs, tally = game_slugs(), Tally()
    idle: list[float] = []
    busy: list[float] = []
    with running_site(scale=1, workers=2) as site:
        for path in PAGES * 8:
            fetch(site, path)
        matches = [
            open_match(site, slugs[number % len(slugs)], 1 + (number < TABLES // 2))
            for number in range(TABLES)
        ]
        for _ in range(ROUNDS):
            with live_tables(site, matches, tally):
                time.sleep(SETTLING_SECONDS)
                busy += page_times(site)
            time.sleep(3)
            idle += page_times(site)
    if tally.faults:
        raise SystemExit(f"The tables did not hold: {tally.faults[:3]}")
    rate = tally.moves / ROUNDS / (SETTLING_SECONDS + MEASURED_SECONDS)
    name = f"Ordinary pages beside {TABLES} live tables ({rate:.1f} people's moves a second)"
    yield Row(f"{name}, mean", sum(busy) / len(busy), sum(idle) / len(idle), "ms", "at most", 2)
    yield Row("The same, median", median(busy), median(idle), "ms", "at most", 2)
    slow_busy, slow_idle = (quantiles(times, n=20)[-1] for times in (busy, idle))
    yield Row("The same, 95th percentile", slow_busy, slow_idle, "ms", "at most", 2)
    delay = quantiles(tally.delays, n=100)[-1]
    yield Row("A move reaching another seat, 99th percentile", delay, 2, "s", "at most", 1)
