"""How long one reader waits, on two sites in turn."""

from collections.abc import Iterable, Sequence
from http.client import HTTPConnection
from statistics import quantiles
from time import perf_counter
from urllib.parse import urlsplit

from benchmarks.sites import Site


def fetch(site: Site, path: str, language: str = "en") -> str:
    connection = HTTPConnection(urlsplit(site.address).netloc, timeout=60)
    try:
        connection.request("GET", path, headers={"Accept-Language": language})
        response = connection.getresponse()
        body = response.read().decode()
    finally:
        connection.close()
    if response.status != 200:
        raise SystemExit(f"{path} answered {response.status}.")
    return body


def percentiles(
    sites: Sequence[Site], addresses: Iterable[Sequence[str]], warming: int
) -> list[float]:
    """Each site's 95th, in ms. The first addresses only warm it."""
    times: list[list[float]] = [[] for _ in sites]
    for path, language in addresses:
        for site, taken in zip(sites, times, strict=True):
            start = perf_counter()
            fetch(site, path, language)
            taken.append(1000 * (perf_counter() - start))
    return [quantiles(taken[warming:], n=20)[-1] for taken in times]
