"""Nothing that a fan types is lost, miscounted, or able to turn the page around."""

import pytest
from django.test import Client

from disputes.arguing import add_argument
from disputes.models import Argument, Dispute, Flag, Ruling, Vote
from disputes.models.disputes import REASON_LENGTH, TEXT_LENGTH
from disputes.moderation import moderate, report, withdraw
from disputes.rulings import ProposedRuling
from disputes.voting import cast_vote
from genius_archive.base.refusals import Conflict, Invalid
from tests.api.support import Api
from tests.disputes.factories import GIFT, LEGAL, file, pass_deadline, vote
from tests.support.accounts import PASSWORD, client_for

FILE = f"/disputes/new/s9e01-main/1/{GIFT}/"
FORM = {"title": "Fair?", "clauses": ["transfer"], "ruling1-breach": "no", "ruling2-breach": "yes"}


@pytest.mark.parametrize("javascript", [True, False])
def test_each_button_of_the_page_keeps_what_is_typed_elsewhere(open_page, dispute, fan, javascript):
    add_argument(user=fan, dispute=dispute, text="An early thought")
    page = open_page(user=fan, javascript=javascript)
    page.goto(dispute.get_absolute_url())
    page.get_by_label("Your argument").fill("Half\nwritten")
    page.get_by_label("In favour of").select_option(label="Give it back")
    page.get_by_text("Add evidence").click()
    page.get_by_label("A source’s web address").fill("https://example.org/")
    page.get_by_role("radio", name="A gift is fine").check()
    page.get_by_label("A source’s web address").press("Enter")
    assert not Vote.objects.exists()

    page.get_by_role("button", name="Vote", exact=True).click()
    page.get_by_label("Your reason").fill("Not sent yet")
    page.locator("#arguments").get_by_text("Withdraw", exact=True).click()
    page.locator("#arguments").get_by_role("button", name="Yes, withdraw it").click()
    page.get_by_role("button", name="Post my argument").click()

    posted, cast = Argument.objects.get(hidden=False), Vote.objects.get()
    assert (posted.text, posted.url) == ("Half\nwritten", "https://example.org/")
    assert (posted.ruling.label, cast.ruling.label, cast.reason) == (
        "Give it back",
        "A gift is fine",
        "",
    )
    assert page.get_by_label("Your reason").input_value() == "Not sent yet"
    assert page.get_by_label("Your argument").input_value() == ""


def test_a_refused_vote_keeps_the_argument(dispute, fan):
    refused = client_for(fan).post(f"/disputes/{dispute.pk}/vote/", {"text": "My case", "side": ""})
    assert refused.status_code == 400
    assert "My case</textarea>" in refused.text


@pytest.mark.parametrize(
    ("address", "field"),
    [
        ("/disputes/{}/argue/", "text"),
        ("/disputes/{}/vote/", "reason"),
        ("/disputes/{}/edit/", "context"),
        ("/disputes/{}/rulings/new/", "ruling-label"),
        ("/disputes/report/dispute/{}/", "reason"),
        ("/disputes/moderation/dispute/{}/", "note"),
        (FILE, "context"),
    ],
)
def test_every_form_outlasts_an_expired_sign_in(match, moderator, address, field):
    address, client = address.format(file(moderator, match).pk), Client()
    sign_in = client.post(address, {field: "An hour of work"}).url
    page = client.post(sign_in, {"login": "moderator", "password": PASSWORD}, follow=True)
    assert page.status_code == 200
    assert "An hour of work" in page.text
    assert (Dispute.objects.count(), Argument.objects.count(), Flag.objects.count()) == (1, 0, 0)


def test_a_stranger_cannot_fill_the_session_table(dispute, client):
    page = client.post(f"/disputes/{dispute.pk}/argue/", {"text": "x" * 50_000}, follow=True)
    assert "too long to keep" in page.text
    assert "draft" not in client.session
    statuses = [Client().post(FILE, FORM).status_code for _ in range(60)]
    assert statuses == [302] * 59 + [429]


def test_a_rewritten_hidden_reason_goes_back_to_the_moderators(dispute, fan, moderator, client):
    address, ruling = dispute.get_absolute_url(), dispute.rulings.first()
    cast = cast_vote(user=fan, ruling=ruling, reason="rude")
    moderate(user=moderator, target=cast, action="hide")
    assert "A moderator has hidden your reason" in client_for(fan).get(address).text
    for reason in ("milder", "polite"):
        cast_vote(user=fan, ruling=ruling, reason=reason)

    assert "waiting for a moderator" in client_for(fan).get(address).text
    assert Api(fan).get(f"disputes/{dispute.pk}/vote/").json()["in_review"]
    queue = client_for(moderator).get("/disputes/moderation/").text
    assert ("polite" in queue, "milder" in queue, "Rewrote this" in queue) == (True, False, True)
    assert "polite" not in client.get(address).text
    moderate(user=moderator, target=cast, action="show")
    assert "polite" in client.get(address).text
    assert Flag.objects.get().handled


