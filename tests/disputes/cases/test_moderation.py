import zipfile

import pytest
from django.db import IntegrityError

from disputes.cases.models import CaseAuditEntry
from disputes.cases.moderation import moderate_case, report_case
from disputes.cases.writing import delete_case, edit_case, start_case
from disputes.moderation import REPORTING
from genius_archive.accounts import deletion
from genius_archive.base.limits import remaining
from tests.disputes.cases.factories import make_case
from tests.support.accounts import client_for


def test_a_report_reaches_the_queue_and_hiding_leaves_it_to_its_author(
    client, case, fan, other_fan, moderator
):
    address, desk = case.get_absolute_url(), client_for(moderator)
    for reason in ("Rude.", "Very rude."):
        client_for(other_fan).post(f"{address}report/", {"reason": reason})
    assert remaining(REPORTING, who=other_fan.pk) == REPORTING.count - 1
    assert "Very rude." in desk.get("/cases/moderation/").text
    assert "Reported cases (1)" in desk.get("/disputes/").text
    assert client_for(other_fan).get("/cases/moderation/").status_code == 403
    assert client_for(fan).post(f"{address}moderate/", {"action": "hide"}).status_code == 403
    assert desk.post(f"{address}moderate/", {"action": "lock"}).status_code == 400
    desk.post(f"{address}moderate/", {"action": "hide", "note": "Abuse."})
    readers = (client, client_for(other_fan), client_for(fan), desk)
    assert [reader.get(address).status_code for reader in readers] == [404, 404, 200, 200]
    for place in ("/cases/", "/disputes/", "/search/?q=matters", "/api/v1/cases/"):
        assert case.title not in client.get(place).text
    assert not case.flags.filter(handled=False).exists()
    assert "Abuse." in desk.get(f"{address}moderate/").text
    for table in ("case", "caseflag", "caseauditentry"):
        assert case.title in desk.get(f"/admin/cases/{table}/").text


def test_a_hidden_case_that_is_rewritten_stays_hidden_and_returns_to_the_queue(
    client, case, fan, moderator
):
    moderate_case(user=moderator, case=case, action="hide")
    edit_case(user=fan, case=case, introduction="Kinder.")
    assert client.get(case.get_absolute_url()).status_code == 404
    assert "Kinder." in case.flags.get(handled=False, rewritten=True).quote
    assert moderate_case(user=moderator, case=case, action="show")
    assert moderate_case(user=moderator, case=case, action="show") is None
    assert not case.flags.filter(handled=False).exists()
    assert "Kinder." in client.get(case.get_absolute_url()).text


def test_deleting_a_case_escapes_neither_its_reports_nor_the_trail(case, fan, other_fan, moderator):
    report_case(user=other_fan, case=case, reason="Rude.")
    delete_case(user=fan, case=case)
    assert "3. three" in client_for(moderator).get(f"{case.get_absolute_url()}moderate/").text
    moderate_case(user=moderator, case=case, action="dismiss")
    assert [entry.action for entry in case.audit.all()] == ["dismiss", "withdraw"]
    with pytest.raises(IntegrityError):
        CaseAuditEntry.objects.update(note="Rewritten.")


def test_a_deleted_accounts_public_cases_stay_nameless_and_the_rest_go(
    client, case, fan, dispute, moderator
):
    empty, hidden = start_case(user=fan, title="A draft"), make_case(fan, dispute, title="Rude")
    moderate_case(user=moderator, case=hidden, action="hide")
    assert [loss[:11] for loss in deletion.losses(user=fan)] == ["1 case will", "2 cases tha"]
    with deletion.zip_work(user=fan) as file, zipfile.ZipFile(file) as archive:
        assert len(archive.namelist()) == 3
        assert b"3. three" in archive.read(f"cases/{case.key}.txt")
    deletion.delete_account(user=fan)
    assert "Deleted account" in client.get(case.get_absolute_url()).text
    for gone in (empty, hidden):
        gone.refresh_from_db()
        assert (gone.deleted, gone.title, gone.search_text.strip()) == (True, "", "")
