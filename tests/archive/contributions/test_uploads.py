"""Tables that a request has no time to read. Here that is every table, however short."""

from datetime import timedelta
from threading import BoundedSemaphore
from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from api import long_tables
from archive.contributions import own_records, uploads
from archive.contributions.models import OwnRecord, Proposal, Upload
from benchmarks.long_tables import as_csv, as_workbook
from genius_archive.accounts.deletion import delete_account
from genius_archive.base.limits import Limit, remaining
from jobs import broker, queue
from jobs.models import Job
from jobs.turns import SITE
from tests.api.support import Api, refusal
from tests.archive.contributions.examples import WHOLE_MATCH, edited
from tests.support.accounts import client_for
from tests.support.browser import assert_accessible
from tests.support.servers import eventually

BYTES = "application/octet-stream"
ROWS = [
    ["우리 집 결승전"],
    ["game", "black-and-white"],
    ["players", "ann", "bo"],
    ["player", "move", "tile", "note"],
    *([*line.split(), "첫 판"] for line in WHOLE_MATCH.splitlines()[3:]),
]
MISTYPED = [*ROWS[:6], ["ann", "plya", "2"], *ROWS[7:]]
PASTE = as_csv(MISTYPED).decode()
FILES = {
    "a workbook": as_workbook(ROWS),
    "CP949": as_csv(ROWS).decode().encode("cp949"),
    "a rule broken": as_csv([*ROWS[:6], ["ann", "play", "1"]]),
    "a note read as a mark": as_csv([*ROWS[:6], ["ann", "play", "2", "~"]]),
    "a mistyped verb": as_csv(MISTYPED).decode().encode("cp949"),
    "a formula": as_workbook([*ROWS[:6], ["ann", "play", "=1+1"]]),
    "a stray quote": as_csv(ROWS) + b'ann,"play\n',
    "a null": as_csv([*ROWS[:6], ["ann", "play", "2", "a\0b"]]),
    "too many rows": as_csv([*ROWS, *[["#"]] * 20_000]),
}


@pytest.fixture(autouse=True)
def no_time(settings):
    settings.READING_SECONDS = -1


@pytest.fixture
def busy_worker(start_worker):
    """It answers a ping, and takes no job."""
    worker = start_worker(queues="elsewhere")
    eventually(broker.worker_answers)
    return worker


@pytest.fixture
def worker(start_worker):
    worker = start_worker()
    eventually(broker.worker_answers)
    return worker


def send(client, rows=ROWS, path="/check/", **form):
    return client.post(path, {"file": SimpleUploadedFile("final.xlsx", as_workbook(rows)), **form})


def go_on(client, waiting):
    """What the waiting page does by itself."""
    page = client.get(waiting.url).context
    assert page["upload"].job.is_finished
    return client.post(page["action"], {"upload": page["upload"].key, **dict(page["fields"])})


def assert_nothing_is_left():
    assert not Upload.objects.exists()
    assert not Job.objects.filter(kind=uploads.KIND).exists()


def handed_over():
    return uploads.HANDING_OVER.count - remaining(uploads.HANDING_OVER, who="127.0.0.1")


def test_the_api_answers_the_same_whoever_reads_the_table(worker, settings, monkeypatch):
    def answers():
        found = {}
        for name, data in FILES.items():
            for language in ("en", "ko"):
                reply = Api().post(f"verify/?lang={language}", data, BYTES)
                own = dict.fromkeys(("key", "page", "created", "expires"))
                found[name, language] = reply.status_code, reply.json() | own
        return found

    monkeypatch.setattr(uploads, "outcome", from_worker := Mock(wraps=uploads.outcome))
    late = answers()
    assert from_worker.call_count == 2 * len(FILES)
    settings.READING_SECONDS = 600
    assert late == answers()
    assert from_worker.call_count == 2 * len(FILES)
    assert [late[name, "en"][0] for name in FILES] == [200] * 4 + [400] * 4 + [413]
    assert late["a workbook", "en"][1]["facts"]["score.ann"] == 8
    mistyped = late["a mistyped verb", "ko"][1]
    assert (mistyped["row"], mistyped["typed"]) == (7, "ann │ plya │ 2")
    assert "CP949" in mistyped["message"]
    assert_nothing_is_left()


