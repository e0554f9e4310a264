"""Whatever a fan chooses either counts or is refused by name."""

import pytest

from disputes.answers.asking import QUOTA, ask
from disputes.answers.subjects import Subject
from disputes.filing import edit_dispute
from disputes.models import Answer, Dispute
from disputes.rulings import ProposedRuling
from genius_archive.base.limits import remaining
from genius_archive.base.refusals import Invalid
from replay.analysis.questions import Question
from tests.archive.factories import make_match
from tests.disputes.factories import GIFT, LEGAL, RECORD, file, make_trial
from tests.support.accounts import client_for

RULING = {"ruling-transfer": "void"}
GOAL = {"kind": "odds", "line": GIFT, "goal0-fact": "over"}
FILING = {"title": "Why?", "clauses": "transfer", "ruling1-breach": "no", "ruling2-breach": "yes"}


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ({"void": "on"}, "Choose the move that never happens"),
        ({"void": "on", **RULING}, "Choose the move that never happens"),
        ({"void": "on", "line": 11, "move0-verb": "forge"}, "Choose the move that never happens"),
        ({}, "Choose something to change"),
        ({"line": GIFT, "move0-actor": "ann"}, "Choose something to change"),
        ({"then": "random"}, "Choose the step at which play changes"),
        ({"line": GIFT, "move0-actor": "bo", **RULING}, "Choose this too"),
        ({"line": GIFT, "move1-with-status": "noble", **RULING}, "Choose this too"),
        ({"line": GIFT, "move0-verb": "end", "move0-actor": "bo"}, "does not take this"),
        ({"assume0-order": ">", **RULING}, "Choose this too"),
        ({**GOAL, "goal0-order": ">"}, "does not take this"),
        ({"line": GIFT, "then": "random", "strategy": "trader"}, "Two different choices"),
        ({"ruling-gone": "void", **RULING}, "no longer fit"),
        ({"goal0-fact": "over", **RULING}, "no longer fit"),
        ({"kind": "guess", **RULING}, "no longer fit"),
    ],
)
def test_the_lab_refuses_a_choice_that_it_would_not_use(match, fan, data, said):
    response = client_for(fan).post(f"/lab/matches/{match.pk}/", data)
    assert response.status_code == 400
    assert said in response.text.split('role="alert"')[1]
    assert not Answer.objects.exists()
    assert remaining(QUOTA, who=fan.pk) == QUOTA.count


@pytest.mark.parametrize(
    ("question", "code", "field"),
    [
        (Question(instead=""), "not-a-move", "line"),
        (Question(instead=" ; ", line=11), "not-a-move", "line"),
        (Question(instead="", line=12), "not-a-move", "line"),
        (Question(line=GIFT), "no-change", None),
        (Question(goal="won.ann=yes"), "unused", "goal"),
        (Question(seat="ann"), "unused", "seat"),
        (Question("possible", goal="over=yes", runs=5), "unused", "runs"),
        (Question("forced", goal="over=yes", by=("ann",), then="random"), "unused", "then"),
        (Question("odds", goal="over=yes", by=("ann",)), "unused", "by"),
        (Question("advise", then="stop"), "unused", "then"),
        (Question(rulings=("transfer=void", "transfer=swap")), "given-twice", "rulings"),
        (Question(strategies=("ann=random", "ann=trader")), "given-twice", "strategies"),
    ],
)
def test_asking_refuses_a_part_that_the_answer_would_ignore(match, fan, question, code, field):
    with pytest.raises(Invalid) as refused:
        ask(Subject(match.current), question, user=fan)
    assert (refused.value.code, refused.value.field) == (code, field)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ({"scenario_replaces": "on"}, "Choose the move that happens in place"),
        ({"suppose1-with-status": "noble"}, "Choose this too"),
        ({"ruling2-remedy": "void", "ruling2-move-verb": "forge"}, "No other remedy takes a move"),
        ({"ruling3-move-verb": "forge"}, "No other remedy takes a move"),
    ],
)
def test_filing_refuses_a_choice_that_it_would_not_use(match, fan, data, said):
    response = client_for(fan).post(f"/disputes/new/{match.pk}/1/{GIFT}/", FILING | data)
    assert response.status_code == 400
    assert said in response.text
    assert not Dispute.objects.exists()


def test_a_ruling_reads_each_point_one_way(match, fan):
    both = ProposedRuling(breach=True, readings=("transfer=void", "transfer=swap"))
    with pytest.raises(Invalid, match="Two different choices"):
        file(fan, match, rulings=[LEGAL, both])


def test_taking_a_scenario_away_needs_no_second_field(match, fan):
    dispute = file(fan, match, scenario="ann forge", scenario_replaces=True)
    assert not edit_dispute(user=fan, dispute=dispute, scenario="").scenario_replaces


def test_two_typed_numbers_do_not_become_one(db, fan):
    data = {"line": 5, "move0-verb": "bet", "move0-actor": "ann", "move0-with-sun": "1 2"}
    response = client_for(fan).post(f"/lab/matches/{make_match().pk}/", data)
    assert "Write one value" in response.text


@pytest.mark.parametrize("javascript", [True, False])
def test_what_a_browser_sends_untouched_is_never_refused(open_page, fan, javascript):
    match, page = make_trial(), open_page(user=fan, javascript=javascript)
    for kind in ("whatif", "odds"):
        goal = "" if kind == "whatif" else "&goal0-fact=over"
        page.goto(f"/lab/matches/{match.pk}/?kind={kind}&line=8&ruling-transfer=void{goal}")
        page.get_by_role("button", name="Work it out").click()
        page.wait_for_url("**/answers/*/")


def test_the_new_move_follows_the_mover_and_leaves_hidden_choices_behind(open_page, fan):
    match, page = make_trial(RECORD), open_page(user=fan)
    page.goto(f"/lab/matches/{match.pk}/?step=4")
    verb, actor = page.locator("[name=move0-verb]"), page.locator("[name=move0-actor]")
    verb.select_option("give")
    assert actor.input_value() == "cy"
    page.get_by_label("Start just before").select_option(str(GIFT))
    assert actor.input_value() == "ann"
    page.locator("[name=move0-with-player]").select_option("cy")
    verb.select_option("forge")
    page.get_by_role("button", name="Work it out").click()
    page.wait_for_url("**/answers/*/")
    assert Answer.objects.get().asked.instead == "ann forge"
