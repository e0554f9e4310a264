"""The searches for one completion: what they find, how varied it is, and the work that it takes."""

from random import Random

import pytest

from replay.analysis import search
from replay.analysis.search import complete
from replay.analysis.search.anneal import Annealer
from replay.analysis.search.backtrack import Backtracker
from replay.analysis.verify import verify
from replay.record import read_text
from tests.replay.analysis.shipped import shipped
from tests.replay.support import Rules

tiles = Rules("black-and-white", players="ann, bo")


def backtrack(record, seed=0, budget=2_000, **options):
    return Backtracker(record, Random(seed), **options).search(budget)


def final_facts(record, completion):
    """Fails unless the completion meets every line of the record."""
    verdict = verify(completion.as_record(record))
    assert verdict.holds
    return verdict.facts()


def test_backtracking_completes_food_chain_in_varied_ways_with_little_work():
    """Annealing takes about ten times as many moves."""
    record = shipped("s2e01-main")
    found = [backtrack(record, seed) for seed in range(12)]
    facts = [final_facts(record, completion) for completion in found if completion]
    assert len(facts) >= 8
    for name in ("role.jiwon", "died.jinho", "killer.doohee", "killer.hongchul", "died.yooyoung"):
        assert len({one[name] for one in facts}) > 1, name


def test_annealing_prepares_for_the_recorded_trades():
    """A search that knew only the checks took 1,700 moves for each."""
    annealers = [Annealer(shipped("s4e01-main"), Random(seed)) for seed in range(20)]
    assert all(annealer.search() for annealer in annealers)
    assert sum(annealer.work for annealer in annealers) < 20 * 900


@pytest.mark.parametrize("seed", range(5))
def test_backtracking_keeps_a_gaps_facts_and_its_length(seed):
    record = read_text(tiles.text("... max 3; ... keep score.ann; check round=4; ..."))
    short, kept, *_ = (found := backtrack(record, seed)).moves
    assert len(short) <= 3
    facts = final_facts(record, found)
    rounds = range(len(short) // 2 + 1, (len(short) + len(kept)) // 2 + 1)
    assert "ann" not in [facts.get(f"round-winner.{number}") for number in rounds]


def test_backtracking_chooses_an_unknown_order_and_option():
    text = "game: sun-moon-star\nplayers: a, b\norder: unknown\noptions: rounds=?\n"
    setup = backtrack(read_text(text + "b bet\na bet\ndealer reveal sun\ncheck over=yes")).setup
    assert (setup.roster.players, setup.options) == (("b", "a"), {"rounds": 1})


def test_backtracking_finds_nothing_where_nothing_fits():
    assert backtrack(read_text(tiles.text("... max 3; check round=2; ..."))) is None
    stops_early = read_text(tiles.text("ann play ?"))
    assert backtrack(stops_early) is None
    assert len(backtrack(stops_early, must_finish=False).all_moves()) == 1


def test_annealing_takes_over_when_backtracking_runs_out(monkeypatch):
    monkeypatch.setattr(search, "BACKTRACKING_BUDGET", 5)
    record = read_text(tiles.text("...; check over=yes score.ann=6"))
    assert final_facts(record, complete(record))["score.ann"] == 6
