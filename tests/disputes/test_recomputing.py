import pytest

from archive.records.revisions import add_revision
from disputes import recomputing
from disputes.pins import pins_for
from disputes.recomputing import counterpart, recompute_outdated
from replay.core.registry import get_game
from replay.record import read_text
from tests.disputes.factories import GIFT, RECORD, losers, vote

# Cy now has the condemned card first, and it is Cy who gives it away.
REVISED = RECORD.replace("ann give bo", "ann swap cy\nann|cy give bo")


def revise(match, text):
    return add_revision(match=match, text=text, base=match.current)


def test_what_voters_saw_stays_beside_the_answer_on_a_revised_record(dispute, match, client):
    seen = dispute.rulings.last().answer
    assert losers(seen) == ["ann"]
    vote(dispute, 1)
    assert recompute_outdated() == 0
    revision = revise(match, REVISED)
    assert (recompute_outdated(), recompute_outdated()) == (1, 0)

    void = dispute.rulings.last()
    assert void.answer == seen
    assert losers(void.recomputed) == ["cy"]
    page = client.get(dispute.get_absolute_url()).text
    assert page.index("ann would be the elim") < page.index("cy would be the elim")
    assert [pin.line for pin in pins_for(revision)] == [GIFT + 1]
    assert [pin.line for pin in pins_for(dispute.revision)] == [GIFT]


def test_new_rules_are_a_new_answer(dispute, monkeypatch):
    game = get_game("status-exchange")
    monkeypatch.setattr(game, "version", game.version + 1)
    recompute_outdated()
    void = dispute.rulings.last()
    assert void.recomputed.rules_version == void.answer.rules_version + 1


def test_a_step_that_leaves_the_record_is_said_to_have_gone(dispute, match, client):
    revision = revise(match, RECORD.replace("ann give bo condemned", "ann swap bo"))
    recompute_outdated()
    assert "cannot be worked out again" in client.get(dispute.get_absolute_url()).text
    assert pins_for(revision) == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("ann give bo ?", "ann give bo condemned  # seen", GIFT),
        ("ann give bo ?", "...\nann forge\nann give bo condemned", GIFT + 2),
        ("ann give bo ?", "cy give bo noble", None),
        ("...", "ann swap bo\n...", GIFT + 1),
        ("...", "ann swap bo", GIFT),
        ("...", "", None),
    ],
)
@pytest.mark.parametrize("short", [0, recomputing.SHORT_RECORD])
def test_a_step_is_followed_into_the_next_revision(monkeypatch, short, old, new, expected):
    monkeypatch.setattr(recomputing, "SHORT_RECORD", short)
    before, after = (read_text(RECORD.replace("ann give bo condemned", x)) for x in (old, new))
    assert counterpart(before, GIFT, after) == expected


def test_a_step_of_a_long_record_is_followed_without_difflib(monkeypatch):
    monkeypatch.delattr(recomputing, "SequenceMatcher")
    header, swaps = "game: status-exchange\nplayers: ann, bo, cy\n", "ann swap bo\nbo swap cy\n"
    before = read_text(header + swaps * 500)
    after = read_text(f"{header}cy swap ann\n{swaps * 500}ann forge\n")
    assert counterpart(before, 600, after) == 601
