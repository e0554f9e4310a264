import re

import pytest
from django.urls import resolve

from archive.models import Match
from disputes.models import Dispute
from genius_archive.caching import SHARED_ROUTES
from tests.archive.factories import appear, make_episode, make_match
from tests.disputes.factories import file_worded, make_unrecorded
from tests.genius_archive.routes import templates

pytestmark = pytest.mark.django_db


def may_crawl(robots, address):
    """By RFC 9309, whose wildcards urllib.robotparser lacks: the longest matching rule decides."""
    matching = [
        (len(rule), word == "Allow")
        for word, rule in re.findall(r"^(Allow|Disallow): (\S+)$", robots, re.MULTILINE)
        if re.match(re.escape(rule).replace(r"\*", ".*").replace(r"\$", "$"), address)
    ]
    return max(matching, default=(0, True))[1]


def test_crawlers_are_let_into_these_routes_and_no_others(client):
    robots = client.get("/robots.txt").text
    assert "\nSitemap: http://testserver/sitemap.xml\n" in robots
    routes = {re.sub("<.*?>", "N", one) for one in templates()}
    assert {one for one in routes if may_crawl(robots, one)} == {
        *("/", "/favicon.ico", "/robots.txt", "/sitemap.xml", "/api/v1/docs/"),
        *("/episodes/", "/episodes/N/", "/seasons/N/", "/matches/N/", "/people/", "/people/N/"),
        *("/games/", "/games/N/", "/games/N/sample/", "/errata/", "/evidence/", "/help-wanted/"),
        *("/disputes/", "/disputes/N/", "/cases/", "/cases/N/"),
        *("/analytics/", "/check/", "/lab/", "/tables/"),
    }
    for address in ("/matches/N/?step=3", "/matches/N/?as=ann", "/disputes/?order=new", "/lab/?a"):
        assert not may_crawl(robots, address)


def test_the_sitemap_lists_public_pages_and_gives_nothing_away(client, fan):
    first, final = make_episode(1), make_episode(2)
    duel, decider = make_match(episode=first), make_match(episode=final, kind=Match.Kind.GAME)
    appear("ann", first)
    appear("latecomer", final)
    unrecorded = make_unrecorded(first)
    shown, hidden = (file_worded(fan, unrecorded, title=title) for title in ("Why?", "Why not?"))
    Dispute.objects.filter(pk=hidden.pk).update(hidden=True)

    listed = re.findall("<loc>http://testserver(.*?)</loc>", client.get("/sitemap.xml").text)
    for row in (first, final, first.season, duel, shown):
        assert row.get_absolute_url() in listed
    assert {"/", "/people/ann/", "/games/sun-moon-star/"} <= set(listed)
    # A final's games would tell how long it ran.
    for row in (decider, unrecorded, hidden):
        assert row.get_absolute_url() not in listed
    assert "/people/latecomer/" not in listed
    robots = client.get("/robots.txt").text
    for address in listed:
        assert resolve(address).view_name in SHARED_ROUTES
        assert may_crawl(robots, address)
