"""Anonymous pages and steps behind nginx, with the shipped configuration and over HTTPS."""

import gzip
from collections.abc import Iterator, Sequence
from contextlib import closing
from random import Random
from statistics import mean, median

from benchmarks.load import A_BOARD, A_MATCH, Load
from benchmarks.measuring import Row
from benchmarks.nginx import Proxy, nginx_before
from benchmarks.sites import Site, running_site

ADDRESSES = 1000
# Enough other addresses for each web process to have loaded nearly every replay.
WARMING_REQUESTS, WARMING_SECONDS = 500, 5
# Together half the life of a copy: as many misses a second as twice the addresses would keep up.
CACHED_SECONDS, ROUNDS = 10, 3
BARE_SECONDS = 2
ENCODINGS = "gzip, deflate, br, zstd"
SPELLINGS = {
    "ko": (
        "ko-KR,ko;q=0.9,en-US;q=0.8,en;q=0.7",
        "ko-KR,ko;q=0.9",
        "ko-KR,ko;q=0.8,en-US;q=0.5,en;q=0.3",
        "ko,en;q=0.9,en-US;q=0.8",
    ),
    "en": (
        "en-US,en;q=0.9",
        "en-US,en;q=0.5",
        "en-GB,en-US;q=0.9,en;q=0.8",
        "en-US,en;q=0.9,ko;q=0.8",
        "de-DE,de;q=0.9,en-US;q=0.8,en;q=0.7",
        "ja",
    ),
}


def cache_rows(site: Site) -> Iterator[Row]:
    """From an empty cache, with every address as likely as another. Every miss is in the time."""
    rng, found = Random(0), site.inside("replay_addresses", ADDRESSES)
    mixed = rng.sample(found["pages"] + found["steps"], 2 * ADDRESSES)
    asked, others = mixed[:ADDRESSES], mixed[ADDRESSES:]
    bare = Load(site.address, [("/bare/", "en")], A_MATCH)
    bare.requests_a_second(BARE_SECONDS)
    warming = Load(site.address, others, A_BOARD)
    while warming.answered < WARMING_REQUESTS:
        warming.requests_a_second(WARMING_SECONDS)
    visits = [(path, spelling) for path, language in asked for spelling in SPELLINGS[language]]
    with nginx_before(site.address) as proxy:
        # wrk cannot look inside gzip, so the pages are read afterwards.
        cached = Load(
            proxy.address, rng.sample(visits, len(visits)), "", f"Accept-Encoding: {ENCODINGS}"
        )
        rounds = [
            (cached.requests_a_second(CACHED_SECONDS), bare.requests_a_second(BARE_SECONDS))
            for _ in range(ROUNDS)
        ]
        _check(proxy, asked)
    # Our median would drop the round that fills the cache.
    ours, baseline = mean(rate for rate, _ in rounds), median(rate for _, rate in rounds)
    hits = cached.cache_hits / cached.answered
    name = f"Anonymous pages and steps behind nginx, {ADDRESSES:,} addresses, {hits:.1%} hits"
    yield Row(name, ours, baseline, "requests/s", "at least", 5)


def _check(proxy: Proxy, addresses: Sequence[Sequence[str]]) -> None:
    with closing(proxy.connect()) as connection:
        for path, language in addresses:
            headers = {"Accept-Language": SPELLINGS[language][0], "Accept-Encoding": ENCODINGS}
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            page = gzip.decompress(response.read()).decode()
            if A_BOARD not in page or response.headers["Content-Language"] != language:
                raise SystemExit(f"{path} is not a replay in the language {language}.")


def rows() -> Iterator[Row]:
    with running_site(scale=1) as site:
        yield from cache_rows(site)
