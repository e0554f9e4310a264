"""Verifying, changing and recovering, with letters that pass through a real SMTP server."""

import re

import pytest
from allauth.account.models import EmailAddress
from django.core.management import call_command
from django.test import Client

from genius_archive.accounts.models import Mailbox, User
from tests.support.accounts import PASSWORD, client_for, make_user
from tests.support.together import together

SPENT = "This mailbox has already verified another account"
NEW_PASSWORD = "sun-moon-star-7"


def link_in(letter):
    return re.search(r"http://testserver(\S+)", letter)[1]


def sign_up(name, address):
    client = Client()
    form = {"username": name, "email": address, "password1": PASSWORD}
    assert client.post("/accounts/signup/", form).status_code == 302
    return client


def verify(post, address):
    return Client().post(link_in(post.to(address)[-1]), follow=True)


def voter(post, name, address):
    client = sign_up(name, address)
    verify(post, address)
    assert may_vote(name)
    return client


def may_vote(name):
    return User.objects.get(username=name).may_vote


def change(client, address, password=PASSWORD):
    form = {"action_add": "", "email": address, "password": password}
    return client.post("/accounts/email/", form, follow=True)


def ask_for_reset(address):
    return Client().post("/accounts/password/reset/", {"email": address}, follow=True)


def reset(post, address):
    ask_for_reset(address)
    client = Client()
    form = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert client.post(client.get(link_in(post.to(address)[-1])).url, form).status_code == 302


def sign_in(login, password):
    return Client().post("/accounts/login/", {"login": login, "password": password}).status_code


@pytest.mark.parametrize("password", ["", "wrong"])
def test_changing_an_address_needs_the_password(post, password):
    client = voter(post, "jinho", "old@example.org")
    assert list(change(client, "new@example.org", password).context["form"].errors) == ["password"]
    client.post("/accounts/email/", {"action_remove": "", "email": "old@example.org"})
    assert list(EmailAddress.objects.values_list("email", flat=True)) == ["old@example.org"]
    assert post.to("new@example.org") == []


def test_the_old_address_is_told_even_when_it_has_had_its_fill_of_letters(post):
    client = voter(post, "jinho", "old@example.org")
    for _ in range(5):
        ask_for_reset("old@example.org")
    change(client, "new@example.org")
    assert "change its e-mail address to new@example.org" in post.to("old@example.org")[-1]
    verify(post, "new@example.org")
    assert (User.objects.get().email, may_vote("jinho")) == ("new@example.org", True)


def test_an_old_address_that_was_never_verified_is_told_too(post):
    change(sign_up("jinho", "old@example.org"), "new@example.org")
    assert "new@example.org" in post.to("old@example.org")[-1]


def test_a_pending_address_cannot_take_the_account_and_a_reset_cancels_it(post):
    change(voter(post, "jinho", "old@example.org"), "new@example.org")
    ask_for_reset("new@example.org")
    assert len(post.to("new@example.org")) == 1
    reset(post, "old@example.org")
    assert "This link has expired" in verify(post, "new@example.org").text
    assert User.objects.get().email == "old@example.org"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("kong@example.org", "Kong+2@Example.org"),
        ("kong+1@example.org", "kong@example.org"),
        ("hong.jinho@gmail.com", "h.ongjinho@googlemail.com"),
    ],
)
def test_another_spelling_of_a_mailbox_verifies_no_second_voter(post, first, second):
    voter(post, "jinho", first)
    sign_up("puppet", second)
    assert SPENT in verify(post, second).text
    assert not may_vote("puppet")


def test_dots_and_domains_tell_other_mailboxes_apart(post):
    for name, address in {"a": "j.h@example.org", "b": "jh@example.org", "c": "jh@x.test"}.items():
        voter(post, name, address)


def move_away(post, client):
    change(client, "elsewhere@example.org")
    verify(post, "elsewhere@example.org")


def delete(post, client):
    client.post("/accounts/delete/", {"password": PASSWORD})


