import io
import json
from datetime import timedelta
from threading import Event

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client, RequestFactory
from django.utils import timezone
from openpyxl import Workbook

from archive.contributions import own_records, verdicts
from archive.contributions.models import OwnRecord
from archive.contributions.views.checking import check
from benchmarks.long_records import SHAPES
from genius_archive.accounts.deletion import delete_account
from genius_archive.base.limits import Limit, remaining
from jobs import queue
from jobs.models import Job
from jobs.turns import VISITORS
from replay.record import read_text, write_json
from tests.api.support import Api
from tests.archive.contributions.examples import STOPS_EARLY, WHOLE_MATCH
from tests.archive.factories import make_person
from tests.support.accounts import client_for
from tests.support.servers import eventually
from tests.support.together import together

pytestmark = pytest.mark.django_db
SECRET = WHOLE_MATCH + "# our kitchen table\n"
# Proved wrong at once, but only the full check names the lines that clash.
SLOW = "game: black-and-white\nplayers: ann, bo\nann play 1|3\nbo play 8\ncheck score.ann=1\n"


def paste(client, text=SECRET):
    return client.post("/check/", {"text": text})


def upload(client, name, data):
    return client.post("/check/", {"file": SimpleUploadedFile(name, data)}, follow=True)


def workbook(text):
    book, file = Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append(line.split())
    book.save(file)
    return file.getvalue()


def routes(row):
    home = row.get_absolute_url()
    return [home, f"{home}?part=replay&step=18", f"{home}record.match", f"/check/?from={row.key}"]


def test_anyone_gets_a_verdict_and_a_replay_that_never_passes_for_the_show(client):
    make_person("ann", short_name_en="A Real Contestant")
    page = client.get(paste(client).url + "?step=2")
    assert page.context["report"].verdict == "verified"
    assert page.context["report"].facts["score.ann"] == 8
    assert "Step 2 of 18" in page.text
    assert "It is not from the show" in page.text
    assert "Reported" not in page.text
    assert "A Real Contestant" not in page.text
    assert "no-store" in page["Cache-Control"]
    assert not Job.objects.exists()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", WHOLE_MATCH.replace("\n", "\r\n").encode("utf-16")),
        ("a.txt", WHOLE_MATCH.replace("play ", "제시 ").encode("cp949")),
        ("a.json", json.dumps(write_json(read_text(WHOLE_MATCH))).encode()),
        ("a.tsv", WHOLE_MATCH.replace(" play ", "\tplay\t").encode("utf-8-sig")),
        ("a.xlsx", workbook(WHOLE_MATCH)),
    ],
    ids=["utf-16", "cp949", "json", "tsv", "xlsx"],
)
def test_each_spelling_gives_the_clean_files_record(client, name, data):
    assert upload(client, name, data).context["report"].verdict == "verified"
    assert OwnRecord.objects.get().record == read_text(WHOLE_MATCH)


def test_a_fault_is_at_the_line_its_author_sees_and_a_title_is_mentioned(client):
    text = "Our Friday game\n\n" + WHOLE_MATCH.replace("ann play 2", "ann play 1")
    page = client.get(paste(client, text).url)
    assert page.context["faulty_lines"] == [(8, "ann play 1")]
    assert "Line 1 was passed over as a title" in page.text


def test_a_note_that_was_read_as_notation_is_mentioned_on_the_page_and_in_the_api(client):
    data = b"game,black-and-white\nplayers,ann,bo\nplayer,move,tile,note\nann,play,1,*\n"
    assert "In row 4, a cell under another heading was read" in upload(client, "a.csv", data).text
    reply = client.post("/api/v1/verify/", {"file": SimpleUploadedFile("a.csv", data)})
    assert reply.json()["run_on_rows"] == [4]


def test_every_syntax_error_is_listed_and_nothing_is_stored(client):
    text = WHOLE_MATCH.replace("ann play 1", "ann ply 1").replace("bo play 3", "<b> play 3")
    response = paste(client, text)
    assert response.status_code == 400
    assert [problem.line for problem in response.context["problems"]] == [4, 11]
    assert "Did you mean “play”?" in response.text
    assert "&lt;b&gt; play 3" in response.text
    assert (OwnRecord.objects.count(), Job.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        (b"#" * (2**20 + 1), 413, "limit of 1 MB"),
        (b"#\n" * 20_001, 413, "20,000 lines"),
        (b"\x89PNG\r\n\x1a\n\x00\xff\xff", 400, "not text"),
        (b"", 400, "Paste a record"),
    ],
    ids=["bytes", "lines", "image", "empty"],
)
def test_a_file_that_cannot_be_a_record_is_refused_with_the_cause(client, data, status, words):
    response = upload(client, "a.match", data)
    assert response.status_code == status
    assert words in response.text
    assert not OwnRecord.objects.exists()


def test_a_huge_request_is_refused_without_being_read(fan):
    body = io.BytesIO(b"text=anything")
    request = RequestFactory().post("/check/", CONTENT_LENGTH=str(10**9), **{"wsgi.input": body})
    request.user = fan
    assert (check(request).status_code, body.tell()) == (413, 0)