def test_a_second_report_is_not_thrown_away(dispute, other_fan):
    for reason in ("Spam", "Spam, and it spoils the final"):
        report(user=other_fan, target=dispute, reason=reason)
    assert Flag.objects.get().reason == "Spam, and it spoils the final"


@pytest.mark.parametrize("closed_by", ["deadline", "moderator"])
def test_nothing_is_withdrawn_from_a_closed_dispute(dispute, fan, moderator, closed_by):
    argument = add_argument(user=fan, dispute=dispute, text="Mine")
    cast_vote(user=fan, ruling=dispute.rulings.first())
    if closed_by == "deadline":
        pass_deadline(dispute)
    else:
        moderate(user=moderator, target=dispute, action="close")
    for target in (argument, dispute):
        with pytest.raises(Conflict, match="has closed"):
            withdraw(user=fan, target=target)
    page = client_for(fan).get(dispute.get_absolute_url()).text
    assert "Mine" in page
    assert "Withdraw" not in page


def test_the_tally_uses_the_names_on_the_ballot(dispute, client):
    vote(dispute, 1, 2, 4)
    shares = client.get(dispute.get_absolute_url()).context["tally"].follows
    assert [(share.label, share.votes) for share in shares] == [
        ("A gift is fine + Wrong, but it stands", 3),
        ("Give it back", 4),
    ]


def test_the_deadline_is_in_the_readers_zone(open_page, dispute):
    vote(dispute, 1)
    Dispute.objects.update(deadline="2099-03-01T18:00Z")
    page = open_page(language="ko", timezone_id="Asia/Seoul")
    page.goto(dispute.get_absolute_url())
    assert "2099년 3월 2일 오전 3:00" in page.locator("#vote").inner_text()


@pytest.mark.parametrize(
    ("address", "field", "most"),
    [
        ("/disputes/{}/argue/", "text", TEXT_LENGTH),
        ("/disputes/{}/vote/", "reason", REASON_LENGTH),
        ("/disputes/report/dispute/{}/", "reason", REASON_LENGTH),
        (FILE, "context", TEXT_LENGTH),
    ],
)
def test_a_line_break_counts_once(dispute, other_fan, address, field, most):
    address, client = address.format(dispute.pk), client_for(other_fan)
    data = FORM | {"ruling": dispute.rulings.first().pk}
    text = "a\r\n" * (most // 2 - 1) + "aa"
    assert f"It has {most + 1}." in client.post(address, data | {field: text + "a"}).text
    assert client.post(address, data | {field: text}).status_code == 302


def test_a_space_in_an_address_is_named_as_the_fault(match, fan):
    client = client_for(fan)
    refused = client.post(FILE, FORM | {"sources": "https://example.org/my post"})
    assert "“https://example.org/my post” has a space in it" in refused.text
    client.post(FILE, FORM | {"sources": "https://a.org/ https://b.org/\r\n\r\n https://c.org/"})
    assert [one["title"] for one in Dispute.objects.get().sources] == ["a.org", "b.org", "c.org"]


@pytest.mark.parametrize("unseen", ["\u3164", "\u200b \u200b", "\u2800\ufe0f"])
def test_no_text_is_made_of_invisible_characters_alone(dispute, match, fan, unseen):
    for write in (
        lambda: file(fan, match, title=unseen),
        lambda: file(fan, match, rulings=[LEGAL, ProposedRuling(breach=True, label=unseen)]),
        lambda: add_argument(user=fan, dispute=dispute, text=unseen),
        lambda: cast_vote(user=fan, ruling=dispute.rulings.first(), reason=unseen),
        lambda: report(user=fan, target=dispute, reason=unseen),
    ):
        with pytest.raises(Invalid, match="invisible"):
            write()


def test_no_stored_text_turns_a_page_around(dispute, fan, moderator):
    turned, ruling = "gift\u202eturned", dispute.rulings.first()
    assert (
        add_argument(user=fan, dispute=dispute, text=turned, ruling=ruling).text_en == "giftturned"
    )
    report(user=fan, target=cast_vote(user=fan, ruling=ruling, reason="Why"), reason="Why")
    moderate(user=moderator, target=dispute, action="close")
    dispute.audit.create(actor=fan, action="edit", part="dispute", part_id=dispute.pk, note=turned)
    Dispute.objects.update(title_en=turned, context_en=turned, closing_note=turned)
    Ruling.objects.update(label_en=turned)
    Argument.objects.update(text_en=turned, url=f"https://example.org/{turned}")
    Vote.objects.update(reason=turned)
    Flag.objects.update(reason=turned, quote=turned)
    cast, client = Vote.objects.get().pk, client_for(moderator)
    for path in (
        *("/disputes/", dispute.get_absolute_url(), "/matches/s9e01-main/", "/search/?q=gift"),
        *("/disputes/moderation/", f"/disputes/moderation/vote/{cast}/"),
        f"/disputes/report/vote/{cast}/",
    ):
        page = client.get(path).text
        assert "turned" in page, path
        assert "\u202e" not in page, path
