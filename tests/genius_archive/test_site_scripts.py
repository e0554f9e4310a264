"""Unsent forms and local times in a real browser, on a page made for the purpose."""

from datetime import datetime

import pytest
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template import RequestContext, Template
from django.urls import include, path
from playwright.sync_api import expect

from tests.support.accounts import PASSWORD

PAGE = """{% extends "base.html" %}{% load accounts %}{% block content %}
<p id="when">{% local_time at %}</p><p id="day">{% local_time at date_only=True %}</p>
<form method="post" data-keep="case">{% csrf_token %}
  <textarea name="text">{{ request.POST.text }}</textarea><input type="password" name="secret">
  <details><summary>More</summary>
    <input type="checkbox" name="tick" value="a"><input type="checkbox" name="tick" value="b">
    <select name="side"><option>for</option><option>against</option></select>
  </details>
  <button id="send">Send</button>
</form>
<form method="post">{% csrf_token %}<button id="vote">Vote</button></form>
{% endblock %}"""


def view(request):
    if request.method == "POST" and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if request.method == "POST" and request.POST.get("text") != "refused":
        return redirect(request.path)
    at = datetime.fromisoformat("2014-01-11T18:00Z")
    return HttpResponse(Template(PAGE).render(RequestContext(request, {"at": at})))


urlpatterns = [path("case/", view), path("", include("genius_archive.urls"))]


@pytest.fixture(autouse=True)
def _this_page(settings):
    settings.ROOT_URLCONF = __name__


def test_what_is_typed_stays_until_it_is_accepted(open_page, fan):
    page = open_page(user=fan)
    text = page.locator("textarea")

    def press(button):
        with page.expect_navigation():
            page.click(button)

    page.goto("/case/")
    text.fill("양도는\n반칙")
    page.fill("[name=secret]", "hunter2")
    page.click("main summary")
    page.check("[value=b]")
    page.select_option("select", "against")
    page.reload()
    press("#vote")
    expect(text).to_have_value("양도는\n반칙")
    expect(page.locator("[name=tick]:checked")).to_have_value("b")
    expect(page.locator("select")).to_have_value("against")
    expect(page.locator("select")).to_be_visible()
    assert "hunter2" not in page.evaluate("JSON.stringify(sessionStorage)")

    page.context.clear_cookies(name="sessionid")
    press("#send")
    page.fill("[name=login]", "fan")
    page.fill("[name=password]", PASSWORD)
    press("[data-sign-in] button")
    expect(text).to_have_value("양도는\n반칙")

    text.fill("refused")
    press("#send")
    press("#vote")
    expect(text).to_have_value("refused")
    text.fill("accepted")
    press("#send")
    expect(text).to_have_value("")

    text.fill("private")
    page.goto("/accounts/")
    press("main form button")
    page.goto("/case/")
    expect(text).to_have_value("")


def test_a_moment_is_shown_in_the_readers_zone(open_page):
    page = open_page(language="ko", timezone_id="Asia/Seoul")
    page.goto("/case/")
    expect(page.locator("#when")).to_have_text("2014년 1월 12일 오전 3:00 GMT+9")
    expect(page.locator("#day")).to_have_text("2014년 1월 12일")
