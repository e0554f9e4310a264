import pytest
from django.conf import settings

from archive.content import ContentError
from archive.content.files import ShippedContent
from disputes.cases.models import Case
from disputes.cases.moderation import moderate_case
from disputes.cases.shipped import read_cases
from disputes.content import prepare
from disputes.models import Dispute
from disputes.shipped.files import read_disputes
from tests.archive.shipped import content
from tests.disputes.factories import RECORD
from tests.disputes.test_shipped import FILE as DISPUTE
from tests.support.plain_words import jargon

FILE = """\
match: s9e01-main
title: {en: The post, ko: 그 글}
introduction: {en: It says, ko: 내용}
sources: [{title: A post, url: "https://example.org/post"}]
points:
  void: {dispute: gift, ruling: void, words: {en: Void it, ko: 무효}}
  all: {dispute: gift, words: {en: All three, ko: 전부}}
  why: {words: {en: He meant it, ko: 의도}, unanswered: {en: Nobody can know, ko: 모름}}
"""


@pytest.fixture
def load(tmp_path, match):
    for folder in ("disputes", "cases"):
        (tmp_path / folder).mkdir()

    def load_(text, name="post", dispute=DISPUTE):
        (tmp_path / "disputes" / "gift.yaml").write_text(dispute)
        (tmp_path / "cases" / f"{name}.yaml").write_text(text)
        return prepare(root=tmp_path, content=ShippedContent(records={match.pk: RECORD}))()

    return load_


def test_a_shipped_case_has_no_author_and_says_what_the_engine_cannot(load, client):
    load(FILE)
    page = client.get("/cases/post/").text
    assert Case.objects.get().author is None
    assert "<title>The post" in page
    # Once on the page, and once in the forum's text.
    for said in ("Model-written from", "cannot answer this point", "Nobody can know", "org/post"):
        assert page.count(said) == 2
    client.cookies["watched"] = "900"
    assert "He meant it" not in client.get("/cases/post/").text


def test_it_follows_its_file_keeps_its_ids_and_stays_hidden(load, moderator):
    load(FILE)
    case = Case.objects.get()
    ids = dict(case.points.values_list("key", "pk"))
    moderate_case(user=moderator, case=case, action="hide")
    *head, void, _all, why = FILE.replace("Void it", "Undo it").splitlines()
    load("\n".join([*head, why, void]))
    points = Case.objects.get(hidden=True, search_text__contains="undo").points
    assert list(points.values_list("position", "pk")) == [(1, ids["why"]), (2, ids["void"])]


def test_it_is_held_back_while_its_ruling_is(load):
    load(FILE)
    Dispute.objects.update(shipped=False)
    renamed = FILE.replace("ruling: void", "ruling: undone").replace("The post", "Renamed")
    assert "1 held back" in load(renamed, dispute=DISPUTE.replace("  void:", "  undone:"))
    assert Case.objects.get().title == "The post"


def test_a_bad_file_is_named_with_its_fault(load):
    for old, new, cause in [
        ("s9e01-main", "s9e02-main", "no record called s9e02-main"),
        ("gift, words", "theft, words", "no dispute called theft"),
        ("ruling: void", "ruling: other", "no ruling called other"),
        ("dispute: gift, words", "words", "say under unanswered"),
        ("ruling: void", "ruling: void, outcome: Ann loses", "'outcome' was unexpected"),
        ("https:", "javascript:", "does not match"),
        ("The post", "x" * 161, "too long"),
        ("points:", "match: again\npoints:", "given twice"),
    ]:
        with pytest.raises(ContentError, match=f"cases/post.yaml: .*{cause}"):
            load(FILE.replace(old, new))
    with pytest.raises(ContentError, match="cannot be the case's link"):
        load(FILE, name="new")


def test_the_shipped_case_takes_up_each_act_in_the_post_in_plain_words():
    root = settings.FIXTURES_DIR
    disputes = read_disputes(root=root, content=content())
    points = read_cases(root=root, content=content(), disputes=disputes)["status-exchange-post"][
        "points"
    ].values()
    acts = {file.dispute.key: file.dispute.clauses[0] for file in disputes}
    gathered = {acts[point["dispute"]] for point in points if "dispute" in point}
    assert gathered == {"transfer", "damage", "forgery", "destroy", "discard", "plant"}
    for point in points:
        for language, text in (*point["words"].items(), *point.get("unanswered", {}).items()):
            assert jargon(text, language) == []
