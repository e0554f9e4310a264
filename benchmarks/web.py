"""The running site: its pages under load, and how it grows with its data."""

from collections.abc import Iterator
from functools import partial
from urllib.parse import quote

from benchmarks.latency import fetch, percentiles
from benchmarks.load import A_BOARD, A_MATCH, Load
from benchmarks.measuring import Row, in_turn
from benchmarks.sites import Site, new_site, running_site
from benchmarks.trees import release

LOAD_SECONDS = 3
LOAD_ROUNDS = 3
WARMING_REQUESTS = 1_500
ADDRESSES = 10_000
QUERIES = 300
LATENCY_ROUNDS = 40


def waiting_rows() -> Iterator[Row]:
    with running_site(scale=1) as site:
        behind, alone = site.inside("small_question_times")
    yield Row("A small question behind another account's largest", behind, alone, "s", "at most", 3)


def load_rows(site: Site) -> Iterator[Row]:
    """On a server that has answered some 3,000 others, but has drawn none of these positions."""
    addresses = site.inside("replay_addresses", ADDRESSES)
    bare = Load(site.address, [("/bare/", "en")], A_MATCH)
    pages, steps = (Load(site.address, addresses[kind], A_BOARD) for kind in ("pages", "steps"))
    loads = {"bare": bare, "pages": pages, "steps": steps}
    for load in (pages, steps):
        while load.sent < WARMING_REQUESTS:
            load.requests_a_second(2 * LOAD_SECONDS)
    bare.requests_a_second(1)
    rates = in_turn(
        {kind: partial(load.requests_a_second, LOAD_SECONDS) for kind, load in loads.items()},
        LOAD_ROUNDS,
    )
    if pages.has_repeated or steps.has_repeated:
        raise SystemExit("An address was asked for twice. Raise ADDRESSES.")
    for name, kind, target in (("Whole replay pages", "pages", 0.2), ("Steps", "steps", 0.3)):
        name += ", each at a new address, against a bare list"
        yield Row(name, rates[kind], rates["bare"], "requests/s", "at least", target)


def search_row(site: Site) -> Row:
    """The release has its own 13 episodes and 12 disputes, so it often has less to show."""
    warming = QUERIES // 5
    queries = site.inside("search_queries", QUERIES + warming)
    addresses = [(f"/search/?q={quote(text)}", language) for text, language in queries]
    with new_site(release()) as old:
        ours, baseline = percentiles((site, old), addresses, warming)
        for one in (site, old):
            if sum("<mark>" in fetch(one, *address) for address in addresses[:20]) < 5:
                raise SystemExit(f"Search found little at {one.address}.")
    name = "Search with 2,000 disputes, 95th percentile, against the release"
    return Row(name, ours, baseline, "ms", "at most", 1)


def list_rows(large: Site, small: Site) -> Iterator[Row]:
    # Each site has the same shipped disputes, so the first copy has the same number in both.
    (busiest,) = {site.inside("busiest_dispute") for site in (large, small)}
    kinds = {
        "Lists": (
            "/disputes/?page={}",
            "/disputes/?order=votes&page={}",
            "/api/v1/disputes/?page={}",
        ),
        "Tallies": (f"/disputes/{busiest}/", f"/api/v1/disputes/{busiest}/"),
    }
    for name, paths in kinds.items():
        addresses = [
            (path.format(1 + turn % 5), ("en", "ko")[turn % 2])
            for turn in range(LATENCY_ROUNDS)
            for path in paths
        ]
        ours, baseline = percentiles((large, small), addresses, warming=len(addresses) // 5)
        yield Row(f"{name} with 100,000 votes, 95th percentile", ours, baseline, "ms", "at most", 2)


def export_rows(site: Site) -> Iterator[Row]:
    one, ten = site.inside("export_costs")
    name = "Streaming the export of ten archives"
    yield Row(f"{name}, time with its memory traced", ten["s"], one["s"], "s", "at most", 15)
    yield Row(f"{name}, peak memory", ten["MB"], one["MB"], "MB", "at most", 1.5)


def rows() -> Iterator[Row]:
    with running_site(scale=10) as large:
        yield from load_rows(large)
        yield search_row(large)
        with running_site(scale=1) as small:
            yield from list_rows(large, small)
            yield from export_rows(small)
