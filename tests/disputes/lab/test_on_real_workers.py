from dataclasses import replace

import pytest
from playwright.sync_api import expect

from archive.contributions import own_records
from disputes.answers.asking import ask
from disputes.answers.subjects import Subject, sample_text
from replay.analysis import questions
from replay.analysis.questions import Question
from replay.record import read_text
from tests.archive.factories import FULL_RECORD, PARTIAL_RECORD, make_match
from tests.disputes.factories import make_trial
from tests.support.browser import assert_accessible

ODDS = Question("odds", line=6, goal="won.ann=yes", runs=400, seed=5)
PATIENCE = 60_000


@pytest.mark.parametrize("processes", [1, 2])
def test_the_same_question_and_seed_give_the_same_answer_on_any_number_of_workers(
    transactional_db, start_worker, fan, processes
):
    """Each count of workers must give what one plain call gives, and so the same as the other."""
    worker = start_worker(processes=processes)
    revision, text = make_match(PARTIAL_RECORD).current, sample_text("sun-moon-star")
    asked = [ODDS, replace(ODDS, seed=6), Question(line=5, instead="ann bet moon=1")]
    answers = [(revision.record, ask(Subject(revision), q, user=fan)) for q in asked]
    advice = Question("advise", line=min(line.number for line in read_text(text).lines), runs=20)
    answers.append((read_text(text), ask(Subject(text), advice, user=fan)))
    for record, answer in answers:
        worker.wait(answer.job)
        answer.refresh_from_db()
        assert answer.result == questions.answer(record, answer.asked)
    assert len(questions.split(revision.record, ODDS)) > processes
    assert answers[0][1].result != answers[1][1].result


def test_a_fan_asks_from_a_step_steps_both_timelines_shares_and_forks(worker, open_page, fan):
    match = make_trial()
    page = open_page(user=fan)
    page.goto(f"/matches/{match.pk}/?step=5")
    page.get_by_role("link", name="What if?").click()
    page.get_by_label("That move never happens").check()
    assert_accessible(page)
    page.get_by_role("button", name="Work it out").click()

    changed = page.locator("[data-side=changed] [data-viewer]")
    expect(changed).to_have_attribute("data-at", "5", timeout=PATIENCE)
    expect(page.locator(".answer-sentence")).to_contain_text("ann would be the elimination")
    page.locator("[data-side=recorded] [data-go=back]").click()
    expect(changed).to_have_attribute("data-at", "4")
    assert_accessible(page)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save picture").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")

    page.get_by_role("link", name="Change it and ask again").click()
    page.get_by_role("link", name="What were the odds?").click()
    expect(page.get_by_label("That move never happens")).to_be_checked()
    goal = page.get_by_role("region", name="Goal")
    goal.get_by_role("combobox", name="What").select_option("won")
    goal.get_by_role("combobox", name="Who").select_option("cy")
    assert_accessible(page)
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator(".rates")).to_contain_text("Cy wins", timeout=PATIENCE)
    page.goto("/lab/")
    expect(page.get_by_text("The chance of “cy wins”")).to_be_visible()
    assert_accessible(page)


def test_without_scripts_on_a_phone_a_fan_asks_and_cancels(transactional_db, open_page, fan):
    page = open_page(user=fan, width=390, javascript=False)
    page.goto("/lab/games/sun-moon-star/")
    page.locator("[name=ruling-tie]").select_option("extra-round")
    page.get_by_role("button", name="Work it out").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("[data-job]")).to_have_attribute("data-status", "cancelled")
    expect(page.get_by_role("link", name="Change it and ask again")).to_be_visible()


def test_on_a_phone_a_fan_asks_about_their_own_match_and_sees_every_heading(worker, open_page, fan):
    row = own_records.check(user=fan, address="", content=FULL_RECORD)
    page = open_page(user=fan, width=390)
    page.goto(f"{row.get_absolute_url()}?step=3")
    page.get_by_role("link", name="What if?").click()
    page.get_by_text("More settings").click()
    page.get_by_label("More moves").fill("dealer reveal moon")
    page.get_by_role("button", name="Work it out").click()
    table = page.get_by_role("group", name="What changes")
    expect(table).to_contain_text("→ bo", timeout=PATIENCE)
    assert table.evaluate("box => box.scrollWidth <= box.clientWidth")
    expect(page.get_by_text("this link opens for nobody else")).to_be_visible()
    assert_accessible(page)
