"""Two tabs on one case. Neither may destroy words that it has not shown."""

import pytest
from django.test import Client

from disputes.cases.writing import add_point, delete_case, edit_case
from tests.disputes.cases.factories import Tab, words_of
from tests.support.accounts import PASSWORD, client_for


@pytest.fixture
def tabs(fan, case):
    return Tab(client_for(fan), case), Tab(client_for(fan), case)


@pytest.fixture
def ids(case):
    return [point.pk for point in case.points.all()]


def test_every_button_saves_what_was_typed(tabs, case, ids, dispute):
    tab, (one, two, three) = tabs[0], ids
    tab.press(f"move-{three}-2", {f"words-{one}": "first\r\nline"})
    tab.press(f"remove-{two}", {f"words-{three}": "셋"})
    tab.press("add", {"link": dispute.get_absolute_url(), "words": "all", "title": "Renamed"})
    assert words_of(case) == ["first\nline", "셋", "all"]
    assert tab.press("finish") == 302
    assert "<h1>Renamed</h1>" in tab.response.text


def test_a_stale_tab_keeps_all_that_was_done_elsewhere(tabs, fan, case, ids, dispute):
    (stale, fresh), (one, two, three) = tabs, ids
    fresh.press(f"move-{three}-1", {"title": "Renamed", f"words-{one}": "ONE"})
    fresh.press(f"remove-{two}")
    add_point(user=fan, case=case, target=dispute, words="four")
    assert stale.press("save", {"introduction": "New.", f"words-{three}": "THREE"}) == 302
    case.refresh_from_db()
    assert (case.title, case.introduction) == ("Renamed", "New.")
    assert words_of(case) == ["THREE", "ONE", "four"]


def test_a_clash_shows_both_texts_and_saving_again_decides(tabs, case, ids, dispute):
    (stale, fresh), (one, two, three) = tabs, ids
    fresh.press("save", {f"words-{one}": "theirs", f"words-{three}": "THREE", "title": "Theirs"})
    typed = {f"words-{one}": "mine", f"words-{two}": "TWO", "title": "Mine"}
    typed |= {"link": dispute.get_absolute_url(), "words": "four"}
    assert stale.press("add", typed) == 409
    assert words_of(case) == ["theirs", "two", "THREE"]
    assert typed.items() <= stale.fields.items()
    for saved in ("theirs", "Theirs"):
        assert f"<blockquote>{saved}</blockquote>" in stale.response.text
    assert stale.press() == 302
    assert words_of(case) == ["mine", "TWO", "THREE", "four"]


def test_a_point_that_was_reworded_elsewhere_is_not_removed_unseen(tabs, case, ids):
    stale, fresh = tabs
    fresh.press("save", {f"words-{ids[0]}": "An hour’s work"})
    assert stale.press(f"remove-{ids[0]}") == 409
    assert "so it was not removed" in stale.response.text
    assert stale.fields[f"words-{ids[0]}"] == "An hour’s work"
    stale.press(f"remove-{ids[0]}")
    assert words_of(case) == ["two", "three"]


def test_words_for_a_point_or_a_case_that_has_gone_are_handed_back(tabs, fan, case, ids):
    stale, fresh = tabs
    link = case.points.first().link
    fresh.press(f"remove-{ids[0]}")
    assert stale.press("save", {f"words-{ids[0]}": "An hour’s work"}) == 409
    assert "An hour’s work" in stale.response.text
    assert link in stale.response.text
    delete_case(user=fan, case=case)
    assert fresh.press("save", {f"words-{ids[1]}": "Two hours’ work"}) == 404
    assert "Two hours’ work" in fresh.response.text


def test_a_refusal_stands_beside_its_field_and_keeps_the_rest(tabs, case, ids):
    tab = tabs[0]
    for name, text in {f"words-{ids[1]}": "x" * 1001, "link": "nonsense", "title": ""}.items():
        before = dict(tab.fields)
        assert tab.press("save", {name: text, "introduction": "Kept."}) == 400
        assert f'id="problem-{name}"' in tab.response.text
        assert (tab.fields[name], tab.fields["introduction"]) == (text, "Kept.")
        tab.fields = before
    assert words_of(case) == ["one", "two", "three"]


def test_an_edit_sent_while_signed_out_is_there_after_signing_in(tabs, fan, case, ids):
    tab = tabs[0]
    tab.client = Client()
    tab.press("save", {f"words-{ids[0]}": "Typed at length"})
    edit_case(user=fan, case=case, title="Renamed meanwhile")
    tab.client.post("/accounts/login/", {"login": fan.username, "password": PASSWORD})
    again = Tab(tab.client, case)
    assert again.fields["title"] == "Renamed meanwhile"
    again.press()
    assert words_of(case)[0] == "Typed at length"
