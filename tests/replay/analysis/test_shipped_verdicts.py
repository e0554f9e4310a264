"""The archive's verdicts, with what each assumes, change only when someone means them to.

With unknowns the list comes from one completion, so even drawing random moves in another order can
change it. Then correct the match's line in `shipped_verdicts.txt`, and say why in the commit.
"""

from dataclasses import replace
from pathlib import Path

import pytest

from replay.analysis.verify import verify
from replay.core.rulebook import rulebook
from tests.replay.analysis.shipped import verdict_of

LINES = Path(__file__).with_name("shipped_verdicts.txt").read_text().splitlines()
PINNED = {name: rest for name, *rest in map(str.split, LINES)}


@pytest.mark.parametrize("name", PINNED)
def test_a_shipped_record_keeps_its_verdict_and_its_assumptions(name):
    verdict = verdict_of(name)
    assumed = [f"{one.kind}:{one.name}" for one in verdict.assumptions()]
    assert [verdict.name, *assumed] == PINNED[name]


@pytest.mark.parametrize("name", PINNED)
def test_a_verdict_stands_under_any_reading_of_an_open_point_that_it_does_not_list(name):
    """The list may name more than the verdict needs, and never less."""
    verdict = verdict_of(name)
    record, listed = verdict.record, {(one.kind, one.name) for one in verdict.assumptions()}
    clauses, shown = rulebook(record.game.slug).clauses, verdict.completion.as_record(record)
    for key, point in record.game.ruling_named.items():
        is_settled = key in record.rulings or clauses[point.clause].provenance == "stated"
        if is_settled or listed & {("ruling", key), ("clause", point.clause)}:
            continue
        for reading in point.values[1:]:
            ruled = (replace(one, rulings={**one.rulings, key: reading}) for one in (shown, record))
            assert any(verify(one, explain=False).holds for one in ruled), f"{key}={reading}"
