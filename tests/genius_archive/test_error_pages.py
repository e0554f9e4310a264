"""What is shown when a request fails."""

import re

import pytest
from django.conf import settings
from django.db import connection
from playwright.sync_api import expect

from archive.records.revisions import StaleBase
from genius_archive.base.limits import Limit, spend
from tests.api.support import Api, refusal
from tests.support.accounts import client_for
from tests.support.browser import assert_accessible

TOO_MANY_FIELDS = "a&" * settings.DATA_UPLOAD_MAX_NUMBER_FIELDS + "q=x"


def overspend(*_):
    spend(Limit("searching", count=1, seconds=60), who="anyone", cost=2)


def clash(*_):
    raise StaleBase(None)


def crash(*_):
    raise RuntimeError("on purpose")


@pytest.mark.parametrize(("width", "language"), [(1280, "en"), (360, "ko")])
def test_every_error_page_is_accessible_fits_and_offers_a_way_on(
    open_page, fan, console_errors, monkeypatch, width, language
):
    page = open_page(user=fan, width=width, language=language)

    def check(response, status):
        assert response.status == status
        expect(page.locator("html")).to_have_attribute("lang", language)
        has_english = re.search("[a-z]", page.locator("main").inner_text()) is not None
        assert has_english == (language == "en")
        expect(page.locator("main .button")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0
        assert_accessible(page)

    check(page.goto(f"/search/?{TOO_MANY_FIELDS}"), 400)
    check(page.goto("/jobs/"), 403)
    check(page.goto("/missing/"), 404)

    page.context.clear_cookies()
    page.locator(".site-tools summary").click()
    with page.expect_navigation() as stale_form:
        page.locator("form[action='/accounts/logout/'] button").click()
    check(stale_form.value, 403)

    for search, status in [(clash, 409), (overspend, 429), (crash, 500)]:
        monkeypatch.setattr("archive.views.overview.Query", search)
        check(page.goto("/search/?q=x"), status)

    assert [error for error in console_errors if "responded with a status" not in error] == []
    console_errors.clear()


def test_with_the_database_down_pages_and_the_api_say_so(transactional_db, fan, postgres_server):
    browser, api = client_for(fan), Api(fan)
    browser.raise_request_exception = api.client.raise_request_exception = False
    connection.close()
    postgres_server.stop()

    for path in ("/", "/missing/", "/accounts/", "/admin/", "/api/v1/tokens/"):
        page = browser.get(path, headers={"Accept-Language": "ko"})
        assert (page.status_code, page["Retry-After"]) == (503, "60"), path
        assert "<h1>지금은 아카이브를 이용할 수 없습니다</h1>" in page.text
    for answer in (api.client.get("/api/v1/episodes/"), api.client.post("/api/v1/verify/")):
        assert refusal(answer) == (503, "unavailable", None)


def test_whatever_else_fails_the_api_answers_in_its_own_shape(db, client, monkeypatch):
    stranger = client.get("/api/v1/episodes/", headers={"Host": "elsewhere.test"})
    assert refusal(stranger) == (400, "bad-request", None)
    client.raise_request_exception = False
    monkeypatch.setattr("api.endpoint.paged", lambda *_, **__: crash())
    assert refusal(client.get("/api/v1/episodes/")) == (500, "server-error", None)
