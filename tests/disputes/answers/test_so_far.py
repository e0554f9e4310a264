"""A what-if's answer so far is shown, marked, where a fan waits. Nothing else takes it for one."""

import pytest
from django.test import Client
from playwright.sync_api import expect

from api.export.tables import TABLES
from archive.contributions import own_records
from disputes.answers.asking import ask
from disputes.answers.subjects import Subject
from jobs import queue, runner
from jobs.kinds import KINDS
from jobs.models import Chunk, Job, Status
from replay.analysis import questions
from replay.analysis.questions import Question, whatif
from tests.api.support import Api
from tests.disputes.factories import LEGAL, VOID, file, make_trial
from tests.support.accounts import client_for
from tests.support.browser import assert_accessible

# Ann would keep the condemned card however the gaps went, but they decide who wins.
GAPS = """\
game: status-exchange
players: ann, bo, cy, di
options: nobles=1

dealer deal ann condemned
dealer deal bo citizen
dealer deal cy noble
dealer deal di citizen
ann give bo condemned
... keep condemned
dealer end
check losers=bo
"""
QUESTION = Question(rulings=VOID.readings, runs=12)
FIRST = "In the 2 matches tried so far, "
PROVED = "Proved for every way the match could have gone: ann would be the elimination candidate."


@pytest.fixture
def work(db, django_capture_on_commit_callbacks, monkeypatch):
    """Does an answer's next parts as a worker would."""
    monkeypatch.setattr(whatif, "HUNT_BUDGET", 500)

    def do(answer, count=1):
        kind = KINDS[answer.job.kind]
        for waiting in answer.job.chunks.filter(status=Status.QUEUED).order_by("position")[:count]:
            chunk = runner.claim(waiting.pk)
            with django_capture_on_commit_callbacks(execute=True):
                runner.hand_in(chunk, kind, kind.run(chunk.payload, None))
        answer.refresh_from_db()
        return answer

    return do


@pytest.fixture
def match(db):
    return make_trial(GAPS)


@pytest.fixture
def answer(match, fan, work):
    return work(ask(Subject(match.current), QUESTION, user=fan))


def test_the_page_says_how_much_was_tried_and_offers_nothing_to_share(answer, client, work):
    response = client.get(answer.get_absolute_url())
    for words in (FIRST, PROVED, "this may still change", "ruled void", "Reload the page"):
        assert words in response.text
    for words in ("Changes the result", "Take it to a forum", "What changes", "Who could win"):
        assert words not in response.text
    assert "private" in response.headers["Cache-Control"]
    part = f"{answer.get_absolute_url()}part/"
    assert "지금까지 시도한 2가지" in client.get(part, headers={"Accept-Language": "ko"}).text
    assert work(answer).so_far["tried"] > 2


def test_the_final_answer_takes_its_place_and_is_that_of_one_process(answer, match, client, work):
    hunts = answer.job.chunks.filter(payload__part__has_key="hunt")
    work(answer, answer.job.chunks.count() - 2)
    spared = [one for one in hunts.values_list("result", flat=True) if one]
    assert any(set(one["result"]) == {"hunt"} for one in spared)
    work(answer)
    assert answer.result == questions.answer(match.current.record, QUESTION)
    assert (answer.so_far, answer.job.interim) == (None, None)
    assert "so far" not in client.get(answer.get_absolute_url()).text


def test_a_program_sees_it_only_in_the_new_field(answer):
    seen = Api().get(f"answers/{answer.pk}/").json()
    so_far = seen.pop("so_far")
    assert (so_far["tried"], so_far["proved"]) == (2, PROVED)
    assert so_far["sentence"].startswith(FIRST)
    assert (seen["ready"], seen["job"]["status"]) == (False, "running")
    assert not any(seen[name] for name in ("wording", "result", "why", "effect", "nomination"))
    assert "so far" not in str(seen)
    assert not any("so far" in str(Api().download(f"{name}.csv")) for name in TABLES)


def test_a_dispute_shows_it_and_counts_no_outcome(match, fan, client, work):
    dispute = file(fan, match, rulings=[LEGAL, VOID])
    answer = work(dispute.rulings.last().answer)
    page = client.get(dispute.get_absolute_url()).text
    assert page.count(FIRST) == page.count("Answer so far") == 1
    assert (answer.is_ready, answer.effect, answer.wording) == (False, "", None)


@pytest.mark.parametrize("ending", ["cancelled", "failed"])
def test_it_goes_when_the_job_is_stopped(answer, client, ending):
    if ending == "cancelled":
        queue.cancel(job=answer.job)
    else:
        runner.give_up(runner.claim(answer.job.chunks.last().pk), "No.", final=True)
    page = client.get(answer.get_absolute_url()).text
    assert f'data-status="{ending}"' in page
    assert "so far" not in page
    assert Api().get(f"answers/{answer.pk}/").json()["so_far"] is None


def test_the_spoiler_guard_hides_it(answer, client):
    client.cookies["watched"] = "0"
    for address in (answer.get_absolute_url(), f"{answer.get_absolute_url()}part/"):
        assert FIRST in Client().get(address).text
        assert "so far" not in client.get(address).text


def test_on_a_private_record_it_is_the_owners_and_goes_with_the_record(fan, other_fan, work):
    row = own_records.check(user=fan, address="", content=GAPS)
    answer = work(ask(Subject(row), QUESTION, user=fan))
    part = f"{answer.get_absolute_url()}part/"
    assert FIRST in client_for(fan).get(part).text
    assert client_for(other_fan).get(part).status_code == 404
    assert "so far" not in Api(fan).get(f"jobs/{answer.job_id}/").text
    own_records.delete(user=fan, key=row.key)
    assert not Job.objects.filter(interim__isnull=False).exists()


def test_a_real_worker_refines_it_in_place(start_worker, open_page, match, fan):
    answer = ask(Subject(match.current), Question(rulings=VOID.readings, runs=7), user=fan)
    # As if other workers had every part but the first.
    parts = list(answer.job.chunks.order_by("position").values_list("pk", flat=True))
    second, *hunts = map(runner.claim, parts[1:])
    page = open_page(user=fan, width=390)
    page.goto(answer.get_absolute_url())
    start_worker()
    so_far = page.locator(".answer-so-far")
    expect(so_far).to_contain_text(FIRST, timeout=60_000)
    expect(page.get_by_role("status")).to_contain_text("The search goes on")
    assert_accessible(page)

    page.get_by_text("What this assumes").click()
    page.get_by_role("button", name="Cancel").focus()
    kind = KINDS[answer.job.kind]
    runner.hand_in(second, kind, kind.run(second.payload, None))
    expect(so_far).to_contain_text("In the 7 matches tried so far", timeout=10_000)
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    expect(page.locator(".answer-assumptions ul")).to_be_hidden()

    for hunt in hunts:
        runner.give_up(hunt, runner.ABANDONED)
    expect(page.get_by_role("heading", name="Take it to a forum")).to_be_visible(timeout=60_000)
    expect(so_far).to_have_count(0)
    assert not Chunk.objects.exists()
