import csv
import gc
import io
import itertools
import weakref

import pytest
from django.conf import settings

from api.export import formats
from api.export.batches import in_batches
from api.export.tables import TABLES
from api.resources.export import EXPORTING
from archive.models import Episode, Person
from disputes.models import Dispute
from genius_archive.base.limits import spend
from tests.archive import shipped
from tests.archive.factories import HEADER, make_episode, make_match, make_person
from tests.disputes.factories import file, make_trial, vote

PARTIAL = HEADER + "ann bet sun=1\n...\ndealer reveal ? ~\ncheck winners=ann\n"


def sheet(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_both_formats_hold_the_same_rows_under_unique_ids_and_name_no_account(stranger, world):
    vote(Dispute.objects.get(pk=world.path["dispute"]), 2, 0, 1, reason="Because.")
    for name, table in TABLES.items():
        content, rows = stranger.download(f"{name}.csv?filled=1"), stranger.table(name, "filled=1")
        ids = [str(row["id"]) for row in rows]
        assert content.startswith(b"\xef\xbb\xbfid,")
        assert [row["id"] for row in sheet(content)] == ids
        assert len(set(ids)) == len(ids) > 0
        assert list(rows[0]) == list(sheet(content)[0]) == list(table.columns)
        assert b"fan" not in content
        assert stranger.table(name, "match=none") == []
    assert [row["vote_count"] for row in stranger.table("tallies")] == [2, 0, 1]


def test_nothing_filled_is_exported_unless_it_is_asked_for(stranger):
    make_match(PARTIAL)
    columns = ("id", "step", "arguments", "evidence", "supposed_step", "supposed_move")
    assert [tuple(map(row.get, columns)) for row in stranger.table("moves")] == [
        ("s9e01-death-r1-l5", 1, "sun=1", "reported", None, None),
        ("s9e01-death-r1-l7", None, "?", "deduced", None, None),
    ]
    facts = stranger.table("facts")
    assert {(row["step"], row["evidence"]) for row in facts} == {(0, "deduced"), (1, "deduced")}
    (check,) = stranger.table("checks")
    assert (check["fact"], check["test"], check["value"]) == ("winners", "eq", "ann")

    _, guess, reveal = stranger.table("moves", "filled=true")
    assert (guess["id"], guess["evidence"], guess["step"]) == (
        "s9e01-death-r1-l6-1",
        "filled",
        None,
    )
    assert (reveal["arguments"], reveal["supposed_move"][-1]) == ("?", "*")
    more = stranger.table("facts", "filled=true")
    assert [row for row in more if row["evidence"] != "filled"] == facts
    assert {row["step"] for row in more if row["evidence"] == "filled"} == {2, 3}


@pytest.mark.parametrize(("options", "evidence"), [("", "assumed"), ("garnets=7", "deduced")])
def test_a_fact_that_rests_on_an_assumed_option_says_so(stranger, options, evidence):
    header = "game: gods-judgment\nplayers: ann, bo, cy\n"
    make_match(header + f"options: {options}\n" * bool(options), game="gods-judgment")
    facts = {row["fact"]: row["evidence"] for row in stranger.table("facts")}
    assert facts["garnets.ann"] == evidence


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(1)", "\t=1", " =1", "＝1", "\r1"])
def test_no_cell_runs_as_a_formula(text):
    assert formats.cell(text) == formats.cell([text]) == f"'{text}"


def test_negative_numbers_stay_numbers():
    assert (formats.cell(-12), formats.cell("-12")) == (-12, "-12")


def test_a_fans_words_stay_text(stranger, fan):
    title = '=HYPERLINK("가넷");=1'
    file(fan, make_trial(), title=title)
    assert sheet(stranger.download("disputes.csv"))[0]["title_ko"] == f"'{title}"
    assert stranger.table("disputes")[0]["title_ko"] == title


@pytest.mark.parametrize("write", [formats.as_csv, formats.as_ndjson])
def test_a_table_is_written_a_block_at_a_time(write):
    endless = ({"id": number} for number in itertools.count())
    blocks = itertools.islice(write(["id"], endless), 3)
    assert [len(block) // formats.BLOCK for block in blocks] == [1, 1, 1]


def test_exports_are_limited(stranger):
    spend(EXPORTING, who="127.0.0.1", cost=EXPORTING.count)
    assert stranger.get("export/moves.csv").status_code == 429


def test_the_data_dictionary_has_every_column():
    page = (settings.BASE_DIR / "docs" / "export.md").read_text()
    for name, table in TABLES.items():
        section = page.partition(f"### `{name}`")[2].partition("###")[0]
        rows = [line for line in section.splitlines() if line.startswith("| `")]
        assert rows == [f"| `{column}` | {about} |" for column, about in table.columns.items()]


def test_a_final_is_not_counted_as_a_main_match(stranger, client):
    shipped.load(records=())
    wins = [row for row in stranger.table("appearances") if row["won"]]
    won = [row["episode"] for row in wins if row["person"] == "sangmin"]
    assert [sum(one.startswith(f"s{season}") for one in won) for season in "1234"] == [2, 9, 0, 2]
    assert client.get("/people/sangmin/").context["wins"] == 13
    listed = stranger.get("appearances/?person=sangmin&page_size=50").json()["results"]
    assert sum(row["won"] for row in listed) == 13


def test_rows_are_read_a_batch_at_a_time_and_in_order(db, django_assert_num_queries):
    names = [make_person(name).pk for name in "abcde"]
    rows = in_batches(Person.objects.order_by("-pk").values_list("pk", flat=True), 2)
    with django_assert_num_queries(2):
        assert next(rows) == "e"
    assert list(rows) == names[-2::-1]


def test_a_batch_is_freed_without_the_collector(db):
    make_episode(1), make_episode(2)
    rows = in_batches(Episode.objects.prefetch_related("matches"), 1)
    gc.disable()
    try:
        first = weakref.ref(next(rows))
        next(rows)
        assert first() is None
    finally:
        gc.enable()
