"""`solve` and `review` on the site and in the API. The figures are worked out from the rules."""

import pytest
from playwright.sync_api import expect

from archive.contributions import own_records
from archive.viewer.player import Viewer
from disputes.answers.asking import QUOTA, ask
from disputes.answers.models import Answer
from disputes.answers.subjects import Subject
from genius_archive.base.limits import remaining
from genius_archive.base.refusals import Invalid
from replay.analysis.questions import Question
from tests.api.support import Api
from tests.archive.factories import FULL_RECORD, HEADER, make_match, make_person
from tests.disputes.factories import work_out
from tests.disputes.lab.test_plain_words import faults_on
from tests.support.accounts import client_for
from tests.support.browser import assert_accessible

# One round with four chips each is worth a third to whoever bets first. After Ann's chip on the
# sun, Bo can win on two symbols of three. His two chips on the moon win on only one.
BOS_BET = 6
AFTER_A_GAP = HEADER.replace("rounds=1", "rounds=2") + (
    "...\ncheck round=1 score.ann=4 score.bo=4\n"
    "bo bet sun=1\nann bet moon=2\ndealer reveal sun\ncheck winners=bo\n"
)
TILES = "game: black-and-white\nplayers: ann, bo\noptions: tiles=3\nrulings: tie=drawn\n"
MIXED = TILES + "ann play 0\nbo play 1\n...\n"


@pytest.fixture
def cast(db):
    for person, korean in (("ann", "앤"), ("bo", "보")):
        make_person(person, name_ko=korean, short_name_ko=korean)


@pytest.fixture
def duel(cast):
    return make_match(FULL_RECORD)


def reviewed(match):
    return work_out(ask(Subject(match.current), Question("review"), free=True))


def test_a_visitor_opens_a_review_and_steps_through_it_on_real_workers(worker, open_page):
    match, page = make_match(FULL_RECORD), open_page(width=390)
    page.goto(match.get_absolute_url())
    page.get_by_role("link", name="Match review").click()
    decisions = page.locator(".decisions > li")
    expect(decisions).to_have_count(2, timeout=120_000)
    expect(decisions.nth(0)).to_contain_text("Best")
    for words in ("Blunder", "It left a chance of 33.3%", "keeps 66.7%", "Cost: 33.3 points"):
        expect(decisions.nth(1)).to_contain_text(words)
    expect(page.get_by_role("row", name="bo 1 0 0 1")).to_be_visible()
    # Ann's chance: a third, a third, two thirds after the blunder, and all once the sun shows.
    points = page.locator(".review-chart polyline").get_attribute("points")
    assert points == "0,0.667 1,0.667 2,0.333 3,0.000"
    now = page.get_by_role("group", name="This step")
    expect(now).to_contain_text("Blunder")
    page.get_by_role("link", name="Back", exact=True).click()
    expect(now).to_contain_text("Best")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert_accessible(page)


def test_a_fan_solves_a_position_by_the_form(duel, fan):
    client, form = client_for(fan), f"/lab/matches/{duel.pk}/?rev=1"
    assert "Place last" not in client.get(f"{form}&kind=solve").text
    sent = client.post(form, {"kind": "solve", "line": BOS_BET})
    answer = work_out(Answer.objects.get())
    assert sent.url == answer.get_absolute_url()
    page = client.get(sent.url)
    assert "With best play on both sides, Bo’s chance is 66.7%." in page.text
    assert "The moves, best first" in page.text
    (played,) = (row for row in page.context["valued"]["rows"] if row.played)
    assert played.chance == "33.3%"
    assert not faults_on(client, sent.url, ("ann", "bo"))


def test_a_mixed_solution_says_how_often_to_choose_each_move(cast, client):
    match = make_match(MIXED, game="black-and-white")
    answer = work_out(ask(Subject(match.current), Question("solve", line=5), free=True))
    page = client.get(answer.get_absolute_url())
    shares = [float(r.how_often[:-1]) for r in page.context["valued"]["rows"] if r.how_often]
    assert sum(shares) == pytest.approx(100, abs=0.2)
    assert "How often to choose it" in page.text
    assert "Ann’s chance is 50%" in page.text


def test_a_searched_answer_calls_no_move_best(cast, client):
    match = make_match(HEADER.replace("rounds=1", "rounds=9 chips=60") + "ann bet sun=1\n...\n")
    question = Question("solve", line=5, runs=12, strategies=("random",))
    answer = work_out(ask(Subject(match.current), question, free=True))
    page = client.get(answer.get_absolute_url()).text
    assert answer.result["strength"] == "searched"
    assert "The moves tried, highest first" in page
    assert "best first" not in page


