import pytest
from allauth.account.signals import password_reset
from playwright.sync_api import expect

from api import tokens
from api.models import Token
from genius_archive.accounts.deletion import delete_account
from genius_archive.accounts.models import User
from genius_archive.base.refusals import Conflict
from tests.api.support import Api, refusal
from tests.support.accounts import client_for
from tests.support.browser import assert_accessible


def test_a_fan_makes_uses_and_revokes_a_token_and_reads_the_reference(open_page, fan):
    page = open_page(user=fan, width=390)
    page.goto("/accounts/")
    page.get_by_role("link", name="API tokens").click()
    page.get_by_label("What is it for?").fill("My notebook")
    page.get_by_role("button", name="Make a token").click()
    secret = page.locator(".api-secret").inner_text()
    assert_accessible(page)
    assert secret not in str(Token.objects.values().get())
    assert Api().get("me/", authorization=f"Bearer {secret}").json()["name"] == "fan"
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("The token is revoked.")).to_be_visible()
    assert refusal(Api().get("me/", authorization=f"Bearer {secret}")) == (401, "bad-token", None)

    page.get_by_role("link", name="API reference").click()
    route = page.locator("#route-list_matches")
    route.locator("summary").click()
    expect(route).to_contain_text('"verdict": "')
    route.get_by_role("link", name="Match", exact=True).click()
    expect(page.locator("#shape-Match")).to_be_visible()


def test_only_its_owner_sees_or_revokes_a_token(fan, other_fan):
    caller, token = Api(fan), Token.objects.get()
    for visitor in (None, other_fan):
        client_for(visitor).post(f"/api/v1/tokens/{token.pk}/revoke/")
        assert token.name.encode() not in client_for(visitor).get("/api/v1/tokens/").content
    assert caller.read("me/")["name"] == "fan"
    assert caller.secret.encode() not in client_for(fan).get("/api/v1/tokens/").content


def test_a_token_cannot_make_another(fan):
    assert Api(fan).client.post("/api/v1/tokens/", {"name": "More"}).status_code == 302
    assert Token.objects.count() == 1


def test_a_repeated_form_makes_one_token_and_the_number_is_limited(fan):
    client = client_for(fan)
    sent = [client.post("/api/v1/tokens/", {"name": name}) for name in ("Same", "Same", " ")]
    assert [response.status_code for response in sent] == [200, 409, 400]
    for number in range(1, tokens.MOST_TOKENS):
        tokens.make_token(user=fan, name=str(number))
    with pytest.raises(Conflict, match="up to 20"):
        tokens.make_token(user=fan, name="One more")


@pytest.mark.parametrize(
    "end",
    [
        lambda user: delete_account(user=user),
        lambda user: password_reset.send(sender=User, request=None, user=user),
        lambda user: User.objects.update(is_active=False),
    ],
    ids=["deleted", "password reset", "suspended"],
)
def test_a_token_ends_with_its_account_or_password(fan, end):
    caller = Api(fan)
    end(fan)
    assert refusal(caller.get("me/")) == (401, "bad-token", None)
