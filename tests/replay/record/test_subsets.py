import json

import pytest

from replay.core import Unreadable
from replay.record import read_bytes, read_text, write_json, write_text

PLAYERS = "abcdefghijkl"
HEADER = f"game: king-game\nplayers: {', '.join(PLAYERS)}\n"


def test_a_partly_known_list_means_every_list_between_the_sure_and_the_possible():
    (line,) = read_text(HEADER + "a divide d?, b, c?").lines
    assert set(line.args[0].choices) == {("b",), ("b", "c"), ("b", "d"), ("b", "c", "d")}


@pytest.mark.parametrize("zone", ["b,c?,d?", "a," + ",".join(f"{p}?" for p in PLAYERS[2:])])
def test_it_is_written_back_the_same_by_way_of_text_and_json(zone):
    record = read_text(f"{HEADER}a divide {zone}")
    assert write_text(record).endswith(f"a divide {zone}\n")
    assert read_bytes(json.dumps(write_json(record)).encode()) == record


@pytest.mark.parametrize(
    "body",
    [
        "a divide b,?",
        "a divide " + ",".join(f"{p}?" for p in PLAYERS),
        "\n".join(
            f"{x} divide {y},a?,b?,c?,d?,e?,f?,g?,h?,i?,j?" for x in PLAYERS for y in PLAYERS
        ),
    ],
    ids=["a bare ?", "in one list", "in all"],
)
def test_too_much_that_is_unsure_is_refused(body):
    with pytest.raises(Unreadable) as caught:
        read_text(HEADER + body)
    assert caught.value.problems[0].code == "too-many-alternatives"
