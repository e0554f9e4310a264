import re

import pytest
from django.utils.html import strip_tags

from archive.models import Report
from archive.records.revisions import add_revision
from archive.reports import check_revision
from archive.viewer import views
from archive.viewer.pins import Pin
from jobs.models import Job
from replay.analysis.verify import verify
from replay.record import read_text
from tests.archive.factories import ENDING_ONLY, make_match, make_person
from tests.archive.viewer.records import CARDS, GAPPED, KNOWN, TILES

pytestmark = pytest.mark.django_db
URL = "/matches/s9e01-death/"


def words(response):
    return " ".join(strip_tags(response.text).split())


def current_step(response):
    return int(re.search(r'aria-current="step" data-step="(\d+)"', response.text)[1])


def test_a_step_is_told_in_the_readers_language_with_short_names(client):
    make_person("ann", short_name_ko="앤")
    make_match(KNOWN)
    assert "Step 1 of 6 Reported Ann stakes 1 chip on the sun." in words(
        client.get(URL + "?step=1")
    )
    korean = client.get(URL + "?step=1", headers={"Accept-Language": "ko"})
    assert "앤이 해에 칩 1개를 겁니다." in words(korean)


def test_a_line_of_the_record_opens_at_its_step(client):
    make_match(KNOWN)
    assert current_step(client.get(URL + "?line=9")) == 4


def test_a_step_past_the_end_shows_the_last_and_says_so(client):
    make_match(KNOWN)
    response = client.get(URL + "?step=40")
    assert current_step(response) == 6
    assert "This replay ends at step 6" in response.text


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("step=-1", "“step” must be a whole number, not “-1”"),
        ("step=²", "“step” must be a whole number"),
        ("line=x", "“line” must be a whole number"),
        ("rev=" + "9" * 30, "“rev” must be a whole number"),
        ("as=<zed>", "Nobody called “&lt;zed&gt;”"),
    ],
)
def test_a_bad_address_is_explained(client, query, cause):
    make_match(KNOWN)
    response = client.get(f"{URL}?{query}")
    assert response.status_code == 400
    assert cause in response.text


@pytest.mark.parametrize("url", ["/matches/s9e09-main/", URL + "?rev=7", "/games/chess/sample/"])
def test_what_does_not_exist_is_not_found(client, url):
    make_match(KNOWN)
    assert client.get(url).status_code == 404


def test_a_permanent_link_keeps_showing_its_revision(client):
    match = make_match(KNOWN)
    link = re.search(
        r'id="permanent-link" readonly value="(.*?)"', client.get(URL + "?step=1").text
    )
    match.refresh_from_db()
    changed = KNOWN.replace("a cautious start", "second thoughts")
    check_revision(revision=add_revision(match=match, text=changed, base=match.current))
    assert "second thoughts" in client.get(URL + "?step=1").text
    pinned = client.get(link[1].replace("&amp;", "&")).text
    assert "a cautious start" in pinned
    assert "This is revision 1" in pinned
    assert 'data-link="/matches/s9e01-death/?rev=1&amp;step="' in pinned


def test_the_download_is_the_record_with_nothing_filled_in(client):
    make_match(GAPPED, game="black-and-white")
    response = client.get(URL + "record.match")
    assert response.text == GAPPED
    assert response["Content-Disposition"] == 'attachment; filename="s9e01-death-r1.match"'


def test_a_sample_says_that_it_is_simulated_and_claims_no_source(client):
    page = client.get("/games/sun-moon-star/sample/?step=2").text
    assert "It never aired." in page
    assert "Nobody played it." in page
    assert "Reported" not in page
    assert "on record" not in page
    record = read_text(client.get("/games/sun-moon-star/sample/record.match").text)
    assert (record.origin, verify(record).name) == ("simulated", "verified")


@pytest.mark.parametrize("suffix", ["", "embed/"])
def test_when_only_the_ending_is_known_the_page_says_so_first(client, suffix):
    make_match(ENDING_ONLY)
    main = re.search(r"<main.*", client.get(URL + suffix).text, re.DOTALL)[0]
    assert strip_tags(main).lstrip().startswith("Only the outcome of this match is known.")


def test_the_notice_does_not_deny_facts_known_along_the_way(client):
    text = TILES + "...\ncheck round=4 score.ann=3\n...\ncheck over=yes\n"
    make_match(text, game="black-and-white")
    assert "and a few facts along the way are known." in client.get(URL).text


def test_the_board_and_the_chart_say_when_they_rest_on_filled_moves(client):
    make_match(GAPPED, game="black-and-white")
    first, last = (client.get(f"{URL}?step={step}").text for step in (1, 18))
    assert "Every move up to here is on record." in first
    assert "Rests on filled" not in first
    assert "Rests on filled moves" in last
    assert "They are not the real scores." in last


def test_a_run_of_filled_steps_is_folded_unless_it_holds_the_current_one(client):
    make_match(GAPPED, game="black-and-white")
    run = '<summary><span class="step-number">2-17</span> 16 filled steps'
    assert f"<details>{run}" in client.get(URL + "?step=1").text
    assert f"<details open>{run}" in client.get(URL + "?step=5").text


def test_a_broken_record_shows_its_playable_part_and_its_problem(client):
    make_match(TILES + "ann play 4\nbo play 1\nann play 4\n", game="black-and-white")
    response = client.get(URL + "?step=2")
    assert "ann has already used the 4." in words(response)
    assert "Line 5 ann play 4" in words(response)
    assert "/games/black-and-white/#clause-tiles" in response.text
    assert "Step 2 of 2" in response.text
    assert "The replay stops here" in response.text


