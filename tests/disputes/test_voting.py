import pytest
from allauth.account.models import EmailAddress
from django.db import IntegrityError, connection, transaction

from disputes.arguing import add_argument
from disputes.describing import RecordWords
from disputes.models import Dispute, Vote
from disputes.tally import tally, written_outcome
from disputes.voting import VOTING_TIME, cast_vote, close_due, recount
from genius_archive.accounts.deletion import delete_account
from genius_archive.base.refusals import Conflict, NotAllowed, SignInRequired
from tests.disputes.factories import file, pass_deadline, vote


def counts(dispute):
    return [ruling.vote_count for ruling in dispute.rulings.all()]


def test_the_first_vote_starts_the_deadline_and_a_change_moves_the_vote(dispute, fan):
    legal, _, void = dispute.rulings.all()
    assert dispute.deadline is None
    first = cast_vote(user=fan, ruling=legal, reason="Consent")
    cast_vote(user=fan, ruling=void, reason="On second thoughts")
    dispute.refresh_from_db()
    assert dispute.deadline == first.created + VOTING_TIME
    assert (dispute.vote_count, counts(dispute)) == (1, [0, 0, 1])
    assert dispute.votes.get().reason == "On second thoughts"


def test_a_stranger_cannot_vote(dispute):
    with pytest.raises(SignInRequired):
        cast_vote(user=None, ruling=dispute.rulings.first())


def test_a_vote_needs_a_verified_address_where_mail_is_configured(dispute, fan, settings):
    settings.MAIL_CONFIGURED = True
    with pytest.raises(NotAllowed, match="Verify"):
        cast_vote(user=fan, ruling=dispute.rulings.first())
    EmailAddress.objects.create(user=fan, email=fan.email, verified=True)
    cast_vote(user=fan, ruling=dispute.rulings.first())
    assert counts(dispute) == [1, 0, 0]


def test_the_tally_answers_both_questions(dispute):
    vote(dispute, 2, 1, 1)
    found = tally(list(dispute.rulings.all()), RecordWords(dispute.revision))
    assert [(s.label, s.percent) for s in found.breach] == [("A breach", 50), ("Not a breach", 50)]
    assert [(s.label, s.votes) for s in found.follows] == [
        ("A gift is fine + Wrong, but it stands", 3),
        ("Give it back", 1),
    ]


@pytest.mark.parametrize(
    ("votes", "verdict", "words"),
    [
        ((9, 0, 0), None, "it needed 10 votes, and had 9"),
        (
            (3, 3, 4),
            "Give it back",
            "“Give it back”, with 4 of 10 votes. Votes that call it a breach: 7",
        ),
        ((5, 0, 5), None, "no ruling led the next by 10% of the 10 votes"),
        ((6, 0, 5), None, "no ruling led the next by 10% of the 11 votes"),
    ],
)
def test_a_verdict_needs_a_quorum_and_a_clear_lead(dispute, votes, verdict, words):
    vote(dispute, *votes)
    close_due()
    assert Dispute.objects.get().status == "open"
    pass_deadline(dispute)
    close_due()
    dispute.refresh_from_db()
    assert dispute.status == ("decided" if verdict else "undecided")
    assert (dispute.verdict and dispute.verdict.label) == verdict
    assert words in written_outcome(
        dispute, list(dispute.rulings.all()), RecordWords(dispute.revision)
    )


def test_nothing_is_accepted_after_the_deadline_even_before_the_close(dispute, fan):
    vote(dispute, 1)
    pass_deadline(dispute)
    with pytest.raises(Conflict):
        cast_vote(user=fan, ruling=dispute.rulings.first())
    with pytest.raises(Conflict):
        add_argument(user=fan, dispute=dispute, text="One more thing")


def test_a_deleted_account_still_counts(dispute, other_fan):
    cast_vote(user=other_fan, ruling=dispute.rulings.first())
    delete_account(user=other_fan)
    recount(disputes=Dispute.objects.all())
    assert counts(dispute) == [1, 0, 0]


def test_a_recount_follows_rows_written_in_bulk(dispute, fan):
    vote(dispute, 1)
    Vote.objects.bulk_create([Vote(dispute=dispute, ruling=dispute.rulings.last(), user=fan)])
    recount(disputes=Dispute.objects.all())
    assert (Dispute.objects.get().vote_count, counts(dispute)) == (2, [1, 0, 1])


def test_the_database_refuses_a_second_vote_and_one_for_another_dispute(dispute, match, fan):
    cast_vote(user=fan, ruling=dispute.rulings.first())
    other = file(fan, match, title="Another")
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    for where, rule in ((dispute, "one_vote_each"), (other, "vote_within_dispute")):
        with pytest.raises(IntegrityError, match=rule), transaction.atomic():
            Vote.objects.create(dispute=where, ruling=dispute.rulings.last(), user=fan)
