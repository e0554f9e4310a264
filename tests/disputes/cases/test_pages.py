import re
from html import unescape

import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from archive.records.revisions import add_revision
from archive.search import INDEXES
from archive.viewer.caches import RENDERED
from disputes.answers.asking import ask
from disputes.answers.renewal import renew
from disputes.answers.subjects import Subject, sample_text
from disputes.cases.models import Case
from disputes.cases.table import entries_of
from disputes.cases.writing import add_point, edit_case, start_case
from disputes.filing import edit_dispute
from disputes.models import Answer
from disputes.moderation import moderate
from jobs import queue
from replay.analysis import questions
from replay.analysis.questions import Question
from tests.disputes.cases.factories import later_match, make_case, words_of
from tests.disputes.factories import GIFT, LEGAL, RECORD, STANDS, file, make_fans, work_out
from tests.support.accounts import client_for
from tests.support.plain_words import jargon


def read(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return unescape(response.text)


def table_and_copy(client, case):
    page = read(client, case.get_absolute_url())
    return [re.search(f"<{tag}.*</{tag}>", page, re.DOTALL)[0] for tag in ("table", "textarea")]


def test_the_table_and_the_copy_give_act_ruling_outcome_and_strength(client, fan, dispute):
    void = dispute.rulings.last()
    case = make_case(fan, void)
    assert all("Working out" in text for text in table_and_copy(client, case))
    answer = work_out(void.answer)
    # The card stays with Ann, who gave it away.
    assert answer.result["facts"]["losers"] == ["ann"]
    table, copy = table_and_copy(client, case)
    for text in (table, copy):
        assert re.search("ann.*bo", entries_of(case)[0].act[0], re.IGNORECASE)
        for said in (*entries_of(case)[0].act, "Give it back", answer.wording.sentence):
            assert said in text
        assert answer.wording.strength in text
        assert "A gift is fine" not in text
        assert "Hypothetical" not in text
    assert answer.why[0] in table
    assert "[Spoilers: Season 9, episode 1] All about the gift" in copy
    assert f"http://testserver{case.get_absolute_url()}" in copy


def test_what_nobody_did_is_marked_and_nothing_is_in_notation(client, fan, match):
    supposed = file(fan, match, scenario="ann discard condemned", scenario_replaces=True)
    asked = [
        (match.current, Question(line=GIFT, instead="ann give cy condemned")),
        (match.current, Question(line=GIFT, instead="")),
        (match.current, Question(kind="possible", line=GIFT, goal="lost.cy=yes")),
        (match.current, Question(rulings=("transfer=theft",), last=("cy",))),
        (sample_text("sun-moon-star"), Question()),
    ]
    case = make_case(fan, supposed, *(ask(Subject(on), what, user=fan) for on, what in asked))
    entries = entries_of(case)
    assert [entry.hypothetical for entry in entries] == [True, True, True, False, False, False]
    assert [len(entry.rows) for entry in entries] == [3, 1, 1, 1, 1, 1]
    assert [entry.act[-1].partition(":")[0] for entry in entries[:4]] == [
        *("In place of", "In place of", "Left out", "Goal")
    ]
    for text in table_and_copy(client, case):
        assert (text.count("Hypothetical: nobody"), text.count("Simulated match")) == (3, 1)
    for language in ("en", "ko"):
        with translation.override(language):
            for entry in entries_of(case)[1:]:
                said = " ".join([*entry.act, entry.rows[0].name, *entry.rows[0].details])
                assert set(jargon(said, language)) <= {"ann", "bo", "cy"}


def test_an_outdated_answer_gives_way_to_todays(client, fan, match, monkeypatch):
    old = work_out(ask(Subject(match.current), Question(rulings=("transfer=void",)), user=fan))
    case = make_case(fan, old)
    monkeypatch.setattr(questions, "METHOD_VERSION", questions.METHOD_VERSION + 1)
    for text in table_and_copy(client, case):
        assert "corrected since" in text
        assert old.wording.sentence not in text
        assert old.why[0] not in text
    assert Answer.objects.count() == 1
    new = work_out(renew(old, user=fan))
    table, _copy = table_and_copy(client, case)
    assert new.get_absolute_url() in table
    assert new.wording.sentence in table


def test_an_older_record_or_rules_and_stopped_work_are_owned_up_to(case, match, monkeypatch):
    def note():
        return entries_of(case)[0].rows[0].outcome.note

    work_out(case.points.first().ruling.answer)
    assert note() == ""
    add_revision(match=match, text=f"{RECORD}# Again.\n", base=match.current)
    assert "revised since" in note()
    game = match.current.record.game
    monkeypatch.setattr(game, "version", game.version + 1)
    assert "earlier version of the rules" in note()
    queue.cancel(job=case.points.last().ruling.answer.job)
    assert entries_of(case)[2].rows[0].outcome.state == "stopped"


def test_a_point_outlives_what_it_gathered_and_shows_nothing_hidden(client, fan, case, moderator):
    dispute = case.points.first().dispute
    edit_dispute(user=fan, dispute=dispute, rulings=[LEGAL, STANDS])
    moderate(user=moderator, target=dispute.rulings.first(), action="hide")
    page = read(client, case.get_absolute_url())
    assert "taken out of its dispute" in page
    assert (LEGAL.label in page, STANDS.label in page) == (False, True)
    moderate(user=moderator, target=dispute, action="hide")
    for page in (read(client_for(fan), case.get_absolute_url() + end) for end in ("", "edit/")):
        assert "withdrawn or hidden" in page
        assert dispute.title not in page
        assert STANDS.label not in page
    assert words_of(case) == ["one", "two", "three"]


def places(dispute):
    match = dispute.match
    return [
        *("/cases/", "/disputes/", "/search/?q=matters", "/cases/?q=two"),
        *(match.get_absolute_url(), dispute.get_absolute_url()),
        *(f"/cases/?match={match.pk}", f"/cases/?dispute={dispute.pk}"),
    ]


def test_a_case_is_found_from_what_it_gathers_until_it_reaches_an_unwatched_episode(
    client, fan, case, dispute
):
    client.cookies["watched"] = "901"
    assert all(case.get_absolute_url() in read(client, place) for place in places(dispute))
    later = file(fan, later_match(2), title="A later scandal")
    assert case.get_absolute_url() not in read(client_for(None), later.get_absolute_url())
    add_point(user=fan, case=case, target=later)
    for place in (*places(dispute), case.get_absolute_url()):
        assert case.title not in read(client, place)
    assert "Season 9, episode 2" in read(client, case.get_absolute_url())

    author = client_for(fan)
    author.cookies["watched"] = "901"
    for place in (f"{case.get_absolute_url()}edit/", f"/cases/add/?link=/disputes/{later.pk}/"):
        assert later.title not in read(author, place)
    assert "Why it matters" not in read(author, f"{case.get_absolute_url()}report/")


def test_a_fans_words_stay_text_and_out_of_link_previews(fan, case, dispute):
    attack = '</textarea><b id="x">'
    edit_case(user=fan, case=case, title=attack, introduction=attack)
    author, address = client_for(fan), case.get_absolute_url()
    gather = f"/cases/add/?link=/disputes/{dispute.pk}/"
    pages = [author.post(gather, {"case": case.key, "words": attack}, follow=True)]
    pages += map(author.get, (address, f"{address}edit/", f"{address}delete/", "/cases/", gather))
    for page in pages:
        head, _, body = page.text.partition("</head>")
        assert "textarea" not in head
        assert "&lt;/textarea&gt;&lt;b id" in body
        assert "<b id" not in body


def test_a_case_with_no_point_is_its_authors_alone(client, fan):
    case = start_case(user=fan, title="Not ready")
    assert client.get(case.get_absolute_url()).status_code == 404
    assert case.title not in read(client, "/cases/")
    assert case.title in read(client_for(fan), "/cases/")


def test_gathering_starts_a_case_or_keeps_the_words_if_it_cannot(fan, other_fan, case, dispute):
    browser, address = client_for(other_fan), f"/cases/add/?link=/disputes/{dispute.pk}/"
    for sent in ({"case": case.key}, {"title": ""}):
        refused = browser.post(address, sent | {"words": "Kept words"})
        assert (refused.status_code, "Kept words" in refused.text) == (400, True)
    assert browser.post(address, {"title": "Mine", "words": "x" * 1001}).status_code == 400
    assert Case.objects.count() == 1
    assert (
        browser.post(address, {"title": "Mine", "words": "Mine"}).url == dispute.get_absolute_url()
    )
    assert words_of(other_fan.cases.get()) == ["Mine"]
    assert browser.get(f"{case.get_absolute_url()}edit/").status_code == 403
    assert browser.post(f"{case.get_absolute_url()}delete/").status_code == 403
    client_for(fan).post(f"{case.get_absolute_url()}delete/")
    assert browser.get(case.get_absolute_url()).status_code == 404


@pytest.mark.parametrize(("own_record", "offered"), [(None, True), ("a key", False)])
def test_an_answers_button_is_only_for_public_ones(fan, case, own_record, offered):
    context = Context({"answer": Answer(pk="abc", own_record_id=own_record), "user": fan})
    if offered:
        context["csrf_token"] = "token"
    drawn = Template('{% include "cases/for_answer.html" %}').render(context)
    assert ("link=%2Fanswers%2Fabc%2F" in drawn) == (case.key in drawn) == offered


def test_pages_cost_the_same_queries_however_much_is_gathered(fan, case, dispute, monkeypatch):
    add_point(user=fan, case=case, target=work_out(dispute.rulings.last().answer))
    add_point(user=fan, case=case, target=dispute)
    monkeypatch.setattr(questions, "METHOD_VERSION", questions.METHOD_VERSION + 1)
    browser, address = client_for(fan), case.get_absolute_url()
    addresses = [address, f"{address}edit/", f"/api/v1{address}", "/api/v1/cases/"]

    def counts():
        found = {}
        for place in (*addresses, *places(dispute)):
            RENDERED.clear(), INDEXES.clear()
            with CaptureQueriesContext(connection) as captured:
                read(browser, place)
            found[place] = len(captured)
        return found

    # The first visit stores the match's timeline.
    browser.get(dispute.match.get_absolute_url())
    few = counts()
    for number, author in enumerate(make_fans(2), 2):
        later = file(author, later_match(number))
        answer = work_out(later.rulings.last().answer)
        make_case(author, dispute, later, answer)
        for target in (later, later.rulings.first(), answer):
            add_point(user=fan, case=case, target=target)
    monkeypatch.setattr(questions, "METHOD_VERSION", questions.METHOD_VERSION + 1)
    assert counts() == few
