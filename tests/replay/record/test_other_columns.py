"""A cell beside a move is kept out of it, or else the reading is reported."""

import pytest

from replay.analysis.verify import verify
from replay.record import read_bytes, write_line
from replay.record.original import UnreadableFile
from tests.replay.record.test_tables import HEADER, body, problem

POKER = "game,indian-poker\nplayers,ann,bo\nwho,move,player,card,chips\ndealer,deal,ann,10\n"


@pytest.mark.parametrize("row", ["ann,raise,,10", "ann,raise,-,10,-"])
def test_a_value_under_another_moves_heading_is_not_this_moves(row):
    assert "“10” is under the heading “card”" in problem(POKER + row).text.en
    # No player is called 10, so this one was only typed from left to right.
    assert body(f"{POKER}ann,raise,10")[-1] == "ann raise 10"


def test_nor_is_it_where_a_column_with_a_heading_of_its_own_may_hold_the_value():
    table = POKER.replace("chips", "Amount") + "ann,raise,,10,1"
    assert "“10” is under the heading “card”" in problem(table).text.en


def test_each_verb_takes_its_argument_from_one_unknown_column():
    start = "game,indian-poker\nplayers,ann,bo\nwho,move,Target,Amount\ndealer,deal,ann,5\n"
    assert body(f"{start}ann,raise,,1\nbo,raise,-,2")[1:] == ["ann raise 1", "bo raise 2"]
    found = problem(f"{start}ann,raise,3,\nbo,raise,-,2")
    assert (found.row, "“2” is under the heading “Amount”" in found.text.en) == (6, True)


@pytest.mark.parametrize(("cells", "reported"), [("1,", []), ("-,1", [4])])
def test_an_argument_from_beyond_an_empty_unknown_column_is_reported_once(cells, reported):
    start = "game,black-and-white\nplayers,ann,bo\nplayer,move,Played,Round no\n"
    record = read_bytes(f"{start}ann,play,{cells}\nbo,play,{cells}".encode())
    assert record.original.run_on_rows == reported


def test_a_value_that_has_no_column_left_is_read_and_reported():
    record = read_bytes(f"{HEADER}player,move,value,note\nann,bet,1\nbo,bet,1,2".encode())
    assert record.original.run_on_rows == [7]


@pytest.mark.parametrize("heading", ["note", "Key moment"])
@pytest.mark.parametrize("cell", ["*", "~", "moon=2"])
def test_a_note_that_is_read_as_notation_is_reported(heading, cell):
    def read(note):
        rows = f"player,move,sun,{heading}\nann,bet,1,@tv\nbo,bet,1,{note}"
        return read_bytes(f"{HEADER}{rows}".encode())

    assert verify(read(cell)).as_json()["run_on_rows"] == [7]
    assert "In row 7, a cell under another heading" in read(cell).original.notes()[0].en
    kept = read(f"# {cell}")
    assert write_line(kept.game, kept.lines[1]) == f"bo bet sun=1 # {cell}"
    assert kept.original.notes() == []


@pytest.mark.parametrize("heading", ["Number", "n", "ID", "index"])
def test_a_number_after_the_verb_is_not_dropped_as_the_rows(heading):
    tiles = f"game,black-and-white\nplayers,ann,bo\nplayer,move,{heading}\nann,play,3\nbo,play,1"
    assert body(tiles) == ["ann play 3", "bo play 1"]
    bet = problem(f"{HEADER}player,move,{heading}\nann,bet,3")
    assert f"“3” is under the heading “{heading}”" in bet.text.en


def test_number_may_be_a_value_even_beyond_the_other_values():
    bet = problem(f"{HEADER}player,move,symbol,Number\nann,bet,,3")
    assert "“3” is under the heading “Number”" in bet.text.en


@pytest.mark.parametrize(
    "rows",
    [
        "number,player,move,sun\n7,ann,bet,3",
        "player,number,move,sun\nann,7,bet,3",
        "player,move,sun,no\nann,bet,3,7",
        "player,move,no\nann,bet 3,7",
        "player,move,round,sun\nann,bet,7,3",
    ],
)
def test_elsewhere_such_a_column_numbers_the_rows(rows):
    assert body(HEADER + rows) == ["ann bet sun=3"]


def test_an_argument_may_have_a_name_that_would_head_the_actors():
    start = "game,big-deal\nplayers,a,b,c,d,e,f,g,h,i,j\nteam guests,f,g,h,i,j\n"
    rows = '플레이어,행동,참가자,승점\na,deal,"a,b","3,2"'
    assert body(start + rows) == body(start + rows.replace("참가자", "party"))


def test_a_lone_note_that_is_taken_for_a_move_is_refused_with_the_way_out():
    table = f"{HEADER}player,move,sun,note\nann,bet,1\n,,,Everyone bet low"
    with pytest.raises(UnreadableFile) as caught:
        read_bytes(table.encode())
    assert "In row 7, a cell under another heading" in caught.value.original.notes()[0].en
    assert body(table.replace("Everyone", "# Everyone"))[-1] == "# Everyone bet low"
