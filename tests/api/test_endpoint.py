"""What holds on every route: paging, language, caching, CORS, errors and limits."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from archive.models import Report
from disputes.arguing import ARGUING
from genius_archive.base.limits import spend
from tests.api.support import Api, refusal
from tests.archive.factories import PARTIAL_RECORD, appear, make_episode, make_match
from tests.disputes.factories import file, make_trial


def test_pages_hold_every_row_once(stranger):
    ids = [make_episode(number).pk for number in range(1, 6)]
    seen, address = [], "episodes/?page_size=2&season=9"
    while address:
        page = stranger.read(address.removeprefix("http://testserver"))
        assert page["count"] == 5
        seen, address = seen + [row["id"] for row in page["results"]], page["next"]
    assert seen == ids
    assert page["previous"].endswith("page=2&page_size=2&season=9")
    assert stranger.read("episodes/?page=9") | {"previous": 0} == {
        "count": 5, "next": None, "previous": 0, "results": [],
    }  # fmt: skip


def test_the_match_list_is_one_query_and_shows_the_newest_check(
    stranger, django_assert_num_queries
):
    checked = make_match(episode=make_episode(1))
    Report.objects.create(revision=checked.current, rules_version=0, verdict="contradicted")
    make_match(PARTIAL_RECORD, episode=make_episode(2))
    make_match(episode=make_episode(3), check=False)
    make_match(None, episode=make_episode(4))
    with django_assert_num_queries(1):
        rows = stranger.rows("matches/")
    assert [(row["revision"], row["verdict"]) for row in rows] == [
        (1, "verified"), (1, "consistent"), (1, None), (None, None),
    ]  # fmt: skip
    assert rows[0]["moves"] == {"reported": 3, "deduced": 0, "filled": 0, "partial": 0}
    assert [stranger.read(f"matches/{row['id']}/")["verdict"] for row in rows] == [
        row["verdict"] for row in rows
    ]
    assert stranger.rows("matches/?verdict=contradicted") == []
    assert [row["id"] for row in stranger.rows("matches/?verdict=consistent")] == ["s9e02-death"]
    assert len(stranger.rows("matches/?watched=902")) == 2


def test_lists_cost_the_same_however_long_they_are(stranger, fan):
    def add(number):
        episode = make_episode(number)
        appear(f"p{number}", episode)
        file(fan, make_trial(episode=episode))

    def costs():
        with CaptureQueriesContext(connection) as queries:
            for name in ("seasons", "episodes", "people", "appearances", "disputes"):
                assert stranger.rows(f"{name}/")
        return len(queries)

    add(1)
    one = costs()
    add(2)
    add(3)
    assert costs() == one


def test_korean_comes_by_parameter_or_header(stranger):
    def name(query="", **headers):
        return stranger.get(f"games/black-and-white/{query}", **headers).json()["name"]

    assert name("?lang=ko") == name(accept_language="ko-KR") == "흑과 백"
    assert name() == name("?lang=en", accept_language="ko") == "Black and White"
    assert stranger.get("games/none/?lang=ko").json()["message"] == "이 주소에는 아무것도 없습니다."


def test_an_etag_holds_until_the_data_changes(stranger):
    tag = stranger.get("episodes/")["ETag"]
    assert stranger.get("episodes/", if_none_match=tag).status_code == 304
    make_episode()
    assert stranger.get("episodes/", if_none_match=tag).status_code == 200


def test_any_site_may_call_it_but_never_with_cookies(stranger, fan):
    response = stranger.get("episodes/", origin="https://fans.example")
    assert response["Access-Control-Allow-Origin"] == "*"
    assert "Retry-After" in response["Access-Control-Expose-Headers"]
    asked = {"origin": "https://fans.example", "access_control_request_method": "PUT"}
    preflight = stranger.send("OPTIONS", "disputes/1/vote/", **asked)
    assert "authorization" in preflight["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in preflight
    stranger.client.force_login(fan)
    assert refusal(stranger.get("me/")) == (401, "sign-in", None)


@pytest.mark.parametrize(
    ("method", "path", "body", "expected"),
    [
        ("GET", "nowhere/", None, (404, "not-found", None)),
        ("POST", "matches/a b", None, (404, "not-found", None)),
        ("GET", f"disputes/{10**30}/", None, (404, "not-found", None)),
        ("DELETE", "episodes/", None, (405, "method-not-allowed", None)),
        ("GET", "matches/?verdict=fine", None, (400, "invalid-choice", "verdict")),
        ("GET", "matches/?page_size=201", None, (400, "max-value", "page_size")),
        ("GET", "matches/?lang=fr", None, (400, "invalid-choice", "lang")),
        ("GET", "search/?q=%00", None, (400, "null-characters-not-allowed", "q")),
        ("POST", "disputes/", b"{", (400, "parse-error", None)),
        pytest.param("POST", "disputes/", b"[" * 9999, (400, "parse-error", None), id="deep"),
        ("POST", "disputes/", [], (400, "invalid", None)),
        ("POST", "disputes/", {"titel\ud800": "?"}, (400, "unknown-field", "titel?")),
    ],
)
def test_every_refusal_has_one_shape_and_one_code_in_any_language(
    fan, method, path, body, expected
):
    shape = {"code", "message", "field", "line", "row", "typed", "problems"}
    for language in ("en", "ko"):
        response = Api(fan).send(method, path, body, accept_language=language)
        assert refusal(response) == expected
        assert set(response.json()) == shape


def test_every_faulty_field_is_named_by_its_path(fan):
    body = {"match": "x", "line": 0, "clauses": [], "rulings": [{"breach": True}, {}]}
    fields = [one["field"] for one in Api(fan).post("disputes/", body).json()["problems"]]
    assert fields == ["line", "title", "rulings.1.breach"]


def test_a_missing_slash_is_added_without_losing_the_method(stranger):
    response = stranger.post("verify?lang=ko")
    assert (response.status_code, response["Location"]) == (308, "/api/v1/verify/?lang=ko")


def test_the_index_leads_to_the_lists(stranger):
    assert stranger.read("")["matches"] == "http://testserver/api/v1/matches/"


def test_a_published_limit_ends_in_429_with_the_wait(fan):
    dispute, caller = file(fan, make_trial()), Api(fan)
    spend(ARGUING, who=fan.pk, cost=ARGUING.count - 1)
    assert {row["name"]: row["remaining"] for row in caller.rows("limits/")}["arguments"] == 1
    assert caller.post(f"disputes/{dispute.pk}/arguments/", {"text": "One"}).status_code == 201
    response = caller.post(f"disputes/{dispute.pk}/arguments/", {"text": "Two"})
    assert refusal(response) == (429, "limit-reached", None)
    assert 3000 < int(response["Retry-After"]) <= 3600
    assert dispute.arguments.count() == 1
