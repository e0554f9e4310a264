import pytest
from django.test import Client

from genius_archive.accounts.models import User
from tests.support.accounts import PASSWORD, make_user

TAKEN = ("jinho", "Lily", "홍진호", "cope", "zoë", "악가", "mail")


@pytest.fixture
def refusal(db):
    User.objects.bulk_create(User(username=name) for name in TAKEN)

    def sign_up(name):
        page = Client().post("/accounts/signup/", {"username": name, "password1": PASSWORD})
        return page.context["form"].errors["username"][0] if page.status_code == 200 else None

    return sign_up


@pytest.mark.parametrize(
    "name", ["\u3164", "\u200b", "\uffa0\u115f", "홍진호\u3164", "a\u202eb", "a\ufe0f"]
)
def test_a_name_with_anything_invisible_is_refused(refusal, name):
    assert "can be seen" in refusal(name)


@pytest.mark.parametrize(
    "name", ["jinhо", "JINH0", "jіnho", "LiIy", "1ily", "соре", "zoё", "аdmin", "adrnin", "JΙNHΟ"]
)
def test_a_name_that_looks_like_a_taken_or_reserved_one_is_refused(refusal, name):
    assert "looks too much like" in refusal(name)


@pytest.mark.parametrize(
    "name", ["jinho2", "홍진후", "콩fan", "ㅋㅋㅋ", "아까", "mall", "zoe", "Иван", "שלום"]
)
def test_a_name_that_can_be_told_apart_is_accepted(refusal, name):
    assert refusal(name) is None


@pytest.mark.parametrize("name", ["\u3164", "jinhо"])
def test_an_account_that_already_has_such_a_name_still_signs_in_and_is_named(db, client, name):
    make_user("jinho")
    user = make_user(name)
    client.post("/accounts/login/", {"login": name, "password": PASSWORD})
    shown = f"Account {user.pk}" if name == "\u3164" else name
    assert f"<dd><bdi>{shown}</bdi>" in client.get("/accounts/").text