def test_the_form_still_demands_its_csrf_token():
    assert paste(Client(enforce_csrf_checks=True)).status_code == 403


def test_a_slow_record_goes_to_a_worker_which_keeps_none_of_it(worker, client):
    address = paste(client, SLOW).url
    row = OwnRecord.objects.get()
    job = worker.wait(row.job)
    page = client.get(address)
    assert page.context["report"].verdict == "contradicted"
    assert page.context["report"].problem["line"] == 5
    assert (job.status, job.result, job.requested_by) == ("done", None, None)
    assert not any(word in json.dumps(job.payload) for word in ("ann", str(row.key), row.key.hex))


def test_long_searches_are_limited_by_address_but_quick_checks_go_on(client, monkeypatch):
    monkeypatch.setattr(verdicts, "SEARCHING", Limit("searches", count=1, seconds=60))
    first = paste(client, STOPS_EARLY).url
    assert "Still checking" in client.get(first).text
    assert paste(client, STOPS_EARLY).url == first
    refused = Client().post("/check/", {"text": SLOW}, headers={"X-Forwarded-For": "192.0.2.7"})
    assert (refused.status_code, "Retry-After" in refused) == (429, True)
    assert refused.context["text"] == SLOW
    assert (OwnRecord.objects.count(), Job.objects.count()) == (1, 1)
    assert paste(client).status_code == 302


def test_a_record_checked_before_signing_in_can_be_kept_and_is_then_listed(client, fan):
    address = paste(client).url
    assert client.post(address, {"do": "keep"}).status_code == 401
    client.force_login(fan)
    client.post(address, {"do": "keep", "title": "Friday <night>"})
    row = OwnRecord.objects.get()
    assert (row.owner, row.expires, row.shared) == (fan, None, False)
    assert "Friday &lt;night&gt;" in client_for(fan).get("/contributions/").text
    client.post(address, {"do": "delete"})
    assert not OwnRecord.objects.exists()


@pytest.mark.parametrize("kept", [False, True])
def test_nobody_else_reads_or_changes_a_private_record(client, fan, other_fan, moderator, kept):
    address = paste(client).url
    if kept:
        client.force_login(fan)
        client.post(address, {"do": "keep"})
    row = OwnRecord.objects.get()
    assert all("kitchen table" in client.get(route).text for route in routes(row))
    for other in map(client_for, (None, other_fan, moderator)):
        assert [other.get(route).status_code for route in routes(row)] == [404] * 4
        assert [other.post(address, {"do": do}).status_code for do in ("keep", "delete")] == [
            404
        ] * 2
        assert str(row.key) not in other.get("/contributions/").text
    assert OwnRecord.objects.get().owner == (fan if kept else None)


def test_a_link_lets_others_read_and_no_more_until_it_is_closed(fan, other_fan):
    owner, other = client_for(fan), client_for(other_fan)
    address = paste(owner).url
    owner.post(address, {"do": "keep", "visibility": "link"})
    assert "kitchen table" in Client().get(address).text
    assert [other.post(address, {"do": do}).status_code for do in ("keep", "delete")] == [403] * 2
    owner.post(address, {"do": "keep", "visibility": "private"})
    assert other.get(address).status_code == 404


def test_a_record_and_its_job_go_with_the_account(fan):
    owner = client_for(fan)
    owner.post(paste(owner, SLOW).url, {"do": "keep", "visibility": "link"})
    assert (OwnRecord.objects.count(), Job.objects.count()) == (1, 1)
    delete_account(user=fan)
    assert (OwnRecord.objects.count(), Job.objects.count()) == (0, 0)


def test_only_a_record_that_was_not_kept_expires(client, fan):
    address = paste(client, SLOW).url
    OwnRecord.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert client.get(address).status_code == 404
    owner = client_for(fan)
    owner.post(paste(owner).url, {"do": "keep"})
    own_records.forget_expired()
    assert (OwnRecord.objects.get().owner, Job.objects.count()) == (fan, 0)


def test_a_kept_record_is_checked_again_when_the_rules_change(client):
    address = paste(client).url
    row = OwnRecord.objects.get()
    row.findings |= {"rules_version": 0, "verdict": "contradicted"}
    row.save()
    assert client.get(address).context["report"].verdict == "verified"


def test_a_record_of_very_many_gaps_is_left_to_a_job(client):
    paste(client, "game: black-and-white\nplayers: ann, bo\n" + "...\n" * 201)
    row = OwnRecord.objects.get()
    assert (row.report, row.job.status, row.job.turn) == (None, "queued", VISITORS)


def test_a_fault_in_a_table_is_at_its_row_in_the_fans_own_words(client):
    rows = ["게임:,흑과백", "플레이어:,가,나", '"# 첫 줄\n# 둘째 줄"', "", "가,제시,1", "나,제시,0"]
    data = "\n".join([*rows, "가,제시,1"]).encode()
    page = upload(client, "duel.csv", data)
    [(number, typed)] = page.context["faulty_lines"]
    assert (number, "제시" in typed) == (7, True)
    assert "Row 7" in page.text
    problem = Api().send("POST", "verify/", data, "text/csv").json()["problem"]
    assert (problem["row"], problem["typed"]) == (7, typed)


