"""Real threads, and real servers that die."""

import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

from django.db import Error, connection
from django.db.models import Max

from disputes.models import Dispute
from disputes.moderation import moderate
from disputes.voting import cast_vote
from genius_archive.base.refusals import Conflict
from tests.disputes.factories import file, make_fans, pass_deadline, vote, work_out
from tests.support.accounts import client_for
from tests.support.servers import eventually
from tests.support.together import together


def assert_tally_equals_rows(dispute):
    dispute.refresh_from_db()
    rows = Counter(dispute.votes.values_list("ruling", flat=True))
    assert +Counter(dict(dispute.rulings.values_list("pk", "vote_count"))) == rows
    assert dispute.vote_count == rows.total()


def test_two_hundred_votes_with_repeats_and_a_closing_among_them(
    transactional_db, dispute, moderator
):
    fans, rulings = make_fans(70), list(dispute.rulings.select_related("dispute"))
    accepted, refused = [], []
    half_way = Event()
    # PostgreSQL takes 100 connections, so the 200 votes arrive over 50 at a time.
    threads = 50

    def act(thread):
        if thread == threads:
            assert half_way.wait(60)
            moderate(user=moderator, target=dispute, action="close")
            return
        for number in range(thread, 200, threads):
            try:
                # Neighbouring threads share an account, so that its votes race each other.
                cast = cast_vote(user=fans[number // 2 % 70], ruling=rulings[number % 3])
                accepted.append((cast.updated, cast.user_id, cast.ruling_id))
            except Conflict:
                refused.append(number)
            if len(accepted) >= 60:
                half_way.set()

    together(threads + 1, act)

    assert len(accepted) + len(refused) == 200
    assert refused
    last_word = {user: ruling for _, user, ruling in sorted(accepted)}
    assert len(last_word) < len(accepted)
    assert sorted(dispute.votes.values_list("user", "ruling")) == sorted(last_word.items())
    assert_tally_equals_rows(dispute)
    assert dispute.votes.aggregate(last=Max("updated"))["last"] <= dispute.closed_at


def test_killing_postgresql_under_voting_loses_no_acknowledged_vote(
    transactional_db, postgres_server, dispute
):
    fans, rulings = make_fans(2000), list(dispute.rulings.select_related("dispute"))
    acknowledged = {}

    def keep_voting(share):
        with suppress(Error):
            for fan in fans[share::4]:
                acknowledged[fan.pk] = cast_vote(user=fan, ruling=rulings[fan.pk % 3]).ruling_id
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        voters = [pool.submit(keep_voting, share) for share in range(4)]
        eventually(lambda: len(acknowledged) >= 40)
        postgres_server.stop(signal.SIGKILL)
        for voter in voters:
            voter.result()
    connection.close()
    postgres_server.ensure_running()

    assert len(acknowledged) < len(fans)
    assert acknowledged.items() <= set(dispute.votes.values_list("user", "ruling"))
    assert_tally_equals_rows(dispute)


def test_reading_filing_voting_and_closing_work_with_redis_down(
    transactional_db, redis_server, dispute, match, fan
):
    void = dispute.rulings.last()
    work_out(void.answer)
    redis_server.stop(signal.SIGKILL)
    client, address = client_for(fan), dispute.get_absolute_url()

    assert dispute.title in client.get("/disputes/").text
    page = client.post(f"{address}vote/", {"ruling": void.pk}, follow=True).text
    assert "Your vote is counted" in page
    assert "ann would be the elimination candidate" in page
    waiting = file(fan, match, title="Suppose", scenario="ann damage condemned")
    assert "Working out" in client.get(waiting.get_absolute_url()).text
    vote(dispute, 0, 0, 9)
    pass_deadline(dispute)
    assert "with 10 of 10 votes" in client.get(address).text
    assert Dispute.objects.get(pk=dispute.pk).verdict == void
