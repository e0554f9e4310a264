"""Questions about a fan's own record are exactly as private as the record, and go when it does."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from api.export.tables import TABLES
from archive.contributions import own_records, verdicts
from archive.contributions.models import OwnRecord
from disputes.answers.asking import QUOTA, ask
from disputes.answers.models import Answer, OwnCompletion
from disputes.answers.subjects import Subject
from genius_archive.accounts.deletion import delete_account
from genius_archive.base.limits import remaining, spend
from genius_archive.base.refusals import Conflict
from jobs import runner
from jobs.models import Chunk, Job
from replay.analysis import questions
from replay.analysis.questions import Question
from tests.api.support import Api, refusal, work
from tests.archive.factories import FULL_RECORD, PARTIAL_RECORD, make_person
from tests.disputes.factories import work_out
from tests.support.accounts import client_for

SECRET = "zelda"
TEXT, GAPPED = (text.replace("ann", SECRET) for text in (FULL_RECORD, PARTIAL_RECORD))
MOON = Question(line=7, instead="dealer reveal moon", then="stop")
WAITING = Question("possible", line=6, goal=f"winners={SECRET}")


def keep(user, text=TEXT, *, shared=False):
    row = own_records.check(user=user, address="", content=text)
    return own_records.keep(user=user, key=row.key, title="Game night", shared=shared)


def share(row, shared):
    own_records.keep(user=row.owner, key=row.key, title=row.title, shared=shared)


def tables_that_hold(*words):
    with connection.cursor() as cursor:
        names = connection.introspection.table_names()
        cursor.execute(" UNION ALL ".join(f"SELECT '{n}', t::text FROM {n} t" for n in names))
        return {name for name, row in cursor.fetchall() if any(str(w) in row for w in words)}


def open_routes(user, row, answers):
    """The addresses at which this visitor learns a name, the key, or that an answer exists."""
    browser, api = client_for(user) if user else Client(), Api(user)
    direct = [f"/check/{row.key}/embed/", f"/lab/records/{row.key}/"]
    direct += [f"/lab/records/{row.key}/?part=position", f"/check/{row.key}/embed/?part=replay"]
    posts = [f"/lab/records/{row.key}/"]
    calls = [("POST", f"records/{row.key}/questions/", MOON.as_json())]
    for answer in answers:
        for page in (answer.get_absolute_url(), f"/answers/{answer.pk}/"):
            direct += [page, f"{page}part/", f"{page}?part=changed&step=1"]
            posts.append(f"{page}again/")
        direct += [
            f"/lab/{path}/?fork={answer.pk}" for path in (f"games/{row.game}", f"records/{row.key}")
        ]
        paths = (
            f"records/{row.key}/answers/{answer.pk}/",
            f"answers/{answer.pk}/",
            f"jobs/{answer.job_id}/",
        )
        calls += [("GET", path, None) for path in paths]
    found = {path for path in direct if browser.get(path).status_code != 404}
    found |= {path for path in posts if browser.post(path).status_code != 404}
    found |= {call[1] for call in calls if api.send(*call).status_code != 404}

    lists = ["/lab/", f"/search/?q={SECRET[:-1]}", "/analytics/", "/analytics/scan/", "/jobs/"]
    lists += [
        "/admin/disputes/answer/",
        *(f"/admin/disputes/answer/{a.pk}/change/" for a in answers),
    ]
    said = {path: browser.get(path).content for path in lists}
    said |= {
        path: api.get(path).content for path in ("jobs/", "fan-questions/", f"search/?q={SECRET}")
    }
    said |= {name: api.download(f"{name}.csv?filled=true") for name in TABLES}
    tells = re.compile("|".join([SECRET, str(row.key), *(a.pk for a in answers)]).encode(), re.I)
    return found | {path for path, text in said.items() if tells.search(text)}


def test_an_unshared_records_answers_open_by_no_route_to_anyone_else(fan, other_fan, moderator):
    row = keep(fan)
    answers = [work_out(ask(Subject(row), MOON, user=fan)), ask(Subject(row), WAITING, user=fan)]
    assert SECRET in answers[0].wording.sentence.lower() + str(answers[0].result)
    owners = open_routes(fan, row, answers)
    assert {"/lab/", answers[0].get_absolute_url(), f"jobs/{answers[1].job_id}/"} <= owners
    assert not any(path.startswith(("/answers/", "answers/")) for path in owners)
    for visitor in (None, other_fan, moderator):
        assert open_routes(visitor, row, answers) == set()
    assert Api(other_fan).post(f"jobs/{answers[1].job_id}/cancel/").status_code == 404
    assert Api(fan).post(f"jobs/{answers[1].job_id}/cancel/").json()["status"] == "cancelled"


def test_sharing_opens_them_and_unsharing_closes_even_what_a_reader_asked(fan, other_fan, client):
    row = keep(fan, shared=True)
    assert refusal(Api().post(f"records/{row.key}/questions/", MOON.as_json()))[0] == 401
    asked = Api(other_fan).post(f"records/{row.key}/questions/", MOON.as_json())
    assert [remaining(QUOTA, who=one.pk) for one in (fan, other_fan)] == [60, 59]
    answer = work_out(Answer.everything.get())
    read = Api().get(asked["Location"])
    assert (read.json()["result"]["facts"]["winners"], read.json()["record"]) == (
        ["bo"],
        str(row.key),
    )
    page = client.get(answer.get_absolute_url())
    assert all("private" in response["Cache-Control"] for response in (read, page))
    assert 'content="noindex"' in page.text
    assert answer.get_absolute_url() in client_for(other_fan).get("/lab/").text
    embed = client.get(f"/check/{row.key}/embed/")
    assert "frame-ancestors *" in embed["Content-Security-Policy"]
    assert SECRET in embed.text

    share(row, False)
    assert open_routes(other_fan, row, [answer]) == open_routes(None, row, [answer]) == set()
    embed = client_for(fan).get(f"/check/{row.key}/embed/")
    assert "frame-ancestors 'none'" in embed["Content-Security-Policy"]


def test_another_record_is_no_way_in_even_with_the_same_text(fan, other_fan):
    mine, theirs = keep(fan), keep(other_fan)
    answer = work_out(ask(Subject(mine), MOON, user=fan))
    assert Api(other_fan).get(f"records/{theirs.key}/answers/{answer.pk}/").status_code == 404
    assert not ask(Subject(theirs), MOON, user=other_fan).is_ready


def test_a_private_answer_is_no_evidence_in_a_dispute(dispute, fan):
    answer = ask(Subject(keep(fan, shared=True)), MOON, user=fan)
    sent = Api(fan).post(f"disputes/{dispute.pk}/arguments/", {"text": "See.", "answer": answer.pk})
    assert (sent.status_code, dispute.arguments.count()) == (400, 0)


def test_a_record_checked_before_signing_in_is_asked_about_in_that_browser_only(fan, client):
    key = client.post("/check/", {"text": TEXT}).url.split("/")[2]
    form = {"kind": "whatif", "line": 7, "written-move": MOON.instead}
    assert client.post(f"/lab/records/{key}/", form).status_code == 401
    client.force_login(fan)
    address = client.post(f"/lab/records/{key}/", form).url
    assert client.get(address).status_code == 200
    assert client_for(fan).get(address).status_code == 404
    OwnRecord.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert client.get(address).status_code == 404


def expire(row):
    OwnRecord.objects.update(expires=timezone.now(), shared=False)
    own_records.forget_expired()


ENDINGS = {
    "corrected": lambda row: own_records.correct(
        user=row.owner, address="", key=row.key, content=FULL_RECORD
    ),
    "deleted": lambda row: own_records.delete(user=row.owner, key=row.key),
    "expired": expire,
    "account deleted": lambda row: delete_account(user=row.owner),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_nothing_is_left_behind_even_by_a_worker_in_mid_search(ending, fan, other_fan):
    row = keep(fan, GAPPED, shared=True)
    done = work_out(ask(Subject(row), Question(last=("bo",), runs=2), user=other_fan))
    waiting = ask(Subject(row), Question(last=(SECRET,), runs=5), user=fan)
    chunk, completions = runner.claim(waiting.job.chunks.first().pk), Subject(row).completions()
    tables = {model._meta.db_table for model in (OwnRecord, Answer, OwnCompletion, Job, Chunk)}
    assert tables_that_hold(SECRET) == tables

    ENDINGS[ending](row)
    with pytest.raises(Conflict):
        completions[50]
    with pytest.raises(runner.LeaseLost):
        runner.hand_in(chunk, None, {})
    with pytest.raises(Conflict):
        ask(Subject(row), Question(last=("bo",), runs=3), user=other_fan)
    assert tables_that_hold(SECRET, done.pk, waiting.pk, done.job_id, waiting.job_id) == set()
    assert remaining(QUOTA, who=other_fan.pk) == QUOTA.count - 1


def test_saving_the_same_text_keeps_the_answers_and_a_stale_form_is_refused(fan):
    row, browser = keep(fan), client_for(fan)
    answer = ask(Subject(row), MOON, user=fan)
    address = browser.get(f"/lab/records/{row.key}/").context["address"]
    own_records.correct(user=fan, address="", key=row.key, content=TEXT)
    assert Answer.everything.get() == answer
    own_records.correct(user=fan, address="", key=row.key, content=TEXT.replace("=2", "=3"))
    form = {"kind": "whatif", "line": 7, "written-move": MOON.instead}
    assert "was changed or deleted meanwhile" in browser.post(address, form).text
    sent = Api(fan).post(f"records/{row.key}/questions/", MOON.as_json() | {"version": row.version})
    assert refusal(sent)[:2] == (409, "record-changed")
    assert not Answer.everything.exists()


def test_a_record_that_takes_no_question_says_why_and_costs_nothing(fan, monkeypatch):
    def why(row):
        page = client_for(fan).get(f"/lab/records/{row.key}/", follow=True)
        sent = Api(fan).post(f"records/{row.key}/questions/", MOON.as_json())
        assert sent.json()["message"] in page.text
        return refusal(sent)[:2]

    assert why(keep(fan, TEXT.replace(f"winners={SECRET}", "winners=bo"))) == (400, "broken-record")
    monkeypatch.setattr(verdicts, "QUICK_SIZE", 2)
    row = keep(fan)
    assert why(row) == (409, "not-checked")
    work(row.job)
    assert why(row) == (400, "record-too-long")
    assert (remaining(QUOTA, who=fan.pk), Answer.everything.count()) == (QUOTA.count, 0)


def test_a_spent_quota_stops_a_question_about_ones_own_record(fan):
    spend(QUOTA, who=fan.pk, cost=QUOTA.count)
    assert Api(fan).post(f"records/{keep(fan).key}/questions/", MOON.as_json()).status_code == 429
    assert not Answer.everything.exists()


def test_its_people_are_called_as_typed_and_its_moves_are_not_called_reported(fan):
    make_person("jinho", name_en="Hong Jin-ho")
    row = keep(fan, FULL_RECORD.replace("bo", "jinho"))
    answer = work_out(ask(Subject(row), MOON, user=fan))
    page = client_for(fan).get(answer.get_absolute_url())
    early = {"kind": "whatif", "line": 5, "instead": "jinho bet sun=1"}
    refused = Api(fan).post(f"records/{row.key}/questions/", early).json()["message"]
    for text in (answer.wording.sentence, page.text, refused):
        assert "jinho" in text.lower()
        assert "Jin-ho" not in text
    assert set(page.context["sides"][0][0].timeline.marks) == {"start", "typed"}
    assert "Simulated match" not in page.text


def test_its_answer_is_the_command_lines_and_its_completions_are_kept(fan):
    too_many_to_list = GAPPED.replace("rounds=1", "rounds=4")
    row, question = keep(fan, too_many_to_list), Question(last=("bo",), runs=4)
    answer = work_out(ask(Subject(row), question, user=fan))
    assert answer.result == questions.answer(row.record, question)
    assert OwnCompletion.objects.count() == 4