def test_a_position_that_the_record_does_not_give_is_shown_as_filled_in(cast, client):
    match = make_match(HEADER + "ann bet ?\nbo bet ?\ndealer reveal sun\n")
    answer = work_out(ask(Subject(match.current), Question("solve", line=BOS_BET), free=True))
    page = client.get(answer.get_absolute_url()).text
    assert "The filled-in position" in page
    assert "best first" not in page


def test_a_review_draws_nothing_over_a_gap_and_its_steps_are_the_replays(cast, client, monkeypatch):
    match = make_match(AFTER_A_GAP)
    address = reviewed(match).get_absolute_url()
    review = client.get(address).context["review"]
    assert [(one.step, one.line) for one in review.decisions] == [(4, 7), (5, 8)]
    assert [point.said for point in review.points[1:]] == ["", "", "66.7%", "66.7%", "33.3%", "0%"]
    assert len(review.stretches) == 2
    # The replay quotes the record's own lines on purpose.
    monkeypatch.setattr(Viewer, "html", "")
    assert not faults_on(client, address, ("ann", "bo"))


def test_the_standing_review_is_one_answer_and_costs_nobody_anything(duel, fan, client):
    address = f"/lab/matches/{duel.pk}/review/"
    assert client.get(address).url == client_for(fan).get(address).url
    assert Answer.objects.count() == 1
    assert remaining(QUOTA, who=fan.pk) == QUOTA.count


def test_a_game_that_is_no_duel_is_offered_neither_and_refuses_both(match, fan):
    client = client_for(fan)
    assert client.get(f"/lab/matches/{match.pk}/review/").status_code == 404
    for address in (match.get_absolute_url(), f"/lab/matches/{match.pk}/?kind=solve"):
        assert "Match review" not in client.get(address).text
    for kind in ("solve", "review"):
        with pytest.raises(Invalid, match="is not a duel"):
            ask(Subject(match.current), Question(kind), user=fan)
    assert not Answer.objects.exists()


@pytest.mark.parametrize("unused", [{"line": 5}, {"rulings": ("tie=extra-round",)}, {"seat": "bo"}])
def test_a_review_is_of_the_whole_match_as_recorded(duel, fan, unused):
    with pytest.raises(Invalid) as refused:
        ask(Subject(duel.current), Question("review", **unused), user=fan)
    assert (refused.value.code, refused.value.field) == ("unused", next(iter(unused)))


def test_a_fan_reviews_their_own_match_and_nobody_else_can_read_it(db, fan, client):
    row, owner = own_records.check(user=fan, address="", content=FULL_RECORD), client_for(fan)
    form = owner.get(f"/lab/records/{row.key}/?kind=review")
    assert "free to everyone" not in form.text
    sent = owner.post(form.context["address"], {"kind": "review"})
    work_out(Answer.everything.get())
    assert "Blunder" in owner.get(sent.url).text
    assert client.get(sent.url).status_code == 404


def test_the_api_gives_the_commands_keys(duel, fan):
    api, address = Api(fan), f"matches/{duel.pk}/questions/"
    for body in ({"kind": "solve", "line": BOS_BET}, {"kind": "review"}):
        assert api.post(address, body).status_code == 202
    for answer in Answer.objects.all():
        work_out(answer)
    solved = api.post(address, {"kind": "solve", "line": BOS_BET}).json()["result"]
    assert (solved["strength"], solved["value"]["bo"]) == ("solved", pytest.approx(2 / 3))
    decisions = api.post(address, {"kind": "review"}).json()["result"]["decisions"]
    assert [one["loss"] for one in decisions] == pytest.approx([0, 1 / 3])


def test_a_duels_page_says_what_is_known_of_the_first_players_edge(db, client):
    unasked = client.get("/games/sun-moon-star/").text
    assert 'href="?edge=1#edge"' in unasked
    assert "being worked out" not in unasked
    assert not Answer.everything.exists()
    waiting = client.get("/games/sun-moon-star/?edge=1").text
    jobs = Answer.everything.values_list("job__status", "job__background")
    assert set(jobs) == {("queued", True)}
    assert "has not been played out yet" in waiting
    assert "being worked out" in waiting
    # One round and two are quick to solve. The rest stay in the queue.
    for answer in Answer.everything.filter(text__regex="rounds=[12]"):
        work_out(answer)
    asked = Answer.everything.count()
    section = client.get("/games/sun-moon-star/").text.partition('id="edge"')[2]
    for known in ("play is 33.3%", "play is 55.6%", "changes with the size", "#clause-tie"):
        assert known in section
    assert Answer.everything.count() == asked
    assert 'id="edge"' not in client.get("/games/status-exchange/").text
