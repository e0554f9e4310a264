"""The quick reading of a table's repeated moves is the full reading, whatever the cells hold."""

from random import Random

import pytest

from replay.record import cells, rows
from replay.record.cells import Cells
from replay.record.odd_cells import MergedCell, odd_cell
from replay.record.rows import read_rows

HEADER = [["game", "sun-moon-star"], ["players", "ann", "bo"], ["source tv", "The broadcast"]]
USUAL = {
    "step": ["1", "2", "2", "3"],
    "round": ["1", "2", "R1"],
    "player": ["ann", "bo", "Bo", "dealer", "check"],
    "move": ["bet", "bet", "베팅", "reveal", "over=no"],
    "value": ["1", "sun"],
    "sun": ["1", "2"],
    "moon": ["1", "?"],
    "star": ["0", "3"],
    "": ["", "2"],
    "source": ["tv", "@tv", "tv:1:02", "tv 1:02", "~tv"],
    "time": ["1:02", "late"],
    "deduced": ["yes", "no", "x"],
    "note": ["all in", "올인", "#3 again", "(sic)", "3"],
    "check": ["over=no", "-"],
    "score.ann": ["3", "-"],
    "pot": ["7", "-", "big one", "star"],
}
ODD = [
    *("", "", "-", "...", "keep round", "max 2", "ann bet 1", "check over=no", "game: final"),
    *("star=1", "star ＝ 1", "score.ann≥1", "~", "*", "@tv", "# why", "2 @tv", "#N/A", "a/b"),
    *("move", "player", "1\nbo bet", " 2.0 ", "'-1", "\u200b", "\ufe0f", "\u3164", "…", "1|2"),
    *("=A1", "a>b", "scor.ann=1", "⩵", "~so", "so ~", "-", "2026-01-02"),
]


def some_table(rng):
    headings = ["player", "move", *rng.sample(sorted(USUAL), rng.randint(0, 6))]
    headings += rng.choice([[], [], [""] * 6, ["value", "note", "note", "value", "", "pot"]])
    headings = headings[rng.random() < 0.1 :]
    if rng.random() < 0.5:
        rng.shuffle(headings)

    def cell(heading):
        roll = rng.random() if heading or rng.random() < 0.3 else 0.1
        text = rng.choice(ODD) if roll < 0.08 else "" if roll < 0.2 else rng.choice(USUAL[heading])
        if text.strip() and rng.random() < 0.06:
            return rng.choice([odd_cell(text, "A1"), odd_cell(text, "A1", True), MergedCell(text)])
        return text

    row, body = [*map(cell, headings), ""], []
    for _ in range(30):
        row = list(row)
        for place in rng.sample(range(len(row)), 2):
            row[place] = cell([*headings, ""][place])
        body.append(row)
    return [*HEADER, headings, *body]


def test_any_table_reads_the_same_without_the_quick_way(monkeypatch):
    tables = [some_table(Random(seed)) for seed in range(300)]
    quickly = list(map(read_rows, tables))
    monkeypatch.setattr(rows._Rows, "repeated_lines", lambda self, cells: None)
    monkeypatch.setattr(cells, "_without_idle_blanks", list)
    for table, quick in zip(tables, quickly, strict=True):
        assert quick == read_rows(table), table


@pytest.mark.parametrize("note", [str, lambda text: odd_cell(f"={text}", "F1")])
def test_a_move_is_read_once_however_its_asides_differ(monkeypatch, note):
    read, words = [], Cells.words
    monkeypatch.setattr(Cells, "words", lambda self: read.append(self) or words(self))
    body = [[f"{n}", "bo", "bet", "2", f"tv:0:{n}", note(f"take {n}")] for n in range(10, 60)]
    table = read_rows([*HEADER, ["step", "player", "move", "star", "source", "note"], *body])
    assert table.original.lines[-1] == f"bo bet star=2 @tv:0:59 # {note('take 59')}"
    # The first row ends the header, and is read in full.
    assert len(read) == 2
