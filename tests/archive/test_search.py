import unicodedata

import pytest

from archive.games import rulebooks
from archive.search import Query, search
from archive.spoilers import SpoilerGuard
from tests.archive import shipped
from tests.archive.factories import make_person

pytestmark = pytest.mark.django_db


def found(text, watched=None):
    sections = search(Query(text), SpoilerGuard(chosen=True, watched=watched))
    return [hit.url for section in sections for hit in section.hits]


def test_what_a_fan_types_finds_what_they_mean_first():
    shipped.load(records=())
    meant = {
        "콩": "/people/jinho/",
        "Jinho": "/people/jinho/",
        "jin-ho": "/people/jinho/",
        "hong jin ho": "/people/jinho/",
        "ＪＩＮＨＯ": "/people/jinho/",
        unicodedata.normalize("NFD", "홍진호"): "/people/jinho/",
        "Kyeonghun": "/people/kyunghoon/",
        "401": "/episodes/s4e01/",
        "S2E6": "/episodes/s2e06/",
        "그파": "/episodes/s4e01/",
        "흑과백": "/games/black-and-white/",
        "흑과백2": "/games/black-and-white-2/",
        "해달별": "/games/sun-moon-star/",
    }
    assert {text: found(text)[0] for text in meant} == meant
    assert found("6화") == [f"/episodes/s{season}e06/" for season in (1, 2, 3, 4)]
    assert "/games/status-exchange/#clause-garnets" in found("가넷")
    assert found(unicodedata.normalize("NFD", "가넷")) == found("가넷")
    assert "/episodes/s4e01/" in found("양도")
    assert "/games/status-exchange/#clause-transfer" in found("양도")
    assert "/errata/#seat-exchange-five" in found("five or more")
    assert found("jinho xyzzy") == []


def test_an_unwatched_episode_is_found_by_its_name_but_not_by_what_happens():
    shipped.load(records=())
    assert "/episodes/s2e06/" in found("Doo-hee forfeited")
    assert found("Doo-hee forfeited", watched=205) == []
    assert "/episodes/s2e06/" in found("monopoly", watched=205)
    assert found("shindong", watched=205) == []


@pytest.mark.parametrize("text", ["", "  ", "...", "\0", "(", "\\", "9" * 5000, "²화"])
def test_odd_input_gets_a_page(client, text):
    assert "<h1" in client.get("/search/", {"q": text}).text


def test_matches_are_marked_and_markup_stays_text(client):
    make_person("ann", name_en="<b>An-n</b>")
    assert "&lt;b&gt;<mark>An-n</mark>&lt;/b&gt;" in client.get("/search/?q=ann").text


def test_the_archive_is_read_once_and_again_after_an_edit(django_assert_num_queries):
    person = make_person("ann", name_en="Annabel")
    assert found("annabel") == ["/people/ann/"]
    with django_assert_num_queries(4):
        assert found("anna") == ["/people/ann/"]
    person.name_en = "Rosamund"
    person.save()
    assert found("annabel") == []
    assert found("rosamnud") == ["/people/ann/"]


def test_particles_initials_quotes_and_one_slip_are_forgiven():
    shipped.load(records=())
    meant = {
        "홍진호는": "/people/jinho/",
        "ㅎㅈㅎ": "/people/jinho/",
        "Hong Jinhoo": "/people/jinho/",
        "Jinho's": "/people/jinho/",
        "임요한": "/people/yohwan/",
        "lazer": "/games/laser-chess/",
        "Season 2, episode 5": "/episodes/s2e05/",
        "시즌 2 6화": "/episodes/s2e06/",
        "s2 ep 11": "/episodes/s2e11/",
    }
    assert {text: found(text)[:1] for text in meant} == {text: [url] for text, url in meant.items()}
    assert found("‘가넷’") == found("가넷") != []
    assert "/episodes/s4e01/" in found("김경훈의 양도는")


def test_a_correction_is_announced_and_never_leads_to_what_is_unwatched(client):
    shipped.load(records=())
    assert "These are the results for “laser”" in client.get("/search/?q=lazer").text
    assert "These are the results" not in client.get("/search/?q=laser").text
    assert found("shindung") == found("shindong") != []
    assert found("shindung", watched=205) == []


def test_a_rule_is_titled_by_its_clause():
    clause = rulebooks()["status-exchange"].clauses["transfer"]
    hits = [hit for section in search(Query("transfer"), SpoilerGuard()) for hit in section.hits]
    hit = next(hit for hit in hits if hit.url == "/games/status-exchange/#clause-transfer")
    assert (hit.title, hit.context) == (clause.title.en, "Status Exchange")
