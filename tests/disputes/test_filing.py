import pytest

from disputes.arguing import add_argument
from disputes.filing import FILING, add_ruling
from disputes.models import Answer, Dispute
from disputes.rulings import ProposedRuling
from genius_archive.base.limits import LimitExceeded, remaining
from genius_archive.base.refusals import Conflict, Invalid, SignInRequired
from tests.archive.factories import make_episode
from tests.disputes.factories import (
    GIFT,
    LEGAL,
    RECORD,
    VOID,
    file,
    losers,
    make_fans,
    make_trial,
    vote,
)
from tests.support.together import together

END = GIFT + 1


def breach(**fields):
    return ProposedRuling(breach=True, **fields)


@pytest.mark.parametrize(
    ("proposal", "expected"),
    [
        (breach(), ["bo"]),
        (breach(readings=("transfer=void",)), ["ann"]),
        (breach(remedy="void"), ["ann"]),
        (breach(remedy="replace", replacement="ann swap cy"), ["cy"]),
        (breach(remedy="last", last=("ann",)), ["ann"]),
    ],
)
def test_each_remedy_leads_where_the_rules_say(match, fan, proposal, expected):
    ruling = file(fan, match, rulings=[LEGAL, proposal]).rulings.last()
    assert losers(ruling.answer) == expected
    assert ruling.as_aired == (expected == ["bo"])


def test_a_ruling_may_have_the_rest_played_afresh(dispute, fan):
    ruling = add_ruling(user=fan, dispute=dispute, proposal=breach(plays_on=True))
    asked = ruling.answer.asked
    assert (asked.line, asked.instead, asked.then) == (GIFT, "ann give bo condemned", "trader")
    assert not ruling.as_aired


@pytest.mark.parametrize(
    ("scenario", "expected"),
    [
        ({"line": END, "scenario": "bo plant cy condemned"}, [["cy"], ["bo"]]),
        ({"scenario": "ann plant cy condemned", "scenario_replaces": True}, [["cy"], ["ann"]]),
    ],
)
def test_the_rulings_of_a_hypothetical_are_about_the_supposed_move(match, fan, scenario, expected):
    dispute = file(fan, match, rulings=[LEGAL, breach(remedy="void")], **scenario)
    assert [losers(ruling.answer) for ruling in dispute.rulings.all()] == expected
    assert not dispute.rulings.filter(as_aired=True).exists()


def test_rulings_that_differ_only_on_the_breach_share_one_job(dispute):
    legal, stands, void = dispute.rulings.all()
    assert legal.answer == stands.answer != void.answer


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"title": " \n"}, "required"),
        ({"title": "x" * 161}, "too-long"),
        ({"context": "a\0b"}, "bad-text"),
        ({"line": 2}, "no-such-step"),
        ({"clauses": []}, "required"),
        ({"clauses": ["offside"]}, "no-such-clause"),
        ({"sources": ["javascript:alert(1)"]}, "bad-address"),
        ({"scenario": "ann juggle"}, "unknown-verb"),
        ({"scenario": "cy discard condemned"}, "not-held"),
        ({"rulings": [LEGAL]}, "ruling-count"),
        (
            {"rulings": [LEGAL, ProposedRuling(breach=False, readings=("transfer=allowed",))]},
            "same-ruling",
        ),
        ({"rulings": [VOID, breach(readings=("offside=yes",))]}, "unknown-ruling"),
        ({"rulings": [VOID, breach(remedy="banish")]}, "bad-remedy"),
        ({"rulings": [VOID, breach(remedy="replace")]}, "bad-remedy"),
        ({"rulings": [VOID, breach(remedy="void", last=("ann",))]}, "bad-remedy"),
        ({"rulings": [VOID, breach(remedy="last", last=("zed",))]}, "unknown-player"),
        (
            {"rulings": [VOID, breach(remedy="replace", replacement="cy exchange bo")]},
            "already-met",
        ),
    ],
)
def test_a_bad_filing_names_its_cause_and_leaves_nothing_behind(match, fan, fields, code):
    with pytest.raises(Invalid) as refused:
        file(fan, match, **fields)
    assert refused.value.code == code
    assert not Dispute.objects.exists()
    assert not Answer.objects.exists()
    assert remaining(FILING, who=fan.pk) == FILING.count


def test_a_move_that_is_not_on_record_cannot_be_voided(db, fan):
    match = make_trial(RECORD.replace("ann give bo condemned", "... max 1"))
    with pytest.raises(Invalid, match="No move is on record"):
        file(fan, match, rulings=[LEGAL, breach(remedy="void")])


def test_a_stranger_cannot_file(match):
    with pytest.raises(SignInRequired):
        file(None, match)


def test_filing_stops_at_its_limit(match, fan):
    for number in range(FILING.count):
        file(fan, match, title=f"Question {number}")
    with pytest.raises(LimitExceeded):
        file(fan, match, title="One more")
    assert Dispute.objects.count() == FILING.count


def test_a_double_click_files_once(transactional_db, match, fan):
    filed = together(4, lambda _: file(fan, match).pk)
    assert set(filed) == {Dispute.objects.get().pk}
    assert remaining(FILING, who=fan.pk) == FILING.count - 1


def test_filings_that_share_their_questions_do_not_wait_for_each_other(transactional_db, match):
    fans = make_fans(8)
    orders = ([LEGAL, VOID], [VOID, LEGAL])
    together(8, lambda number: file(fans[number], match, rulings=orders[number % 2]))
    assert (Dispute.objects.count(), Answer.objects.count()) == (8, 2)


def test_a_rival_ruling_must_be_new_and_come_before_the_first_vote(dispute, other_fan):
    with pytest.raises(Invalid, match="already says that"):
        add_ruling(user=other_fan, dispute=dispute, proposal=VOID)
    rival = add_ruling(user=other_fan, dispute=dispute, proposal=breach(remedy="void"))
    assert add_ruling(user=other_fan, dispute=dispute, proposal=breach(remedy="void")) == rival
    vote(dispute, 1)
    with pytest.raises(Conflict, match="frozen"):
        add_ruling(user=other_fan, dispute=dispute, proposal=breach(remedy="last", last=("cy",)))
    assert dispute.rulings.count() == 4


def test_an_argument_keeps_its_evidence_and_is_posted_once(dispute, fan):
    void = dispute.rulings.last()
    evidence = {"url": "https://example.org/a", "line": GIFT, "clause": "transfer"}
    for _ in range(2):
        add_argument(user=fan, dispute=dispute, text="봐요", answer=void.answer, **evidence)
    argument = dispute.arguments.get(**evidence)
    assert (argument.text, argument.answer) == ("봐요", void.answer)


def test_an_argument_cannot_lean_on_another_dispute_or_match(dispute, fan):
    elsewhere = file(fan, make_trial(episode=make_episode(2))).rulings.first()
    for field, value in (
        ("ruling", elsewhere),
        ("answer", elsewhere.answer),
        ("line", 1),
        ("clause", "offside"),
        ("url", "ftp://example.org/a"),
    ):
        with pytest.raises(Invalid) as refused:
            add_argument(user=fan, dispute=dispute, text="See", **{field: value})
        assert refused.value.field == field
    assert not dispute.arguments.exists()
