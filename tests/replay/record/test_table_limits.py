"""A table costs no more to read than its size, and is refused past a limit."""

from cProfile import Profile
from itertools import count
from pstats import Stats

import pytest

from benchmarks.long_tables import as_csv, as_workbook
from replay.core import deadline
from replay.record import read_bytes, rows
from replay.record.reader import MAX_PROBLEMS
from replay.record.tables import read_table
from tests.replay.record.test_tables import HEADER, body, problem


def test_a_short_row_costs_nothing_for_the_columns_that_it_does_not_reach():
    def calls(more_headings):
        headings = ",".join(["player,move,sun", *(f"h{n}" for n in range(more_headings))])
        with Profile() as profile:
            assert len(body(f"{HEADER}{headings}\n" + "bo,bet,1\n" * 500)) == 500
        return Stats(profile).total_calls

    assert calls(400) < 2 * calls(1)


def test_empty_rows_at_the_end_are_not_counted():
    assert body(HEADER + "bo,bet,1\n" + ",,\n" * 30_000) == ["bo bet sun=1"]


@pytest.mark.parametrize("cell", ["so", "x=y", "so so so"])
def test_unknown_columns_are_tried_only_so_often_and_notes_not_at_all(cell, monkeypatch):
    def bets(heading, count):
        return HEADER + f"player,move,sun,{heading}\n" + f"bo,bet,2,{cell}\n" * count

    monkeypatch.setattr(rows, "MAX_WORDS_TRIED", 100)
    assert len(body(bets("mood", 10))) == 10
    refusal = problem(bets("mood", 200))
    assert (refusal.code, "“note”" in refusal.text.en) == ("too-large", True)
    assert refusal.line <= 106
    assert body(bets("note", 200)) == [f"bo bet sun=2 # {cell}"] * 200


def test_reading_stops_at_the_last_problem_that_is_listed():
    table = read_table(HEADER + "player,move,sun,mood\n" + "bo,bet,2,3\n" * 1_000)
    assert len(table.problems) == MAX_PROBLEMS


@pytest.mark.parametrize(
    ("table", "code"),
    [
        (
            f"player,move,source{',check' * 400}\nbo,bet,{'~ ' * 2_000}{',over=no' * 400}",
            "too-large",
        ),
        (
            f"player,move,sun,star,moon,{'x' * 40},{'y' * 40}\n" + "bo,bet,1,1,1,z,z\n" * 100,
            "too-large",
        ),
        ('player,move,sun\nbo,bet,"1' + "\nz" * 50_000 + '"', "too-many-lines"),
    ],
    ids=["marks on many checks", "headings in many notes", "lines in one cell"],
)
def test_a_small_table_cannot_stand_for_a_huge_record(monkeypatch, table, code):
    monkeypatch.setattr("replay.record.rows.MAX_WRITTEN", 10_000)
    assert problem(HEADER + table).code == code


BETS = [*(row.split(",") for row in HEADER.splitlines()), *[["bo", "bet", "1"]] * 30]


@pytest.mark.parametrize(
    "data",
    [as_csv(BETS), as_workbook(BETS), "".join(f"| {' | '.join(r)} |\n" for r in BETS).encode()],
    ids=["CSV", "xlsx", "Markdown"],
)
def test_reading_can_be_abandoned_at_any_row_and_the_file_is_not_blamed(data, monkeypatch):
    def read(allowed):
        monkeypatch.setattr(deadline, "thread_time", (clock := count(1)).__next__)
        with deadline.until(allowed):
            assert len(read_bytes(data).lines) == 30
        return next(clock) - 1

    looks = read(allowed=10_000)
    # Once as its cells are fetched, and once as they become a line.
    assert looks >= 2 * len(BETS)
    for allowed in range(looks):
        with pytest.raises(deadline.TooLate):
            read(allowed)