def test_the_verdicts_assumptions_are_listed(client):
    deal = "dealer deal ann condemned\ndealer deal bo citizen\ndealer deal cy noble\n"
    make_match(CARDS + deal + "ann give bo condemned\ndealer end\n", game="status-exchange")
    assumed = words(client.get(URL)).partition("What the verdict assumes")[2]
    assert "The rules do not cover handing a card over" in assumed


def test_a_record_that_is_not_checked_yet_gets_a_page_that_waits(client):
    match = make_match(KNOWN, check=False)
    waiting = client.get(URL)
    assert "The record is being checked" in waiting.text
    assert waiting["Refresh"] == "3"
    match.refresh_from_db()
    check_revision(revision=match.current)
    assert current_step(client.get(URL)) == 0


def test_a_failed_check_stops_the_waiting_and_gives_the_reason(client):
    make_match(KNOWN, check=False)
    Job.objects.update(
        status="failed", error="It ran out of time.", finished_at="2030-01-01T00:00Z"
    )
    response = client.get(URL)
    assert "It ran out of time." in response.text
    assert "Refresh" not in response


def test_a_check_under_older_rules_is_not_replayed(client):
    make_match(KNOWN)
    Report.objects.update(rules_version=0)
    assert "The record is being checked" in client.get(URL).text


def test_a_match_with_no_record_invites_one(client):
    make_match(None)
    assert f'href="{URL}edit/"' in client.get(URL).text
    assert client.get(URL + "record.match").status_code == 404


@pytest.mark.parametrize("suffix", ["", "?step=6", "?step=6&part=replay", "embed/", "record.match"])
def test_the_spoiler_guard_hides_players_and_result(client, suffix):
    make_match(KNOWN.replace("ann", "zelda"))
    assert "zelda" in client.get(URL + suffix).text
    client.cookies["watched"] = "0"
    assert "zelda" not in client.get(URL + suffix).text


def test_the_title_and_preview_hold_no_player_or_result(client):
    make_match(KNOWN.replace("ann", "zelda"))
    head = client.get(URL + "?step=6").text.partition("</head>")[0]
    assert "Sun Moon Star" in head
    assert "zelda" not in head


def test_only_an_embed_may_be_framed_and_both_keep_the_strict_policy(client):
    make_match(KNOWN)
    page, embed = client.get(URL), client.get(URL + "embed/")
    assert page["X-Frame-Options"] == "DENY"
    assert "X-Frame-Options" not in embed
    assert page["Content-Security-Policy"].endswith("frame-ancestors 'none'")
    assert embed["Content-Security-Policy"].endswith("frame-ancestors *")
    assert embed["Content-Security-Policy"].startswith("default-src 'self';")
    assert 'method="post"' not in embed.text


@pytest.mark.parametrize(("suffix", "framers"), [("", "'none'"), ("embed/", "*")])
def test_a_page_that_has_not_changed_keeps_its_framing_policy(client, suffix, framers):
    make_match(KNOWN)
    again = client.get(URL + suffix, headers={"If-None-Match": "*"})
    assert again.status_code == 304
    assert again["Content-Security-Policy"].endswith(f"frame-ancestors {framers}")
    assert "X-Frame-Options" not in again


@pytest.mark.parametrize(
    ("kind", "badges"),
    [
        ("main", ["Wins", "In danger"]),
        ("death", ["Wins", "Eliminated"]),
        ("final", ["Champion", "Runner-up"]),
    ],
)
def test_the_last_board_says_what_was_at_stake(client, kind, badges):
    url = make_match(KNOWN, kind=kind).get_absolute_url()
    html = client.get(url + "?step=6&part=replay").text
    assert re.findall(r'class="badge (?:gold|bad)">([^<]+)', html) == badges
    assert ("in danger" in html.lower()) == (kind == "main")


def test_a_refusal_calls_people_by_their_names(client):
    make_person("jinho"), make_person("jaekyung", short_name_ko="재경")
    text = "game: black-and-white\nplayers: jinho, jaekyung\njaekyung play 1\n"
    make_match(text, game="black-and-white")
    assert "재경의 차례가 아닙니다" in client.get(URL, headers={"Accept-Language": "ko"}).text


def test_a_faulty_line_is_numbered_as_the_reader_numbers_it(client):
    make_match(TILES + "# a note\u2028ann play 1\nann play 2\n", game="black-and-white")
    assert "<code>ann play 2</code>" in client.get(URL).text


def test_a_pin_shows_at_its_line_even_inside_a_folded_run(client, monkeypatch):
    make_match(GAPPED, game="black-and-white")
    monkeypatch.setattr(
        views, "pins_on", lambda revision: (Pin("Was <it> fair?", "/d/1/", line=4),)
    )
    assert "Was &lt;it&gt; fair?" in client.get(URL + "?step=2&part=replay").text
    assert "fair?" not in client.get(URL + "?step=3&part=replay").text
    assert re.search(r"Was &lt;it&gt; fair\?.*>3-17<", client.get(URL).text, re.DOTALL)


def test_a_new_name_shows_at_once(client):
    make_match(GAPPED, game="black-and-white")
    assert "What ann knew" in client.get(URL).text
    make_person("ann", short_name_en="Annie")
    assert "What Annie knew" in client.get(URL).text


def test_a_step_takes_two_queries_at_most(client, django_assert_max_num_queries):
    make_match(GAPPED, game="black-and-white")
    client.get(URL)
    with django_assert_max_num_queries(2):
        assert "Step 9 of 18" in client.get(URL + "?step=9&part=replay").text
