"""A process keeps a match's pins and cards, and every change shows on the next request."""

from datetime import timedelta

from django.utils import timezone

from archive.models import Episode
from disputes.models import Dispute, Ruling
from disputes.moderation import moderate
from genius_archive.accounts.models import User
from tests.disputes.cases.factories import make_case
from tests.disputes.factories import file, vote

KOREAN = {"Accept-Language": "ko"}


def test_the_cards_follow_votes_rulings_and_the_clock(client, dispute, monkeypatch):
    url = dispute.match.get_absolute_url()
    assert "0 votes" in client.get(url).text
    vote(dispute, 1, 3)
    assert "75% say breach" in client.get(url).text
    Ruling.objects.filter(dispute=dispute, breach=False).update(vote_count=3)
    assert "50% say breach" in client.get(url).text
    Episode.objects.update(number=7, position=907)
    assert "<span>Season 9, episode 7</span>" in client.get(url).text
    monkeypatch.setattr(timezone, "now", lambda: dispute.deadline + timedelta(seconds=1))
    assert "Voting has ended" in client.get(url).text


def test_pins_and_cards_follow_filing_editing_and_hiding(client, match, fan, moderator):
    def shown(title, **options):
        queries = ("", "?part=replay&step=5")
        pages = (client.get(match.get_absolute_url() + query, **options) for query in queries)
        return [page.text.count(title) for page in pages]

    assert shown("Was the gift legal?") == [0, 0]
    dispute = file(fan, match)
    assert shown("Was the gift legal?") == [2, 1]
    Dispute.objects.update(title_en="A new title", title_ko="새 제목")
    assert shown("A new title") == shown("새 제목", headers=KOREAN) == [2, 1]
    moderate(user=moderator, target=dispute, action="hide")
    assert shown("A new title") == [0, 0]


def test_a_cases_card_follows_its_author(client, dispute, fan):
    url = dispute.match.get_absolute_url()
    assert "All about the gift" not in client.get(url).text
    make_case(fan, dispute)
    assert "All about the gift" in client.get(url).text
    User.objects.filter(pk=fan.pk).update(username="renamed")
    assert "renamed" in client.get(url).text


def test_another_step_reads_only_the_stamps(client, dispute, django_assert_num_queries):
    url = dispute.match.get_absolute_url()
    client.get(url)
    with django_assert_num_queries(3):
        assert "3 rulings" in client.get(f"{url}?step=2").text
