"""A shipped record says where each line comes from, and claims no more than its sources."""

import pytest

from replay.core.fixtures import FIXTURES
from replay.record import Check, MoveLine, read_text

PATHS = sorted((FIXTURES / "records").glob("*.match"))


def record(name):
    return read_text((FIXTURES / "records" / f"{name}.match").read_text("utf-8"))


def basis(name, condition):
    """The evidence and the sources of the one check with a condition that begins so."""
    (line,) = [
        line
        for line in record(name).lines
        if isinstance(line, Check) and any(str(c).startswith(condition) for c in line.conditions)
    ]
    return line.evidence, {citation.key for citation in line.citations}


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_a_line_that_counts_as_reported_cites_a_source(path):
    claims = [line for line in record(path.stem).lines if isinstance(line, Check | MoveLine)]
    assert claims
    assert [line.number for line in claims if not (line.deduced or line.citations)] == []


@pytest.mark.parametrize(
    ("name", "condition", "evidence", "sources"),
    [
        ("s2e01-main", "killer.junghyun", "reported", {"recap"}),
        # The recap says "an ally", and another post says who those were.
        ("s2e01-main", "victims.dahye", "deduced", {"recap", "bloc"}),
        (
            "s2e08-main",
            "garnet-passes.sangmin",
            "reported",
            {"tropes", "fan-analysis", "fan-count"},
        ),
        ("s2e12-game1", "penalty.6=5", "reported", {"benny"}),
        ("s2e12-game3", "score.yohwan=20", "reported", {"ending"}),
        ("s2e12-game3", "distinct.yohwan", "deduced", {"ending"}),
        ("s2e12-game3", "replays", "deduced", {"ending", "donga"}),
    ],
)
def test_a_deduction_is_kept_apart_from_the_report_behind_it(name, condition, evidence, sources):
    assert basis(name, condition) == (evidence, sources)


def test_jun_seok_makes_three_exchanges_with_partners_who_are_left_unknown():
    moves = [line for line in record("s4e01-main").lines if isinstance(line, MoveLine)]
    his = [line for line in moves if line.actor.value == "junseok"]
    assert [(line.verb, line.args[0].choices) for line in his] == [("exchange", None)] * 3
    assert (moves[-1].verb, moves[-1].evidence) == ("end", "deduced")


def test_episode_sevens_unconfirmed_community_cards_stay_unknown():
    lines = record("s2e07-death").lines
    cards = [line.args[0].choices for line in lines if getattr(line, "verb", "") == "community"]
    assert cards == [None] * 6
