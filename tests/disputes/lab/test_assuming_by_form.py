"""“He was told the symbol”, asked with no notation typed."""

from disputes.models import Answer
from tests.archive.factories import make_match
from tests.disputes.factories import work_out
from tests.support.accounts import client_for
from tests.support.browser import assert_accessible

RECORD = """format: 1
game: sun-moon-star
players: ann, bo
options: rounds=1

ann bet
bo bet sun=1
dealer reveal moon
"""
BO_BETS = 7


def test_a_fan_fixes_a_draw_and_says_who_was_told(open_page, fan):
    page = open_page(user=fan)
    goal = "goal0-fact=won&goal0-key0-0=bo&runs=20"
    page.goto(f"/lab/matches/{make_match(RECORD).pk}/?kind=odds&line={BO_BETS}&{goal}")
    page.get_by_text("Assume a card, a draw").click()
    row = page.locator("[data-move-form]:has([name=assume0-fact])")
    row.get_by_label("What").select_option(label="Symbol in round N")
    row.get_by_label("N", exact=True).fill("1")
    row.locator("select:visible").last.select_option(label="star")
    page.get_by_label("Who was told").select_option("bo")
    assert_accessible(page)
    page.get_by_role("button", name="Work it out").click()
    page.wait_for_url("**/answers/*/")
    answer = work_out(Answer.objects.get())
    assert answer.asked.assume == "symbol.1=star told=bo"
    assert answer.result["probability"] == 1
    page.reload()
    said = page.locator("main").inner_text()
    assert "Assumed of a draw still to come" in said
    assert "told=" not in said


def test_saying_who_was_told_without_saying_what_is_refused(fan):
    data = {"kind": "advise", "line": BO_BETS, "told": "bo"}
    response = client_for(fan).post(f"/lab/matches/{make_match(RECORD).pk}/", data)
    assert response.status_code == 400
    assert "also say what is assumed" in response.text
