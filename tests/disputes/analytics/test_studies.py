from unittest import mock

import pytest
from django.utils.html import strip_tags

from archive.spoilers import SpoilerGuard
from archive.viewer.loading import timeline_from_text, timeline_of
from disputes import voting
from disputes.analytics import measuring, overview, studies, turning
from disputes.analytics.rates import Rate
from jobs import turns
from jobs.models import Job
from replay.analysis import studies as engine
from replay.analysis.questions.effort import PART_WORK, playout_work
from replay.core.registry import get_game
from tests.api.support import work
from tests.archive.factories import PARTIAL_RECORD, make_match
from tests.disputes.factories import RECORD, make_trial, pass_deadline, vote
from tests.support.browser import assert_accessible
from tests.support.plain_words import jargon


def finish_studies():
    for job in Job.objects.filter(kind="study"):
        work(job, order="-position")


def finished_page(client, address):
    assert "data-waiting" in client.get(address).text
    finish_studies()
    page = client.get(address).text
    assert "data-waiting" not in page
    return page


def decide(dispute, *votes):
    vote(dispute, *votes)
    pass_deadline(dispute)
    voting.close_due()


def test_the_scan_finds_the_ruling_that_the_result_hangs_on(client, match):
    page = finished_page(client, "/analytics/scan/")
    [scan] = studies.scans(SpoilerGuard())
    effects = {cell.ruling: cell.effect for cell in scan.cells}
    assert effects["transfer=void"] == "all"
    assert effects["forgery=void"] == "never"
    assert f"/lab/matches/{match.pk}/?ruling-transfer=void" in page
    assert "%" not in page.split('id="scans"')[1]


def test_balance_in_chunks_adds_up_to_one_plain_run(client, db):
    assert studies.balance("sun-moon-star", "random") is None
    page = finished_page(client, "/analytics/games/sun-moon-star/?strategy=random")
    plain = engine.balance(get_game("sun-moon-star"), range(studies.BALANCE_RUNS), "random")
    rows = studies.balance("sun-moon-star", "random")
    assert {row.name: row.won.hits for row in rows} == {k: v["won"] for k, v in plain.items()}
    assert rows[0].won.said["low"] in page
    assert [row.ruling for row in studies.impact("sun-moon-star")] == ["tie=extra-round"]


def test_ties_and_unfinished_matches_are_shown_apart(client, db, monkeypatch):
    monkeypatch.setattr(studies, "BALANCE_RUNS", 4)
    monkeypatch.setattr(studies, "IMPACT_RUNS", 4)
    monkeypatch.setattr(get_game("sun-moon-star"), "default_strategy", "hedge")
    page = finished_page(client, "/analytics/games/sun-moon-star/")
    assert page.count('<strong>0%</strong> <span class="small">and 100% ties') == 2
    assert "4 of 4 did not finish" in page
    assert [row.winners.hits for row in studies.impact("sun-moon-star")] == [0]
    assert "Onlookers’ tips are ignored" in page
    assert not jargon(
        strip_tags(page.split("<main")[1].split("</main>")[0].partition(">")[2]), "en"
    )
    seat = client.get("/api/v1/analytics/games/sun-moon-star/balance/").json()["rows"][0]
    assert (seat["won"]["share"], seat["won"]["shared"], seat["unfinished"]) == (1, 1, 0)


def test_a_tied_duel_is_charted_at_a_half(client, db):
    text = "game: sun-moon-star\nplayers: a, b\noptions: rounds=1\na bet\nb bet\ndealer reveal sun"
    timeline = timeline_from_text(text)
    job = studies.start(studies.turning_payload(timeline, None))
    with mock.patch.object(measuring, "sample_timeline", return_value=timeline):
        finish_studies()
    job.refresh_from_db()
    for curve in turning.curves(timeline, job):
        assert curve.line.endswith(" 2,0.500 3,0.500")
        assert curve.outright_line.endswith(" 2,1.000 3,1.000")


def test_a_study_waits_behind_any_accounts_work(client, fan):
    client.get("/analytics/games/laser-chess/")
    ranks = {turns.rank(turn=job.turn, background=job.background) for job in Job.objects.all()}
    assert min(ranks) > turns.rank(turn=turns.turn_of(fan), background=False)


