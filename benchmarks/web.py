"""The running site: its pages under load, and how it grows with its data."""

from collections.abc import Iterator
from functools import partial
from http.client import HTTPConnection
from statistics import quantiles
from urllib.parse import quote, urlsplit

from benchmarks.load import A_BOARD, A_MATCH, Load
from benchmarks.measuring import Row, in_turn, seconds
from benchmarks.sites import Site, running_site

LOAD_SECONDS = 4
LOAD_ROUNDS = 3
WARMING_SECONDS = 15
ADDRESSES = 10_000
LATENCY_ROUNDS = 60


def fetch(site: Site, path: str) -> None:
    connection = HTTPConnection(urlsplit(site.address).netloc, timeout=60)
    try:
        connection.request("GET", path)
        response = connection.getresponse()
        response.read()
    finally:
        connection.close()
    if response.status != 200:
        raise SystemExit(f"{path} answered {response.status}.")


def waiting_rows() -> Iterator[Row]:
    with running_site(scale=1) as site:
        behind, alone = site.inside("small_question_times")
    yield Row("A small question behind another account's largest", behind, alone, "s", "at most", 3)


def load_rows(site: Site) -> Iterator[Row]:
    """On a server that has been running a while, but has drawn none of these positions."""
    addresses = site.inside("replay_addresses", ADDRESSES)
    bare = Load(site.address, [("/bare/", "en")], A_MATCH)
    pages, steps = (Load(site.address, addresses[kind], A_BOARD) for kind in ("pages", "steps"))
    loads = {"bare": bare, "pages": pages, "steps": steps}
    for load, spell in ((pages, WARMING_SECONDS), (steps, WARMING_SECONDS), (bare, 1)):
        load.requests_a_second(spell)
    rates = in_turn(
        {kind: partial(load.requests_a_second, LOAD_SECONDS) for kind, load in loads.items()},
        LOAD_ROUNDS,
    )
    if pages.has_repeated or steps.has_repeated:
        raise SystemExit("An address was asked for twice. Raise ADDRESSES.")
    for name, kind, target in (("Whole replay pages", "pages", 0.2), ("Steps", "steps", 0.3)):
        name += ", each at a new address, against a bare list"
        yield Row(name, rates[kind], rates["bare"], "requests/s", "at least", target)


def growth_rows(large: Site, small: Site) -> Iterator[Row]:
    busiest = {site.address: site.inside("busiest_dispute") for site in (large, small)}
    kinds = {
        "Lists": ("/disputes/", "/disputes/?order=votes", "/api/v1/disputes/"),
        "Search": (f"/search/?q={quote('양도')}", "/search/?q=card"),
        "Tallies": ("/disputes/{busiest}/", "/api/v1/disputes/{busiest}/"),
    }
    for name, paths in kinds.items():
        times: dict[str, list[float]] = {large.address: [], small.address: []}
        for number in range(-LATENCY_ROUNDS // 6, LATENCY_ROUNDS):
            for site in (large, small):
                for path in paths:
                    taken = seconds(
                        partial(fetch, site, path.format(busiest=busiest[site.address]))
                    )
                    # The first rounds only warm the caches.
                    times[site.address] += [1000 * taken] * (number >= 0)
        ours, baseline = (quantiles(taken, n=20)[-1] for taken in times.values())
        yield Row(f"{name} with 100,000 votes, 95th percentile", ours, baseline, "ms", "at most", 2)
    large.inside("multiply_archive", 10)
    ours, baseline = large.inside("export_memory"), small.inside("export_memory")
    yield Row("Streaming the full export, peak memory", ours, baseline, "MB", "at most", 1.5)


def rows() -> Iterator[Row]:
    with running_site(scale=1) as small, running_site(scale=10) as large:
        yield from load_rows(large)
        yield from growth_rows(large, small)