def test_a_row_that_cannot_be_read_is_named_and_quoted(client):
    data = b'game:,black-and-white\nplayers:,ann,bo\n"# one\n# two"\nann,ply,1\n'
    page = upload(client, "duel.csv", data)
    assert "Row 4" in page.text
    assert "ply" in page.context["problems"][0].text
    assert Api().send("POST", "verify/", data, "text/csv").json()["problems"][0]["row"] == 4


def test_an_encoding_other_than_utf_8_is_named(client):
    text = WHOLE_MATCH + "# 우리 집 식탁에서 한 경기입니다\n"
    assert "was read as" not in upload(client, "a.match", text.encode()).text
    assert "The file was read as CP949" in upload(client, "a.match", text.encode("cp949")).text
    answer = Api().send("POST", "verify/", text.encode("cp949"), "text/plain")
    assert answer.json()["encoding"] == "CP949"


def shared_record(fan):
    row = own_records.check(user=fan, address="", content=STOPS_EARLY)
    return own_records.keep(user=fan, key=row.key, title="Friday", shared=True)


def correct(client, row, text, version):
    form = {"text": text, "replace": "1", "version": version}
    return client.post(f"/check/?from={row.key}", form)


def test_a_kept_record_is_corrected_at_the_same_address(client, fan):
    row, owner = shared_record(fan), client_for(fan)
    version = owner.get(f"/check/?from={row.key}").context["version"]
    assert correct(owner, row, WHOLE_MATCH, version).url == row.get_absolute_url()
    page = client.get(row.get_absolute_url())
    assert (page.context["report"].verdict, page.context["row"].title) == ("verified", "Friday")
    assert OwnRecord.objects.get().expires is None


def test_only_its_owner_corrects_a_record(fan, other_fan):
    row, reader = shared_record(fan), client_for(other_fan)
    assert (
        "answers about the old text are deleted"
        in client_for(fan).get(f"/check/?from={row.key}").text
    )
    assert "Save the correction" not in reader.get(f"/check/?from={row.key}").text
    assert correct(reader, row, WHOLE_MATCH, row.version).status_code == 403
    assert OwnRecord.objects.get().text == row.text


def test_a_correction_from_an_older_tab_warns_before_it_replaces_a_newer_one(fan):
    row, owner = shared_record(fan), client_for(fan)
    correct(owner, row, SECRET, row.version)
    # A typing mistake on the way must not count as the warning.
    mistyped = correct(owner, row, WHOLE_MATCH + "ann ply 1", row.version)
    warned = correct(owner, row, WHOLE_MATCH, mistyped.context["version"])
    assert (warned.status_code, warned.context["text"]) == (409, WHOLE_MATCH)
    assert OwnRecord.objects.get().text == SECRET
    correct(owner, row, WHOLE_MATCH, warned.context["version"])
    assert OwnRecord.objects.get().text == WHOLE_MATCH


@pytest.mark.django_db(transaction=True)
def test_the_same_record_sent_at_the_same_moment_is_stored_once(fan):
    keys = together(4, lambda _: own_records.check(user=fan, address="", content=SECRET).key)
    assert set(keys) == {OwnRecord.objects.get().key}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_request_leaves_the_engines_work_on_a_long_record_to_a_job(client, monkeypatch, shape):
    monkeypatch.delattr(verdicts, "verify_quickly")
    assert paste(client, SHAPES[shape](5000)).status_code == 302
    assert Job.objects.get().status == Job.Status.QUEUED


def test_a_large_record_costs_more_checks_and_is_listed_only_in_part(client):
    page = client.get(paste(client, WHOLE_MATCH + f"# {'long ' * 7}talk\n" * 2500).url)
    assert remaining(own_records.CHECKING, who="127.0.0.1") == 200 - 5
    assert len(page.context["lines"]) == 2000
    assert "The rest is in the download." in page.text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("change", ["delete", "correct"])
def test_changing_a_record_as_its_verdict_is_stored_does_not_deadlock(fan, change):
    row = own_records.check(user=fan, address="", content=SLOW)
    more = {"address": "", "content": WHOLE_MATCH} if change == "correct" else {}
    has_the_job = Event()

    def is_blocking():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_locks "
                "WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            return cursor.fetchone()

    def act(is_worker):
        if is_worker:
            with transaction.atomic():
                job = queue.locked(row.job)
                has_the_job.set()
                eventually(is_blocking)
                verdicts.finish(job)
        else:
            assert has_the_job.wait(60)
            getattr(own_records, change)(user=fan, key=row.key, **more)

    together(2, act)
    assert [one.text for one in OwnRecord.objects.all()] == ([WHOLE_MATCH] if more else [])
    assert not Job.objects.exists()
