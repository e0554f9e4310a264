"""A rule that came of what happened in an episode is offered only to those who have seen it."""

from html import unescape

import pytest

from disputes.analytics import studies
from disputes.describing import steps_of
from replay.core.fixtures import FIXTURES
from replay.core.rulebook import rulebook
from tests.api.support import work
from tests.archive.factories import make_episode, make_match
from tests.support.accounts import client_for

pytestmark = pytest.mark.django_db
THEFT = rulebook("monopoly").rulings["theft"].question.en
UNPLAYED = rulebook("blackout").clauses["unplayed-half"].title.en


def shown_at(user, address, secret):
    """Whether it shows to someone who has seen episode 5, and episode 6."""
    client, shown = client_for(user), []
    for watched in ("205", "206"):
        client.cookies["watched"] = watched
        response = client.get(address)
        assert response.status_code == 200
        shown.append(secret in unescape(response.text))
    return shown


@pytest.mark.parametrize(
    ("address", "secret"),
    [
        ("/lab/games/monopoly/", THEFT),
        ("/lab/games/monopoly/", "take-id"),
        ("/lab/games/monopoly/?kind=odds", "ID card was gone"),
        ("/check/?game=monopoly", "take-id"),
    ],
)
def test_a_form_offers_no_ruling_or_move_from_an_unwatched_episode(fan, address, secret):
    assert shown_at(fan, address, secret) == [False, True]


def test_a_ruling_that_is_asked_for_is_kept(fan):
    address = "/lab/games/monopoly/?ruling-theft=void"
    assert shown_at(fan, address, THEFT) == [True, True]


def test_a_study_names_no_ruling_from_an_unwatched_episode(fan, monkeypatch):
    monkeypatch.setattr(studies, "IMPACT_RUNS", 1)
    work(studies.start(studies.impact_payload("monopoly")))
    assert shown_at(fan, "/analytics/games/monopoly/", THEFT) == [False, True]


def test_a_dispute_on_an_earlier_match_offers_no_clause_from_a_later_one(fan):
    text = (FIXTURES / "records" / "s2e04-main.match").read_text()
    match = make_match(text, game="blackout", episode=make_episode(4, season=2), check=False)
    address = f"/disputes/new/{match.pk}/1/{min(steps_of(match.current.record))}/"
    assert shown_at(fan, address, UNPLAYED) == [False, True]


def test_a_sample_board_explains_no_twist_that_it_does_not_show(client):
    assert "Rebuilt die" not in client.get("/games/gods-judgment/sample/?step=60").text
