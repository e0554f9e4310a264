"""Visitors take turns behind a real nginx with the shipped configuration."""

import gzip
import re
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from django.test import Client

from archive.models import Progress
from archive.tables.models import Table
from benchmarks.nginx import nginx_before
from disputes.models import Dispute
from genius_archive import caching
from tests.api.support import Api
from tests.archive.factories import make_episode, make_match
from tests.disputes.factories import file_worded, make_unrecorded
from tests.support.accounts import client_for
from tests.support.servers import eventually

KOREAN = ("Accept-Language", "ko-KR,ko;q=0.9,en-US;q=0.8,en;q=0.7")
TOKEN = re.compile(rb'name="csrfmiddlewaretoken" value="\w+"')
# In this order. Those whom nginx might take for another come before that other, and after.
VISITORS = {
    "capitals": [("Cookie", "Watched=0")],
    "twice": [("Cookie", "watched=0; watched=all")],
    "two headers": [("Cookie", "theme=light"), ("Cookie", "watched=0")],
    "another port": [("Host", "127.0.0.1:1")],
    "English": [("Accept-Language", "en-US,en;q=0.9")],
    "Korean": [KOREAN],
    "Korean by weight": [("Accept-Language", "en;q=0.5,ko")],
    "Korean by choice": [("Cookie", "django_language=ko")],
    "English by choice": [KOREAN, ("Cookie", "django_language=en")],
    "guarded": [("Cookie", "watched=0")],
    "guarded in the light": [("Cookie", "watched=0; theme=light")],
    "light": [("Cookie", "theme=light")],
    "unguarded": [("Cookie", "watched=all")],
    "twice the other way": [("Cookie", "watched=all; watched=0")],
}


@pytest.fixture
def start_nginx(program, live_server, transactional_db, settings):
    program("nginx")
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    with ExitStack() as stack:
        yield lambda changes=None: stack.enter_context(nginx_before(live_server.url, changes))


def ask(proxy, path, headers=(), method="GET"):
    with closing(proxy.connect()) as connection:
        connection.putrequest(method, path, "Host" in dict(headers), skip_accept_encoding=True)
        for name, value in headers:
            connection.putheader(name, value)
        connection.endheaders()
        response = connection.getresponse()
        return SimpleNamespace(status=response.status, head=response.headers, body=response.read())


def misled(proxy, paths, visitors):
    """Who got something other than what the site itself would have given them, and where."""
    wrong, site = set(), Client()
    for path in paths:
        for name, headers in visitors.items():
            cookies = "; ".join(value for header, value in headers if header == "Cookie")
            sent = {"Host": proxy.address.removeprefix("https://"), **dict(headers)}
            own = site.get(path, headers=sent | {"Cookie": cookies}, secure=True)
            got = ask(proxy, path, headers)
            if (got.status, TOKEN.sub(b"", got.body)) != (
                own.status_code,
                TOKEN.sub(b"", own.content),
            ):
                wrong.add(name)
    return wrong


def signed_in(user):
    return [("Cookie", f"sessionid={client_for(user).cookies['sessionid'].value}")]


def test_nobody_gets_another_visitors_page(start_nginx, fan, moderator):
    proxy, match = start_nginx(), make_match()
    page = match.get_absolute_url()
    hidden = file_worded(fan, make_unrecorded(match.episode))
    Dispute.objects.update(hidden=True)
    host = Client()
    seat = host.post("/tables/new/sun-moon-star/", {"level": "easy"}).url
    known = {
        "signed in": signed_in(fan),
        "moderator": signed_in(moderator),
        "seated": [("Cookie", f"tables={host.cookies['tables'].value}")],
        "seat by API": [("X-Seat", seat.split("/")[-2])],
        "token": [("Authorization", f"Bearer {Api(fan).secret}")],
    }
    step = f"{page}?part=replay&step=2"
    assert misled(proxy, [page], VISITORS | known) == set()
    # Now the known go first, so that what they were shown could be left behind.
    few = known | {name: VISITORS[name] for name in ("English", "Korean", "guarded")}
    table = f"/api/v1/tables/{Table.objects.get().key}/"
    paths = [step, hidden.get_absolute_url(), "/tables/", table, "/api/v1/me/"]
    assert misled(proxy, paths, few) == set()

    assert ask(proxy, hidden.get_absolute_url(), known["moderator"]).status == 200
    for name, headers in few.items():
        assert ask(proxy, step, headers).head["X-Cache"] == (None if name in known else "HIT")


@pytest.mark.parametrize(
    ("changes", "first", "victim"),
    [
        ({"\\n$cookie_watched": ""}, "unguarded", "guarded"),
        ({"\\n$genius_language": ""}, "English", "Korean"),
        ({"proxy_cache $genius_cache": "proxy_cache genius_archive"}, "English", "signed in"),
        ({"proxy_set_header Cookie $http_cookie;": ""}, "two headers", "guarded in the light"),
    ],
)
def test_somebody_does_when_a_guard_is_taken_out_of_nginx(start_nginx, fan, changes, first, victim):
    everyone, page = VISITORS | {"signed in": signed_in(fan)}, make_match().get_absolute_url()
    pair = {name: everyone[name] for name in (first, victim)}
    assert victim in misled(start_nginx(changes), [page], pair)


def test_the_sites_headers_alone_keep_an_account_out_of_a_cache(start_nginx, fan, monkeypatch):
    proxy = start_nginx({"proxy_cache $genius_cache": "proxy_cache genius_archive"})
    pair = {"signed in": signed_in(fan), "English": VISITORS["English"]}
    # An embed holds no token, so only the account's own setting makes it differ.
    Progress.objects.create(user=fan, watched=0)
    embed = f"{make_match().get_absolute_url()}embed/"
    assert misled(proxy, [embed], pair) == set()
    monkeypatch.setattr(caching, "ANONYMOUS_COOKIES", {"sessionid"})
    assert misled(proxy, [f"{embed}?step=1"], pair) == {"English"}


def test_browsers_that_differ_in_nothing_that_matters_share_one_copy(start_nginx):
    proxy = start_nginx()
    first = ask(proxy, "/evidence/", [KOREAN, ("Accept-Encoding", "gzip, deflate, br, zstd")])
    another = [
        ("Accept-Language", "ko"),
        ("Accept-Encoding", "br, gzip"),
        ("Cookie", f"csrftoken={'b' * 32}"),
    ]
    second = ask(proxy, "/evidence/", another)
    assert (first.head["X-Cache"], second.head["X-Cache"]) == ("MISS", "HIT")
    assert gzip.decompress(second.body) == ask(proxy, "/evidence/", [KOREAN]).body
    # For any cache further on.
    assert "Cookie" in second.head["Vary"]
    for path in ("/evidence/", "/api/v1/limits/"):
        held = ("If-None-Match", ask(proxy, path, another).head["ETag"])
        assert ask(proxy, path, [*another, held]).status == 304


def test_a_hidden_dispute_goes_when_its_copy_runs_out(start_nginx, fan, monkeypatch):
    monkeypatch.setattr(caching, "SHARED_SECONDS", 1)
    proxy, path = (
        start_nginx(),
        file_worded(fan, make_unrecorded(make_episode())).get_absolute_url(),
    )
    eventually(lambda: ask(proxy, path).head["X-Cache"] == "HIT")
    Dispute.objects.update(hidden=True)
    eventually(lambda: ask(proxy, path).status == 404)
