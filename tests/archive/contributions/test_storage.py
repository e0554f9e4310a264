"""What an account's drafts and proposals keep, and what deleting it takes."""

import pytest
from django.utils import translation

from archive.contributions import drafts, erasure, own_records, proposals, retention
from archive.contributions.models import Draft, Proposal
from genius_archive.accounts.deletion import delete_account, deletion_planned
from genius_archive.base.refusals import Conflict, Invalid
from jobs.models import Job
from tests.api.support import Api, work
from tests.archive.contributions.examples import WHOLE_MATCH, checked_proposal, edited
from tests.support.accounts import client_for
from tests.support.together import together


def propose(user, match, label, size=0, **more):
    text = edited("ann play 5") + f"# {label} {'x' * size}\n"
    return proposals.propose(user=user, match=match, base=match.current, text=text, **more)


def test_replacing_a_large_proposal_again_and_again_keeps_a_bounded_amount(match, fan):
    jobs = Job.objects.count()
    for attempt in range(8):
        last = propose(fan, match, attempt, size=900_000)
    kept = list(fan.proposals.order_by("-pk"))
    assert [row.status for row in kept] == ["open", "replaced", "replaced"]
    assert [row.pk for row in kept] == [last.pk, last.pk - 1, last.pk - 2]
    assert Job.objects.count() == jobs + 1


def test_what_a_fan_would_start_again_from_is_never_pruned(match, fan, other_fan, moderator):
    accepted = checked_proposal(fan, match, edited("ann play 1"))
    proposals.accept(user=moderator, proposal=accepted)
    match.refresh_from_db()
    others = proposals.withdraw(user=other_fan, proposal=propose(other_fan, match, "theirs"))
    old, last = (
        proposals.decline(user=moderator, proposal=propose(fan, match, label), reason=label)
        for label in ("Wrong episode", "Wrong match")
    )
    for attempt in range(retention.SPARE_PROPOSALS + 3):
        propose(fan, match, attempt)
    texts = dict(Proposal.objects.values_list("pk", "text"))
    assert [texts[row.pk] for row in (accepted, others, last, old)] == [
        *(accepted.text, others.text, last.text),
        "",
    ]
    assert fan.proposals.filter(status="replaced").count() == retention.SPARE_PROPOSALS
    page = client_for(fan).get(old.get_absolute_url()).text
    assert "Wrong episode" in page
    assert "Start again" not in page
    assert "<del>" not in page
    assert Api(fan).get(f"proposals/{old.pk}/").json()["changes"] == []


def test_a_closed_proposal_keeps_its_verdict_but_not_its_filled_in_match(match, fan):
    proposal = checked_proposal(fan, match, edited("ann play 5"))
    assert proposal.completion()
    proposals.withdraw(user=fan, proposal=proposal)
    proposal = Proposal.objects.get()
    assert (proposal.report.verdict, proposal.completion()) == ("consistent", None)


def test_proposing_another_text_leaves_the_draft(match, fan):
    drafts.save_draft(user=fan, match=match, base=match.current, text=edited("ann play 1"))
    propose(fan, match, "From a script")
    assert Draft.objects.get().text == edited("ann play 1")


def test_a_client_that_names_the_version_it_saw_overwrites_and_deletes_no_other(match, fan):
    api, address = Api(fan), f"matches/{match.id}/draft/"
    first = api.send(
        "PUT", address, {"base": 1, "text": "one", "note": "Kept", "version": ""}
    ).json()
    second = api.send(
        "PUT", address, {"base": 1, "text": "two", "version": first["version"]}
    ).json()
    for late in (
        api.send("PUT", address, {"base": 1, "text": "three", "version": first["version"]}),
        api.send("PUT", address, {"base": 1, "text": "three", "version": ""}),
        api.send("DELETE", f"{address}?version={first['version']}"),
    ):
        assert late.status_code == 409
    assert (Draft.objects.get().text, Draft.objects.get().note) == ("two\n", "Kept")
    assert api.send("DELETE", f"{address}?version={second['version']}").status_code == 204


def test_of_two_saves_from_one_version_one_is_refused(transactional_db, match, fan):
    def save(index):
        try:
            drafts.save_draft(user=fan, match=match, base=None, text=f"# {index}", version="")
        except Conflict as conflict:
            return conflict.code
        return "saved"

    assert sorted(together(2, save)) == ["newer-draft", "saved"]


@pytest.mark.parametrize("nothing", ["\u3164", "\u200b \u200b", "\u202e"])
def test_a_note_or_reason_that_nobody_can_see_is_refused(match, fan, moderator, nothing):
    with pytest.raises(Invalid, match="invisible"):
        propose(fan, match, "", note=nothing)
    with pytest.raises(Invalid, match="Give a reason"):
        proposals.decline(user=moderator, proposal=propose(fan, match, ""), reason=nothing)


def test_a_line_break_in_a_reason_counts_once(match, fan, moderator):
    reason = "\r\n".join(["x" * 9] * 50)
    declined = proposals.decline(user=moderator, proposal=propose(fan, match, ""), reason=reason)
    assert len(declined.reason) == 499


def test_an_account_is_told_what_deleting_it_destroys_and_can_take_a_copy(match, fan, other_fan):
    def told(user):
        return [s for _, said in deletion_planned.send(sender=None, user=user) for s in said]

    row = own_records.check(user=fan, address="", content=WHOLE_MATCH)
    own_records.keep(user=fan, key=row.pk, title="Ours", shared=True)
    waiting = propose(fan, match, "Mine")
    drafts.save_draft(user=fan, match=match, base=match.current, text="# Half done")
    with translation.override("en"):
        assert [" ".join(sentence.split()[:2]) for sentence in erasure.losses(user=fan)] == [
            *("1 kept", "1 draft", "1 proposal")
        ]
    assert set(erasure.losses(user=fan)) <= set(told(fan))
    assert erasure.losses(user=other_fan) == []
    assert dict(erasure.files(user=fan)) == {
        f"records/{row.pk}.match": WHOLE_MATCH,
        f"drafts/{match.id}.match": "# Half done\n",
        f"proposals/{waiting.pk}-{match.id}.match": waiting.text,
    }
    delete_account(user=fan)
    assert list(erasure.files(user=fan)) == []


def test_a_check_that_ends_while_its_page_is_drawn_does_not_seem_to_have_failed(fan, match):
    proposal = proposals.propose(
        user=fan, match=match, base=match.current, text=edited("ann play 5")
    )
    shown = proposals.visible_to(fan).get()
    work(proposal.job)
    assert (shown.report, shown.job.is_finished) == (None, False)
