from dataclasses import replace

import pytest

from disputes.arguing import add_argument
from disputes.filing import FILING, add_ruling, edit_dispute
from disputes.models import Dispute, Flag
from disputes.moderation import moderate
from disputes.rulings import ProposedRuling
from disputes.voting import cast_vote
from genius_archive.base.limits import remaining
from genius_archive.base.refusals import Conflict, Invalid, NotAllowed
from tests.api.support import Api
from tests.disputes.factories import GIFT, LEGAL, STANDS, VOID, file, losers
from tests.support.accounts import client_for
from tests.support.browser import assert_accessible

FILE = f"/disputes/new/s9e01-main/1/{GIFT}/"
FORM = {"title": "Fair?", "clauses": ["transfer"], "ruling1-breach": "no", "ruling2-breach": "yes"}
LAST = ProposedRuling(breach=True, label="Cy goes last", remedy="last", last=("cy",))
JOINS = {
    "vote": lambda fan, dispute: cast_vote(user=fan, ruling=dispute.rulings.first()),
    "argument": lambda fan, dispute: add_argument(user=fan, dispute=dispute, text="No"),
    "ruling": lambda fan, dispute: add_ruling(user=fan, dispute=dispute, proposal=LAST),
}


def test_filing_again_keeps_the_new_text_and_says_so(match, fan):
    client = client_for(fan)
    client.post(FILE, FORM | {"context": "First words", "sources": "https://example.org/"})
    again = FORM | {"context": "Better words", "ruling2-remedy": "void"}
    assert "It is updated" in client.post(FILE, again, follow=True).text
    dispute = Dispute.objects.get()
    assert (dispute.context, len(dispute.sources)) == ("Better words", 1)
    assert [losers(ruling.answer) for ruling in dispute.rulings.all()] == [["bo"], ["ann"]]
    assert "First words" in dispute.audit.get().note
    assert remaining(FILING, who=fan.pk) == FILING.count - 1


@pytest.mark.parametrize("join", JOINS.values(), ids=JOINS)
def test_once_someone_joins_new_text_is_refused_and_stays_in_the_form(match, fan, other_fan, join):
    client = client_for(fan)
    client.post(FILE, FORM)
    dispute = Dispute.objects.get()
    join(other_fan, dispute)
    assert client.post(FILE, FORM).url == dispute.get_absolute_url()
    for address in (FILE, f"/disputes/{dispute.pk}/edit/"):
        refused = client.post(address, FORM | {"context": "Better words"})
        assert refused.status_code == 409
        assert "Better words</textarea>" in refused.text
    assert Dispute.objects.get().context == ""
    assert '/edit/">Edit<' not in client.get(dispute.get_absolute_url()).text


def test_the_author_edits_on_the_page(open_page, dispute, fan):
    argument = add_argument(user=fan, dispute=dispute, text="So", ruling=dispute.rulings.last())
    page = open_page(user=fan, width=360)
    page.goto(dispute.get_absolute_url())
    page.get_by_role("link", name="Edit", exact=True).click()
    assert_accessible(page)
    page.get_by_label("Your question").fill("선물은 되나요?")
    page.get_by_role("group", name="Ruling 2").get_by_label("Remove this ruling").check()
    page.get_by_role("group", name="Ruling 3").get_by_label("In a few words").fill("Return it")
    page.get_by_role("button", name="Save the changes").click()
    dispute = Dispute.objects.get(search_text__contains="선물")
    assert (dispute.title_ko, dispute.title_en) == ("선물은 되나요?", "")
    assert [ruling.label for ruling in dispute.rulings.all()] == ["A gift is fine", "Return it"]
    argument.refresh_from_db()
    assert argument.ruling.label == "Return it"


def test_a_new_scenario_works_every_ruling_out_again(dispute, fan):
    changes = {"scenario": "ann plant cy condemned", "scenario_replaces": True}
    body = Api(fan).send("PATCH", f"disputes/{dispute.pk}/", changes).json()
    assert (body["title"], body["is_hypothetical"]) == ("Was the gift legal?", True)
    assert losers(dispute.rulings.first().answer) == ["cy"]


def test_a_refused_edit_changes_nothing(dispute, fan, other_fan):
    with pytest.raises(NotAllowed):
        edit_dispute(user=other_fan, dispute=dispute, title="Mine")
    assert client_for(other_fan).get(f"/disputes/{dispute.pk}/edit/").status_code == 403
    for rulings in ([LEGAL], [LEGAL, STANDS, VOID, VOID]):
        with pytest.raises(Invalid):
            edit_dispute(user=fan, dispute=dispute, title="New", rulings=rulings)
    assert (Dispute.objects.get().title, dispute.rulings.count()) == (dispute.title, 3)
    assert not dispute.audit.exists()


def test_the_authors_own_vote_freezes_the_rulings_but_not_their_names(dispute, fan):
    cast_vote(user=fan, ruling=dispute.rulings.last())
    with pytest.raises(Conflict, match="frozen"):
        edit_dispute(user=fan, dispute=dispute, rulings=[LEGAL, STANDS, LAST])
    edit_dispute(user=fan, dispute=dispute, rulings=[replace(VOID, label="Undo"), LEGAL, STANDS])
    assert dispute.rulings.get(vote_count=1).label == "Undo"


def test_an_edit_does_not_undo_a_moderator(match, fan, moderator):
    dispute = file(fan, match)
    moderate(user=moderator, target=dispute.rulings.last(), action="hide")
    edit_dispute(user=fan, dispute=dispute, rulings=[LEGAL, replace(VOID, label="Milder")])
    assert dispute.rulings.last().hidden
    assert Flag.objects.get(rewritten=True).quote == "Milder"
    moderate(user=moderator, target=dispute, action="lock")
    with pytest.raises(Conflict, match="locked"):
        edit_dispute(user=fan, dispute=dispute, title="New")