def test_the_api_proposes_and_corrects_what_a_worker_has_read(worker, match, fan):
    api, text = Api(fan), edited("ann play 5").replace(" play ", "\tplay\t\t")
    reply = api.post(f"matches/{match.pk}/proposals/", {"base": 1, "text": text})
    assert reply.status_code == 201
    assert "ann play 5 @video" in Proposal.objects.get().text
    key = api.post("verify/", {"text": WHOLE_MATCH}).json()["key"]
    reply = api.send("PUT", f"records/{key}/text/", {"text": as_csv(ROWS[:6]).decode()})
    assert reply.json()["moves"]["reported"] == 2
    assert handed_over() == 2
    assert_nothing_is_left()


def test_the_api_gives_up_on_workers_that_stay_busy(busy_worker, monkeypatch):
    monkeypatch.setattr(long_tables, "PATIENCE_SECONDS", 0.2)
    for _ in range(3):
        reply = Api().post("verify/", FILES["a workbook"], BYTES)
        assert (*refusal(reply), reply["Retry-After"]) == (503, "unread", None, "10")
    assert not OwnRecord.objects.exists()
    assert_nothing_is_left()


def test_waiting_for_workers_never_takes_every_thread(busy_worker, monkeypatch):
    monkeypatch.setattr(long_tables, "WAITING", BoundedSemaphore(0))
    assert refusal(Api().post("verify/", FILES["a workbook"], BYTES)) == (503, "busy", None)
    assert Api().post("verify/", {"text": WHOLE_MATCH}).status_code == 200
    assert_nothing_is_left()


def test_with_no_worker_running_the_request_reads_the_table(db, client, monkeypatch):
    monkeypatch.setattr(broker, "PING_SECONDS", 0.1)
    assert Api().post("verify/", FILES["a workbook"], BYTES).json()["verdict"] == "verified"
    assert "Did you mean “play”?" in send(client, MISTYPED).text
    assert_nothing_is_left()


def test_an_address_may_hand_over_only_so_many(busy_worker, client, monkeypatch):
    monkeypatch.setattr(uploads, "HANDING_OVER", Limit("few", count=1, seconds=60))
    assert [send(client).status_code for _ in range(2)] == [302, 429]
    assert Upload.objects.count() == 1


def test_only_its_sender_can_see_or_take_an_upload(busy_worker, client, moderator):
    waiting, upload = send(client), Upload.objects.get()
    assert upload.job.turn == SITE
    assert "final.xlsx" in client.get(waiting.url).text
    other = Client()
    other.post("/check/", {"text": WHOLE_MATCH})
    for stranger in (Client(), other, client_for(moderator)):
        assert "final.xlsx" not in stranger.get(waiting.url).text
        for key in (upload.key, "", "nonsense"):
            assert stranger.post("/check/", {"upload": key}).context["error"].code == "no-upload"
    assert Api(moderator).get(f"jobs/{upload.job_id}/").status_code == 404
    assert Upload.objects.exists()


def test_a_large_file_is_paid_for_once(worker, client, monkeypatch):
    monkeypatch.setattr(own_records, "BYTES_A_CHECK", 1_000)
    waiting, left = send(client), remaining(own_records.CHECKING, who="127.0.0.1")
    worker.wait()
    assert go_on(client, waiting).url == OwnRecord.objects.get().get_absolute_url()
    assert remaining(own_records.CHECKING, who="127.0.0.1") == left < 199


def test_a_correction_cannot_undo_one_made_while_it_was_being_read(worker, fan):
    client, row = client_for(fan), own_records.check(user=fan, address="", content=WHOLE_MATCH)
    own_records.keep(user=fan, key=row.key, title="Ours", shared=False)
    form = {"path": f"/check/?from={row.key}", "replace": 1, "version": row.version}
    first, second = send(client, ROWS[:6], **form), send(client, ROWS[:8], **form)
    worker.wait()
    assert OwnRecord.objects.get().text == WHOLE_MATCH
    assert go_on(client, first).url == row.get_absolute_url()
    refused = go_on(client, second)
    assert (refused.status_code, refused.context["error"].code) == (409, "record-changed")
    assert OwnRecord.objects.get().report.reported == 2
    assert_nothing_is_left()


@pytest.mark.parametrize("seconds", [-1, 600], ids=["long", "short"])
def test_saving_again_over_a_newer_change_asks_for_the_file(
    worker, open_page, console_errors, fan, settings, seconds
):
    settings.READING_SECONDS = seconds
    row = own_records.check(user=fan, address="", content=WHOLE_MATCH)
    own_records.keep(user=fan, key=row.key, title="Ours", shared=False)
    page = open_page(user=fan)
    page.goto(f"/check/?from={row.key}")
    own_records.correct(user=fan, address="", key=row.key, content=f"{WHOLE_MATCH}# Newer\n")
    choose(page, ROWS[:6], "Save the correction")
    expect(page.get_by_text("Choose your file again")).to_be_visible(timeout=30_000)
    assert "409" in console_errors.pop()
    assert not page.evaluate("document.querySelector('#file').form.checkValidity()")
    choose(page, ROWS[:6], "Save the correction")
    expect(page.get_by_text("The record is corrected")).to_be_visible(timeout=30_000)
    assert OwnRecord.objects.get().report.reported == 2


