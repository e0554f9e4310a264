import pytest
from playwright.sync_api import expect

from disputes.cases.writing import PointChange, edit_case
from tests.disputes.cases.factories import words_of
from tests.disputes.factories import work_out
from tests.support.browser import assert_accessible

pytestmark = pytest.mark.usefixtures("transactional_db")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_fan_builds_a_case_on_a_phone_without_a_script(open_page, fan, dispute):
    void = dispute.rulings.last()
    answer = work_out(void.answer)
    page = open_page(user=fan, width=390, javascript=False)
    page.goto(dispute.get_absolute_url())
    page.get_by_role("link", name="Add to a case").first.click()
    page.get_by_label("Your words on it").fill("x" * 200)
    page.get_by_label("Title of a new case").fill("The gift")
    page.keyboard.press("Enter")
    page.locator(f"#ruling-{void.pk}").get_by_role("button", name="Add to “The gift”").click()
    page.get_by_role("link", name="Edit the case").click()
    page.get_by_label("Your words on it").nth(1).fill("Send it back")
    page.get_by_role("button", name="Move point 2 up").click()
    page.get_by_label("The link to a dispute").fill(answer.get_absolute_url())
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Point 3", exact=True).wait_for()
    assert fits(page)
    page.get_by_role("button", name="Save and view").click()
    assert answer.wording.sentence in page.locator("tbody").first.inner_text()
    assert words_of(fan.cases.get()) == ["Send it back", "x" * 200, ""]
    assert fits(page)


def test_outcomes_arrive_in_the_table_and_in_what_is_copied(open_page, case, dispute):
    page = open_page(width=390, permissions=["clipboard-read", "clipboard-write"])
    page.goto(case.get_absolute_url())
    sentence = work_out(dispute.rulings.last().answer).wording.sentence
    expect(page.locator("tbody").last).to_contain_text(sentence, timeout=60_000)
    page.get_by_role("button", name="Copy text").click()
    assert sentence in page.evaluate("navigator.clipboard.readText()")
    assert_accessible(page)


def test_words_restored_after_a_reload_do_not_pass_for_an_edit_of_newer_ones(
    open_page, fan, case, console_errors
):
    page = open_page(user=fan)
    page.goto(f"{case.get_absolute_url()}edit/")
    box = page.get_by_label("Your words on it").first
    box.fill("mine")
    edit_case(user=fan, case=case, points=[PointChange(case.points.first().pk, words="theirs")])
    page.reload()
    expect(box).to_have_value("mine")
    page.get_by_role("button", name="Save the changes").click()
    assert page.locator("blockquote").inner_text() == "theirs"
    page.wait_for_load_state()
    assert_accessible(page)
    page.get_by_role("button", name="Save and view").click()
    assert "mine" in page.locator("tbody").first.inner_text()
    assert "409" in console_errors.pop()
