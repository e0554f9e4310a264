import io
import re
import unicodedata
import zipfile

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from playwright.sync_api import expect

from api.tokens import make_token
from archive.contributions.models import OwnRecord
from genius_archive.accounts.models import User
from tests.support.accounts import PASSWORD, client_for, make_user
from tests.support.browser import assert_accessible
from tests.support.together import together


@pytest.fixture
def mail_configured(settings):
    settings.MAIL_CONFIGURED = True
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"


def sign_up(client, name, **form):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, **form})


def signs_in(name, password=PASSWORD):
    client = Client()
    client.post("/accounts/login/", {"login": name, "password": password})
    return "_auth_user_id" in client.session


def link_in(letter):
    return re.search(r"http://testserver(\S+)", letter.body)[1]


def test_a_fan_signs_up_and_deletes_the_account_in_a_browser(open_page):
    page = open_page(width=390, language="ko")
    page.goto("/accounts/login/?next=/accounts/")
    assert_accessible(page)
    page.get_by_role("link", name="계정 만들기").click()
    assert_accessible(page)
    page.fill("[name=username]", "가넷부자")
    page.fill("[name=password1]", PASSWORD)
    page.press("[name=password1]", "Enter")
    expect(page.locator("dl.facts")).to_contain_text("가넷부자")
    page.locator("main").get_by_role("link", name="계정 삭제").click()
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    expect(page.get_by_text("계정을 삭제했습니다.")).to_be_visible()
    assert User.objects.get().deleted_at is not None


def test_the_account_pages_are_accessible_and_keep_to_the_policy(open_page, fan):
    EmailAddress.objects.create(user=fan, email=fan.email, primary=True)
    page = open_page(user=fan)
    for path in ("", "email/", "password/change/", "password/reset/", "delete/"):
        assert page.goto(f"/accounts/{path}").status == 200
        assert_accessible(page)


def test_a_name_is_the_same_however_its_hangul_is_composed(db):
    decomposed = unicodedata.normalize("NFD", "가넷")
    sign_up(Client(), decomposed)
    assert User.objects.get().username == "가넷"
    assert signs_in("가넷")
    assert signs_in(decomposed)


@pytest.mark.parametrize("name", ["FAN", "ｆａｎ", "운영자", "x" * 31, "<b>", "nul\0"])
def test_a_taken_reserved_or_malformed_name_is_refused(fan, client, name):
    assert list(sign_up(client, name).context["form"].errors) == ["username"]
    assert User.objects.count() == 1


def test_one_name_signed_up_for_at_once_makes_one_account_and_no_error(transactional_db):
    codes = together(6, lambda _: sign_up(Client(), "jinho").status_code)
    assert sorted(codes) == [200] * 5 + [302]
    assert User.objects.count() == 1


def test_anybody_may_vote_where_the_site_sends_no_mail(fan):
    assert fan.may_vote


def test_voting_waits_for_the_link_where_the_site_sends_mail(
    db, mail_configured, client, mailoutbox
):
    sign_up(client, "jinho", email="jinho@example.org")
    user = User.objects.get()
    assert not user.may_vote
    assert "Verify your e-mail address to vote." in client.get("/accounts/").text
    client.post(link_in(mailoutbox[0]))
    assert user.may_vote


def test_a_mail_server_that_is_down_does_not_lose_the_account(
    db, mail_configured, client, settings
):
    settings.EMAIL_BACKEND = "tests.support.accounts.RefusingMailBackend"
    sign_up(client, "jinho", email="jinho@example.org")
    page = client.get("/accounts/").text
    assert "could not be sent" in page
    assert "Confirmation email sent" not in page


def test_a_reset_link_sets_a_new_password_once(fan, client, mailoutbox):
    client.post("/accounts/password/reset/", {"email": fan.email})
    link = link_in(mailoutbox[0])
    client.post(client.get(link).url, {"password1": "sun-moon-7", "password2": "sun-moon-7"})
    assert signs_in("fan", "sun-moon-7")
    assert not signs_in("fan")
    assert Client().get(link, follow=True).context["token_fail"]


def test_reset_neither_reveals_who_has_an_account_nor_floods_them(fan, client, mailoutbox):
    addresses = ["stranger@example.org", *[fan.email] * 7]
    answers = {client.post("/accounts/password/reset/", {"email": each}).url for each in addresses}
    assert answers == {"/accounts/password/reset/done/"}
    assert [letter.to for letter in mailoutbox] == [[fan.email]] * 5


def test_deleting_needs_the_password(fan):
    page = client_for(fan).post("/accounts/delete/", {"password": "wrong"})
    assert "That is not your password." in page.text
    assert signs_in("fan")


def test_deleting_erases_the_person_everywhere_but_keeps_the_row(moderator):
    EmailAddress.objects.create(user=moderator, email=moderator.email, verified=True)
    elsewhere = client_for(moderator)
    client_for(moderator).post("/accounts/delete/", {"password": PASSWORD})

    moderator.refresh_from_db()
    assert "moderator" not in str(list(User.objects.values()))
    assert not EmailAddress.objects.exists()
    assert (moderator.display_name, moderator.may_vote) == ("Deleted account", False)
    assert elsewhere.get("/accounts/").url.startswith("/accounts/login/")
    assert not signs_in(moderator.username)
    assert make_user("moderator").pk != moderator.pk


def test_moderators_edit_content_but_only_superusers_edit_accounts(fan, moderator):
    assert client_for(moderator).get("/admin/archive/episode/").status_code == 200
    assert client_for(moderator).get("/admin/accounts/user/").status_code == 403
    assert not fan.has_perm("archive.change_episode")


def test_the_admin_anonymises_and_never_removes_an_account(fan, other_fan, admin_client):
    admin_client.post(f"/admin/accounts/user/{fan.pk}/delete/", {"post": "yes"})
    chosen = {"action": "delete_selected", "_selected_action": other_fan.pk}
    assert "other_fan" in admin_client.post("/admin/accounts/user/", chosen).text
    admin_client.post("/admin/accounts/user/", {**chosen, "post": "yes"})
    for user in (fan, other_fan):
        user.refresh_from_db()
        assert user.display_name == "Deleted account"


def test_deleting_first_says_what_it_destroys_and_offers_it_as_a_download(
    fan, other_fan, admin_client
):
    client = client_for(fan)
    assert "What you lose" not in client.get("/accounts/delete/").text
    kept = OwnRecord.objects.create(owner=fan, text="# 우리 판\n")
    OwnRecord.objects.create(owner=other_fan, text="# not yours\n")
    for name in ("laptop", "bot"):
        make_token(user=fan, name=name)

    in_the_admin = admin_client.get(f"/admin/accounts/user/{fan.pk}/delete/")
    for page in (client.get("/accounts/delete/"), in_the_admin):
        assert "1 kept record" in page.text
        assert "2 API tokens will stop working." in page.text
    download = client.post("/accounts/download/")
    with zipfile.ZipFile(io.BytesIO(download.getvalue())) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    assert files == {f"records/{kept.pk}.match": kept.text}
    assert Client().post("/accounts/download/").url.startswith("/accounts/login/")