@pytest.mark.parametrize("leave", [move_away, delete])
@pytest.mark.parametrize("has_digest", [True, False])
def test_a_mailbox_stays_spent_and_only_a_keyed_digest_remains(post, leave, has_digest, settings):
    client = voter(post, "jinho", "kong@example.org")
    if not has_digest:
        Mailbox.objects.all().delete()
    leave(post, client)
    assert "kong" not in str(
        [list(each.objects.values()) for each in (User, EmailAddress, Mailbox)]
    )

    sign_up("puppet", "kong@example.org")
    assert SPENT in Client().get(link_in(post.to("kong@example.org")[-1])).text
    assert SPENT in verify(post, "kong@example.org").text
    assert not may_vote("puppet")

    # Without the key, the digest does not match the address.
    settings.SECRET_KEY = "another key"
    voter(post, "stranger", "kong@example.org")


def test_an_address_verified_without_a_digest_is_spent_too(post, fan):
    EmailAddress.objects.create(user=fan, email="kong@example.org", verified=True)
    sign_up("puppet", "kong+2@example.org")
    assert SPENT in verify(post, "kong+2@example.org").text


def test_an_account_can_go_back_to_its_own_mailbox(post):
    client = voter(post, "jinho", "kong@example.org")
    move_away(post, client)
    change(client, "kong@example.org")
    verify(post, "kong@example.org")
    assert User.objects.get().email == "kong@example.org"


def test_links_to_one_mailbox_opened_at_once_verify_one_voter(transactional_db, post):
    for number in range(4):
        sign_up(f"puppet{number}", f"kong+{number}@example.org")
    together(4, lambda number: verify(post, f"kong+{number}@example.org"))
    assert sum(user.may_vote for user in User.objects.all()) == 1


def test_only_a_verified_address_blocks_a_sign_up(post, client):
    sign_up("squatter", "kong@example.org")
    voter(post, "jinho", "kong@example.org")
    ask_for_reset("kong@example.org")
    assert ["jinho" in letter for letter in post.to("kong@example.org")] == [False, True, True]
    form = {"username": "third", "email": "KONG@example.org", "password1": PASSWORD}
    assert list(client.post("/accounts/signup/", form).context["form"].errors) == ["email"]


@pytest.mark.parametrize("login", ["Jinho", "KONG@example.org"])
def test_a_reset_lifts_the_lock_on_signing_in(post, login):
    voter(post, "jinho", "kong@example.org")
    assert [sign_in(login, "wrong") for _ in range(11)][-1] == 429
    reset(post, "kong@example.org")
    assert sign_in(login, NEW_PASSWORD) == 302


def test_a_superusers_address_with_a_capital_gets_its_letters(post):
    call_command("createsuperuser", "--noinput", username="boss", email="Boss@Example.org")
    reset(post, "Boss@Example.org")
    form = {"action_send": "", "email": "Boss@Example.org"}
    client_for(User.objects.get()).post("/accounts/email/", form)
    verify(post, "boss@example.org")
    assert may_vote("boss")


def test_capitals_already_stored_are_lowered_unless_that_would_clash(
    transactional_db, post, request
):
    request.addfinalizer(lambda: call_command("migrate", verbosity=0))
    call_command("migrate", "accounts", "0001", verbosity=0)
    boss, twice = make_user("boss"), make_user("twice")
    User.objects.filter(pk=boss.pk).update(email="Boss@example.org")
    for user, name in [(boss, "Boss"), (twice, "Twice"), (twice, "twice")]:
        EmailAddress.objects.create(user=user, email=f"{name}@example.org")
    call_command("migrate", verbosity=0)
    reset(post, "Boss@example.org")
    stored = EmailAddress.objects.order_by("pk").values_list("email", flat=True)
    assert [each.partition("@")[0] for each in stored] == ["boss", "Twice", "twice"]


def test_with_no_mail_server_no_page_says_that_a_letter_was_sent(fan):
    for page in (ask_for_reset(fan.email), change(client_for(fan), "new@example.org")):
        assert "This site sends no mail." in page.text
        assert not re.search(r"\bsent\b|on its way", page.text)


def test_a_reset_that_the_mail_server_refuses_says_only_that(post, fan):
    post.refuses = True
    page = ask_for_reset(fan.email)
    assert "could not be sent" in page.text
    assert page.redirect_chain == []


def test_tags_do_not_get_round_the_limit_on_letters_and_a_withheld_link_is_owned_up_to(post):
    clients = [sign_up(f"puppet{number}", f"kong+{number}@example.org") for number in range(6)]
    assert len(post.letters) == 5
    page = clients[-1].get("/accounts/").text
    assert "too many letters" in page
    assert "email sent" not in page
