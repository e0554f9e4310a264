import pytest
from django.db import IntegrityError, transaction

from disputes.arguing import add_argument
from disputes.models import AuditEntry, Flag
from disputes.moderation import locate, moderate, report, withdraw
from disputes.rulings import ProposedRuling
from disputes.voting import cast_vote
from genius_archive.base.refusals import Conflict, Invalid, NotAllowed
from tests.disputes.factories import LEGAL, file, vote
from tests.support.accounts import client_for


def address(verb, target):
    return "/disputes/{verb}/{part}/{part_id}/".format(verb=verb, **locate(target))


@pytest.fixture
def parts(match, fan):
    rude = ProposedRuling(breach=True, label="rude ruling")
    dispute = file(fan, match, title="rude dispute", rulings=[LEGAL, rude])
    ruling = dispute.rulings.last()
    return {
        "dispute": dispute,
        "ruling": ruling,
        "argument": add_argument(user=fan, dispute=dispute, text="rude argument", ruling=ruling),
        "vote": cast_vote(user=fan, ruling=ruling, reason="rude vote"),
    }


@pytest.mark.parametrize("part", ["dispute", "ruling", "argument", "vote"])
def test_a_report_leads_to_hiding_and_an_audit_entry(parts, part, other_fan, moderator):
    target, dispute, words = parts[part], parts["dispute"], f"rude {part}"
    reader, staff = client_for(other_fan), client_for(moderator)
    pages = [dispute.get_absolute_url(), "/disputes/", "/search/?q=rude", "/matches/s9e01-main/"]
    pages += [address("report", target), f"{dispute.get_absolute_url()}rulings/new/"]
    assert words in reader.get(pages[0]).text

    for _ in range(2):
        reader.post(address("report", target), {"reason": "Abuse"})
    assert Flag.objects.get().quote == words
    assert words in staff.get("/disputes/moderation/").text
    staff.post(address("moderation", target), {"action": "hide", "note": "Agreed"})

    assert [page for page in pages if words in reader.get(page).text] == []
    assert Flag.objects.get().handled
    entry = AuditEntry.objects.get()
    assert (entry.actor, entry.action, entry.part, entry.note) == (
        moderator,
        "hide",
        part,
        "Agreed",
    )
    assert dispute.rulings.last().vote_count == 1
    staff.post(address("moderation", target), {"action": "show"})
    assert words in reader.get(pages[0]).text


def test_a_hidden_reason_stays_hidden_when_rewritten(parts, fan, moderator, client):
    moderate(user=moderator, target=parts["vote"], action="hide")
    cast_vote(user=fan, ruling=parts["ruling"], reason="ruder still")
    assert "ruder still" not in client.get(parts["dispute"].get_absolute_url()).text


def test_only_moderators_moderate(dispute, fan, client):
    with pytest.raises(NotAllowed):
        moderate(user=fan, target=dispute, action="lock")
    for page in ("/disputes/moderation/", address("moderation", dispute)):
        assert client_for(fan).get(page).status_code == 403
        assert "login" in client.get(page).url
    assert not AuditEntry.objects.exists()


def test_a_lock_stops_voting_until_it_is_lifted(dispute, fan, moderator):
    assert moderate(user=moderator, target=dispute, action="lock")
    assert moderate(user=moderator, target=dispute, action="lock") is None
    with pytest.raises(Conflict, match="locked"):
        cast_vote(user=fan, ruling=dispute.rulings.first())
    moderate(user=moderator, target=dispute, action="unlock")
    cast_vote(user=fan, ruling=dispute.rulings.first())
    assert [entry.action for entry in dispute.audit.all()] == ["unlock", "lock"]


def test_a_part_cannot_be_locked(dispute, moderator):
    with pytest.raises(Invalid):
        moderate(user=moderator, target=dispute.rulings.first(), action="lock")


def test_dismissing_reports_hides_nothing(dispute, other_fan, moderator):
    report(user=other_fan, target=dispute, reason="I disagree")
    moderate(user=moderator, target=dispute, action="dismiss")
    dispute.refresh_from_db()
    assert Flag.objects.get().handled
    assert not dispute.hidden


def test_an_undecided_dispute_can_reopen_but_a_verdict_is_final(dispute, moderator, client):
    vote(dispute, 9)
    for action in ("close", "reopen"):
        moderate(user=moderator, target=dispute, action=action)
    vote(dispute, 1)
    moderate(user=moderator, target=dispute, action="close", note="A private remark")
    moderate(user=moderator, target=dispute, action="note", note="Consent settles it.")
    with pytest.raises(Conflict, match="final"):
        moderate(user=moderator, target=dispute, action="reopen")
    page = client.get(dispute.get_absolute_url()).text
    assert "Consent settles it." in page
    assert "A private remark" not in page


def test_an_author_withdraws_only_their_own_and_only_before_others_join(dispute, fan, other_fan):
    argument = add_argument(user=other_fan, dispute=dispute, text="No")
    assert client_for(fan).post(address("withdraw", argument)).status_code == 403
    with pytest.raises(Conflict):
        withdraw(user=fan, target=dispute)
    client_for(other_fan).post(address("withdraw", argument))
    assert dispute.arguments.get().hidden


def test_the_audit_trail_cannot_be_rewritten(dispute, fan):
    withdraw(user=fan, target=dispute)
    for change in (lambda rows: rows.update(note="No"), lambda rows: rows.delete()):
        with pytest.raises(IntegrityError, match="only be added"), transaction.atomic():
            change(AuditEntry.objects.all())


def test_the_admin_corrects_wording_with_an_audit_entry_and_edits_nothing_else(parts, moderator):
    staff, dispute = client_for(moderator), parts["dispute"]
    staff.post(f"/admin/disputes/dispute/{dispute.pk}/change/", {"title_en": "Polite"})
    dispute.refresh_from_db()
    assert (dispute.title, dispute.search_text.split()) == ("Polite", ["polite"])
    assert dispute.audit.get().note == "title_en: rude dispute"
    assert staff.post(f"/admin/disputes/dispute/{dispute.pk}/change/", {}).status_code == 200
    for model in ("dispute", "ruling", "argument", "answer", "flag", "auditentry"):
        assert staff.get(f"/admin/disputes/{model}/").status_code == 200
        assert staff.get(f"/admin/disputes/{model}/add/").status_code == 403