def test_a_correction_that_can_no_longer_be_saved_leads_back_to_the_form(worker, fan):
    client, row = client_for(fan), own_records.check(user=fan, address="", content=WHOLE_MATCH)
    form = {"path": f"/check/?from={row.key}", "replace": 1, "version": row.version}
    waiting = send(client, **form)
    worker.wait()
    assert "nothing was saved" in Client().get(waiting.url).text
    own_records.delete(user=fan, key=row.key)
    assert go_on(client, waiting).context["error"].code == "no-record"


def test_a_paste_comes_back_if_its_job_is_stopped(busy_worker, client):
    waiting = client.post("/check/", {"text": PASTE})
    queue.cancel(job=Job.objects.get())
    page = go_on(client, waiting)
    assert (page.status_code, page.context["text"]) == (503, PASTE)
    assert "could not finish reading" in page.text
    assert_nothing_is_left()


def test_an_upload_goes_after_a_day_or_with_its_account(busy_worker, client, fan):
    waiting = send(client)
    send(client_for(fan))
    assert Upload.objects.get(owner=fan).job.turn == str(fan.pk)
    Upload.objects.filter(owner=None).update(expires=timezone.now() - timedelta(seconds=1))
    assert client.get(waiting.url).context["error"].code == "no-upload"
    uploads.forget_expired()
    assert Upload.objects.get().owner == fan
    delete_account(user=fan)
    assert_nothing_is_left()


def choose(page, rows, button="Check the record"):
    file = {"name": "final.xlsx", "mimeType": BYTES, "buffer": as_workbook(rows)}
    page.get_by_label("Or choose a file instead").set_input_files(file)
    page.get_by_role("button", name=button).click()


def test_a_fan_waits_and_is_taken_to_the_verdict(busy_worker, start_worker, open_page):
    page = open_page(width=390)
    page.goto("/check/")
    choose(page, ROWS)
    expect(page.get_by_role("status").filter(has_text="This spreadsheet is long")).to_be_visible()
    assert_accessible(page)
    start_worker()
    expect(page.locator(".verdict")).to_contain_text("Verified", timeout=30_000)
    assert_nothing_is_left()
    page.go_back()
    expect(page.get_by_label("Paste or type a record")).to_be_visible()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_fan_gets_a_mistyped_paste_back(worker, open_page, console_errors, javascript):
    page = open_page(javascript=javascript)
    page.goto("/check/")
    page.get_by_label("Paste or type a record").fill(PASTE)
    page.get_by_role("button", name="Check the record").click()
    if not javascript:
        page.wait_for_url("**/check/reading/**")
        worker.wait()
        page.reload()
        page.get_by_role("button", name="Show the result").click()
    expect(page.get_by_role("alert")).to_contain_text("Row 7", timeout=30_000)
    expect(page.get_by_label("Paste or type a record")).to_have_value(PASTE.replace("\r", ""))
    assert "400" in console_errors.pop()
    assert_nothing_is_left()


def test_what_was_typed_beside_a_refused_file_is_kept(worker, open_page, console_errors):
    page = open_page()
    page.goto("/check/")
    page.get_by_label("Paste or type a record").fill("# half of a record")
    choose(page, MISTYPED)
    expect(page.get_by_role("alert")).to_contain_text("Row 7", timeout=30_000)
    expect(page.get_by_label("Paste or type a record")).to_have_value("# half of a record")
    assert "400" in console_errors.pop()


def test_a_paste_comes_back_when_its_upload_has_gone(busy_worker, open_page, console_errors):
    page = open_page()
    page.goto("/check/")
    page.get_by_label("Paste or type a record").fill(PASTE)
    page.get_by_role("button", name="Check the record").click()
    page.wait_for_url("**/check/reading/**")
    uploads.erase(Upload.objects.all())
    expect(page.get_by_role("alert")).to_contain_text("no longer waiting", timeout=30_000)
    expect(page.get_by_label("Paste or type a record")).to_have_value(PASTE.replace("\r", ""))
    assert all("404" in error for error in console_errors)
    console_errors.clear()
