from collections import Counter

import pytest
from django.db import transaction
from django.test import Client

from genius_archive.accounts import housekeeping
from genius_archive.accounts.models import User
from genius_archive.base.limits import (
    Allowance,
    Limit,
    LimitExceeded,
    client_address,
    remaining,
    spend,
)
from tests.support.accounts import PASSWORD
from tests.support.together import together

FIVE = Limit("test", count=5, seconds=600)


def allowed(**arguments):
    try:
        spend(FIVE, **arguments)
    except LimitExceeded:
        return False
    return True


def test_a_limit_holds_when_everybody_spends_at_once(transactional_db):
    assert together(20, lambda _: allowed(who=1)).count(True) == 5


def test_a_refused_cost_is_not_counted_and_others_are_not_affected(db):
    assert [allowed(who=1, cost=cost) for cost in (6, 4, 2, 1)] == [False, True, False, True]
    assert (remaining(FIVE, who=1), remaining(FIVE, who=2)) == (0, 5)


def test_a_refusal_says_how_long_to_wait(db):
    spend(FIVE, who=1, cost=5)
    with pytest.raises(LimitExceeded, match="Try again in 10 minutes") as refusal:
        spend(FIVE, who=1)
    assert 540 < refusal.value.retry_after <= 600


def test_a_new_window_starts_from_nothing(db):
    spend(FIVE, who=1, cost=5)
    spend(FIVE, who=2, cost=5)
    Allowance.objects.update(resets_at="2014-01-01T00:00Z")
    spend(FIVE, who=1)
    assert remaining(FIVE, who=1) == 4
    housekeeping.forget_expired()
    assert Allowance.objects.count() == 1


def test_a_write_that_is_rolled_back_costs_nothing(db):
    with transaction.atomic():
        spend(FIVE, who=1)
        transaction.set_rollback(True)
    assert remaining(FIVE, who=1) == 5


@pytest.mark.parametrize(
    ("proxies", "forwarded", "expected"),
    [
        (0, "203.0.113.9", "127.0.0.1"),
        (1, "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        (2, "203.0.113.9, 198.51.100.7, 192.0.2.1", "198.51.100.7"),
        (2, "203.0.113.9", "127.0.0.1"),
        (1, "not an address", "127.0.0.1"),
        (1, "", "127.0.0.1"),
        (1, "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
        (1, "::ffff:198.51.100.7", "198.51.100.7"),
    ],
)
def test_only_our_own_proxies_are_believed(rf, settings, proxies, forwarded, expected):
    settings.TRUSTED_PROXIES = proxies
    assert client_address(rf.get("/", headers={"X-Forwarded-For": forwarded})) == expected


def post_as_somebody_else(number, path, form):
    return Client().post(path, form, headers={"X-Forwarded-For": f"203.0.113.{number}"})


def test_parallel_guesses_at_one_password_stop_at_ten(transactional_db, fan):
    def guess(number):
        form = {"login": "FAN" if number % 2 else "fan", "password": f"guess {number}"}
        return post_as_somebody_else(number, "/accounts/login/", form).status_code

    assert Counter(together(16, guess)) == {200: 10, 429: 6}
    refused = Client().post("/accounts/login/", {"login": "fan", "password": PASSWORD})
    assert "Try again in 5 minutes" in refused.text
    assert 0 < int(refused["Retry-After"]) <= 300


def test_guesses_at_many_names_from_one_address_stop_at_sixty(db):
    codes = [
        post_as_somebody_else(n, "/accounts/login/", {"login": n, "password": "x"}).status_code
        for n in range(61)
    ]
    assert codes == [200] * 60 + [429]


def test_parallel_sign_ups_with_forged_addresses_stop_at_twenty(transactional_db):
    def sign_up(number):
        form = {"username": f"fan{number}", "password1": PASSWORD}
        return post_as_somebody_else(number, "/accounts/signup/", form).status_code

    assert Counter(together(24, sign_up)) == {302: 20, 429: 4}
    assert User.objects.count() == 20


def test_the_admin_has_no_sign_in_form_of_its_own(moderator, client):
    response = client.post("/admin/login/", {"username": "moderator", "password": PASSWORD})
    assert response.url.startswith("/accounts/login/")
    assert "_auth_user_id" not in client.session