@pytest.mark.parametrize("slug", ["laser-chess", "elevator"])
def test_a_costly_game_is_studied_in_short_chunks(slug):
    game = get_game(slug)
    playout = playout_work(game, [game.default_strategy], {})
    payload = {**studies.impact_payload(slug), "study": "turning", "count": 3, "runs": 100}
    shares = [chunk["seeds"] for chunk in measuring.split(payload) if chunk["range"] == [0, 1]]
    assert [seed for share in shares for seed in range(*share)] == list(range(100))
    balance = [chunk["range"] for chunk in measuring.split(studies.balance_payload(slug))]
    assert max(stop - start for start, stop in shares + balance) * playout <= PART_WORK


def test_new_rules_are_measured_afresh(client, db, monkeypatch):
    finished_page(client, "/analytics/games/sun-moon-star/")
    monkeypatch.setattr(get_game("sun-moon-star"), "version", 99)
    assert studies.balance("sun-moon-star") is None


def test_team_mates_do_not_narrow_an_interval():
    assert Rate.of(500, 1000, matches=200).low == Rate.of(100, 200).low < Rate.of(500, 1000).low


def test_turning_points_end_in_the_result(client, db):
    match = make_match()
    page = finished_page(client, f"/analytics/matches/{match.pk}/")
    assert Job.objects.get(kind="study").result["3"] == {"ann": studies.TURNING_RUNS, "bo": 0}
    assert page.count("<polyline") == 2


def test_turning_points_stop_at_the_first_filled_move(db):
    match = make_trial(RECORD.replace("dealer end", "..."))
    revision = match.current
    assert studies.turning_payload(timeline_of(revision.report), revision)["steps"][-1] == 5


def test_a_thin_record_gets_no_turning_points(client, db):
    page = client.get(f"/analytics/matches/{make_match(PARTIAL_RECORD).pk}/").text
    assert "Too little is on record" in page
    assert not Job.objects.filter(kind="study").exists()


def test_with_no_votes_the_overview_says_so(client, dispute):
    page = client.get("/analytics/disputes/").text
    assert "No votes in the last six months" in page
    assert "No dispute has reached a verdict yet" in page
    [row] = overview.contested_clauses(SpoilerGuard())
    assert (row.clause.slug, row.disputes, row.votes) == ("transfer", 1, 0)


@pytest.mark.parametrize(("votes", "differing"), [((0, 0, 12), 1), ((0, 12, 0), 0)])
def test_a_verdict_differs_only_if_it_would_alter_the_match(dispute, votes, differing):
    decide(dispute, *votes)
    assert overview.decided(SpoilerGuard()).count() == 1
    assert overview.against_the_broadcast(SpoilerGuard()).count() == differing
    assert [count for _week, count in overview.votes_by_week(SpoilerGuard())] == [0] * 25 + [12]


def test_nothing_unwatched_is_charted(client, dispute):
    decide(dispute, 0, 0, 12)
    secrets = {
        "/analytics/scan/": "ruling-transfer=void",
        "/analytics/disputes/": dispute.title,
        f"/analytics/matches/{dispute.match_id}/": "<polyline",
    }
    for address in secrets:
        client.get(address)
    finish_studies()
    assert all(secret in client.get(address).text for address, secret in secrets.items())
    client.cookies["watched"] = "0"
    assert not any(secret in client.get(address).text for address, secret in secrets.items())
    assert overview.votes_by_week(SpoilerGuard(watched=0)) == []


def test_an_unknown_strategy_starts_nothing(client, db):
    assert client.get("/analytics/games/quattro/?strategy=cheat").status_code == 404
    assert not Job.objects.exists()


def test_charts_arrive_without_a_reload_and_are_accessible(transactional_db, dispute, open_page):
    decide(dispute, 0, 0, 12)
    page = open_page(width=390)
    page.goto("/analytics/games/sun-moon-star/")
    others = ["scan/", f"matches/{dispute.match_id}/", "disputes/", ""]
    for address in others:
        page.request.get(f"/analytics/{address}")
    finish_studies()
    page.get_by_role("rowheader", name="Seat 2").wait_for()
    assert_accessible(page)
    for address in others:
        page.goto(f"/analytics/{address}")
        assert_accessible(page)
