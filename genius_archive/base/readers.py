"""Telling a person from a crawler, as far as a request shows. It only orders the queue."""

import re

from django.http import HttpRequest

__all__ = ["is_from_a_person"]

# Some crawlers drive a real browser, but name themselves.
CRAWLER = re.compile(r"bot\b|crawl|spider|\+https?:", re.IGNORECASE)


def is_from_a_person(request: HttpRequest) -> bool:
    """Browsers send `Sec-Fetch-Mode` over HTTPS and to localhost, and most programs never do."""
    headers = request.headers
    return "Sec-Fetch-Mode" in headers and not CRAWLER.search(headers.get("User-Agent", ""))
