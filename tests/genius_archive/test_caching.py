"""The headers that tell a cache what it may keep."""

import pytest
from django.db import transaction
from django.http import HttpResponse
from django.test import Client
from django.urls import resolve

from archive.tables.models import Table
from genius_archive.caching import SHARED_ROUTES, cache_policy
from jobs.models import Job, Status
from tests.api.support import work
from tests.archive.factories import make_match
from tests.genius_archive.routes import every_route
from tests.support.accounts import client_for

pytestmark = pytest.mark.django_db

SHARED = "public, max-age=0, must-revalidate, s-maxage=60"
GZIP = {"Accept-Encoding": "gzip"}


def listed(response, header="Cache-Control"):
    return set(response[header].split(", "))


def is_private(response):
    said = listed(response)
    return "private" in said and bool(said & {"no-cache", "no-store"}) and "public" not in said


def first_visit(client, address):
    """The response, and whether it started a job. No later page finds that job waiting."""
    with transaction.atomic():
        before, response = Job.objects.count(), client.get(address)
        started = Job.objects.count() > before
        transaction.set_rollback(True)
    return response, started


def test_every_route_is_private_or_the_same_for_every_visitor(fan):
    routes, stranger, signed_in = every_route(fan), Client(), client_for(fan)
    seen = set()
    assert len(routes) > 250
    # Differs from a first visit in all that the cache's key leaves out.
    other = Client(
        headers={"User-Agent": "Other", "X-Requested-With": "fetch", "Referer": "/games/"},
        HTTP_COOKIE=f"csrftoken={'b' * 32}",
        REMOTE_ADDR="192.0.2.7",
    )
    for address, name in routes.items():
        first, started = first_visit(stranger, address)
        stranger.cookies.clear()
        if name not in SHARED_ROUTES:
            assert is_private(first), address
            continue
        seen.add(name)
        assert (first.status_code, first.cookies) == (200, {}), address
        assert listed(first_visit(signed_in, address)[0]) >= {"private", "no-store"}, address
        if started:
            assert is_private(first), address
            continue
        assert first["Cache-Control"] == SHARED, address
        assert listed(first, "Vary") == {"Accept-Encoding", "Accept-Language", "Cookie"}
        again = other.get(address, headers={"If-None-Match": first["ETag"]})
        assert (again.status_code, again["Cache-Control"]) == (304, SHARED), address
    assert seen == SHARED_ROUTES


@pytest.mark.parametrize(
    "headers",
    [
        {"Authorization": "Bearer secret"},
        {"X-Seat": "secret"},
        {"Cookie": "sessionid=expired"},
        {"Cookie": "watched=all; messages=unread"},
        {"Cookie": "unknown=1"},
    ],
)
def test_a_request_with_anything_of_its_own_gets_a_private_page(client, headers):
    assert is_private(client.get("/evidence/", headers=headers))


def test_errors_redirects_and_posts_are_private(client):
    sample = "/games/sun-moon-star/sample/"
    for address in ("/episodes/none/", "/none/", "/episodes", f"{sample}?step=x", f"{sample}?from"):
        response = client.get(address)
        assert response.status_code != 200
        assert is_private(response), address
    assert is_private(client.post("/evidence/"))


@pytest.mark.parametrize(
    "change",
    [
        lambda response: response.set_cookie("theme", "dark"),
        lambda response: response.setdefault("Vary", "Cookie, User-Agent"),
        lambda response: response.setdefault("Cache-Control", "public, max-age=600"),
    ],
)
def test_a_view_can_only_make_its_page_more_private(rf, change):
    request, response = rf.get("/"), HttpResponse()
    request.resolver_match = resolve("/")
    assert cache_policy(lambda _: HttpResponse())(request)["Cache-Control"] == SHARED
    change(response)
    assert is_private(cache_policy(lambda _: response)(request))


def test_a_page_is_private_until_the_job_that_it_waits_on_is_done(client):
    address = f"/analytics/matches/{make_match(check=False).pk}/"
    # The first request makes the job, and the second reads it.
    Job.objects.all().delete()
    assert is_private(client.get(address))
    assert is_private(client.get(address))
    assert client.get("/evidence/")["Cache-Control"] == SHARED
    for _ in ("the record's check", "the study"):
        for job in Job.objects.exclude(status=Status.DONE):
            work(job)
        response = client.get(address)
    assert response["Cache-Control"] == SHARED


@pytest.mark.parametrize("address", ["/evidence/", "/api/v1/limits/", "/static/css/site.css"])
@pytest.mark.parametrize("encoding", [{}, GZIP])
def test_a_304_repeats_the_headers_of_the_200(client, address, encoding):
    whole = client.get(address, headers=encoding)
    assert whole.get("Content-Encoding") == encoding.get("Accept-Encoding")
    again = client.get(address, headers={"If-None-Match": whole["ETag"], **encoding})
    assert again.status_code == 304
    for header in ("ETag", "Cache-Control", "Vary"):
        assert listed(again, header) == listed(whole, header)


def test_a_browsers_copy_is_replaced_after_any_change_of_setting_or_account(client, fan):
    address = make_match().get_absolute_url()
    changes = [
        lambda: client.post("/preferences/", {"language": "ko"}),
        lambda: client.post("/preferences/", {"theme": "light"}),
        lambda: client.post("/spoilers/", {"watched": "0"}),
        lambda: client.force_login(fan),
        client.logout,
    ]
    for change in changes:
        held = {"If-None-Match": client.get(address)["ETag"]}
        change()
        assert client.get(address, headers=held).status_code == 200


@pytest.mark.parametrize(
    ("address", "form"),
    [
        ("/preferences/", {"language": "ko"}),
        ("/spoilers/", {"watched": "all"}),
        ("/tables/new/sun-moon-star/", {"level": "easy"}),
    ],
)
def test_a_form_without_a_token_is_taken_only_from_our_own_pages(address, form):
    def send(headers, **cookie):
        return Client(enforce_csrf_checks=True, **cookie).post(address, form, headers=headers)

    for origin in ("http://example.org", "http://testserver.example.org", "null", None):
        refused = send({"Origin": origin} if origin else {})
        assert (refused.status_code, refused.cookies.keys() - {"csrftoken"}) == (403, set())
    assert not Table.objects.exists()
    assert send({"Origin": "http://testserver"}).status_code == 302
    assert send({"X-CSRFToken": "b" * 32}, HTTP_COOKIE=f"csrftoken={'b' * 32}").status_code == 302


def test_going_back_after_signing_out_shows_no_account_and_reading_sets_no_cookie(open_page, fan):
    page = open_page(user=fan, javascript=False)
    page.goto("/evidence/")
    page.goto("/errata/")
    page.locator(".site-tools summary").click()
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("/")
    for _ in ("/errata/", "/evidence/"):
        page.go_back()
        assert "/accounts/logout/" not in page.content()

    page.context.clear_cookies()
    page.goto("/games/sun-moon-star/")
    assert page.context.cookies() == []
    page.get_by_role("button", name="Play the computer: easy").first.click()
    page.wait_for_url("/tables/*/*/")
