"""What only a workbook can hold: formats, formulas, merged cells and damaged XML."""

import tracemalloc
from datetime import date, time, timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font

from replay.record import read_bytes, xlsx
from tests.replay.record.test_spellings import workbook
from tests.replay.record.test_tables import HEADER, body, problem

ROWS = [row.split(",") for row in HEADER.splitlines()]


def test_dates_and_formulas_do_no_harm_outside_the_moves():
    rows = [["Played", date(2026, 1, 2)], ["step", "player", "move", "sun", "time", "date"], *ROWS]
    rows.append(["=A2+1", "bo", "bet", 1, time(9, 10), date(2026, 1, 2)])
    other = [["Game night", date(2026, 1, 2)], ["=1+1"]]
    assert body(workbook(other, rows)) == ["bo bet sun=1 # 2026-01-02 09:10:00"]
    assert read_bytes(workbook(other, rows)).original.sheet == "Sheet2"


def test_a_move_that_is_struck_through_or_became_a_date_is_refused():
    found = problem(workbook([*ROWS, ["bo", "bet", date(2026, 1, 2)]]))
    assert (found.code, found.row, "C5" in found.text.en) == ("bad-cell", 5, True)
    book, file = Workbook(), BytesIO()
    for row in [*ROWS, ["bo bet 1"]]:
        book.active.append(row)
    book.active["A5"].font = Font(strike=True)
    book.save(file)
    assert "A5 is struck through" in problem(file.getvalue()).text.en


def edited(headings, rows, edit):
    """A workbook whose first move is in row 6, after `edit` has been at its sheet."""
    book, file = Workbook(), BytesIO()
    for row in [*ROWS, headings.split(","), *rows]:
        book.active.append(row)
    edit(book.active)
    book.save(file)
    return file.getvalue()


def setting(place, **style):
    return lambda sheet: [setattr(sheet[place], name, value) for name, value in style.items()]


@pytest.mark.parametrize(
    ("headings", "row", "place"),
    [
        ("player,move,answer", ["dealer", "reveal", "sun"], "C6"),
        ("player,move,sun,amount", ["bo", "bet", 1, 2], "D6"),
        ("player,move,sun,score.bo", ["bo", "bet", 1, 4], "D6"),
        ("player,move,sun", ["bo", "bet", 1], "B4"),
        ("player,move,sun", ["bo", "bet", 1], "B3"),
    ],
)
def test_nothing_struck_through_is_used_under_any_heading(headings, row, place):
    data = edited(headings, [row], setting(place, font=Font(strike=True)))
    assert f"{place} is struck through" in problem(data).text.en


@pytest.mark.parametrize(("heading", "note"), [("note", "~~{}~~"), ("result", "result: ~~{}~~")])
def test_a_remark_that_is_struck_through_stays_so(heading, note):
    strike = setting("D6", font=Font(strike=True))
    data = edited(f"player,move,symbol,{heading}", [["dealer", "reveal", "sun", "over=no"]], strike)
    assert body(data) == [f"dealer reveal sun # {note.format('over=no')}"]


def test_a_rule_that_strikes_cells_through_is_refused_and_one_that_colours_them_is_not():
    def with_rule(**font):
        rule = FormulaRule(formula=["$C6=1"], font=Font(**font))
        add = lambda sheet: sheet.conditional_formatting.add("A6:C6", rule)  # noqa: E731
        return edited("player,move,sun", [["bo", "bet", 1]], add)

    assert "conditional formatting" in problem(with_rule(strike=True)).text.en
    assert body(with_rule(color="FF0000")) == ["bo bet sun=1"]


def merged(rows, *spans):
    headings = "player,move,sun,moon,source,note"
    return edited(headings, rows, lambda sheet: list(map(sheet.merge_cells, spans)))


def test_a_cell_merged_downwards_holds_for_each_row():
    rows = [["ann", "bet", 1, None, "tv"], ["bo", None, None, 2]]
    data = merged(rows, "B6:B7", "C6:C7", "E6:E9")
    assert body(data) == ["ann bet sun=1 @tv", "bo bet sun=1 moon=2 @tv"]


def test_a_move_merged_over_two_rows_is_never_read_twice():
    spans = "A6:A7", "B6:B7", "C6:C7"
    assert body(merged([["ann", "bet", 1]], *spans)) == ["ann bet sun=1"]
    found = problem(merged([["ann", "bet", 1], [*[None] * 5, "bold"]], *spans))
    assert (found.row, "one move or two" in found.text.en) == (7, True)


@pytest.mark.parametrize(
    ("value", "shown_as", "meant"),
    [
        (time(12, 34), "h:mm", "@tv:12:34"),
        (time(1, 2, 34), "h:mm:ss", "@tv:1:02:34"),
        (time(12, 34), "h:mm:ss", "@tv # 12:34:00"),
        (time(12, 34), "HH:MM:SS", "@tv # 12:34:00"),
        (timedelta(hours=51, minutes=30), "[h]:mm:ss", "@tv:51:30"),
        (timedelta(hours=24, minutes=5), "h:mm", "@tv:24:05"),
        (timedelta(hours=1, minutes=2, seconds=3), "[h]:mm:ss", "@tv:1:02:03"),
        (timedelta(minutes=12, seconds=30), "[mm]:ss", "@tv:0:12:30"),
        (time(0, 12), "mm:ss", "@tv:0:12:00"),
    ],
)
def test_a_time_in_the_video_is_read_as_it_shows_if_that_is_how_it_was_typed(
    value, shown_as, meant
):
    row, edit = ["bo", "bet", 1, "tv", value], setting("E6", number_format=shown_as)
    assert body(edited("player,move,sun,source,time", [row], edit)) == [f"bo bet sun=1 {meant}"]


def test_a_leading_zero_that_only_the_format_shows_is_read():
    def edit(sheet):
        sheet["B1"], sheet["A3"], sheet["B3"] = "truth-detector", None, None
        sheet["C6"].number_format = "0000"

    assert body(edited("player,move,value", [["bo", "set", 123]], edit)) == ["bo set 0123"]


CELL = '<c r="C5" t="n"><v>77</v></c>'


def rewritten(changes, added=()):
    """A workbook that ends in `bo bet 77`, with its XML as another program would write it."""
    file, unused = BytesIO(), set(changes)
    with ZipFile(BytesIO(workbook([*ROWS, ["bo", "bet", 77]]))) as old, ZipFile(file, "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            unused -= {before for before in changes if before in xml}
            for before, after in changes.items():
                xml = xml.replace(before, after)
            new.writestr(name, xml)
        for name, xml in added:
            new.writestr(name, xml)
    assert not unused
    return file.getvalue()


def with_shared_string(runs, more=()):
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    strings = "xl/sharedStrings.xml", f'<sst xmlns="{space}"><si>{runs}</si></sst>'
    changes = {CELL: '<c r="C5" t="s"><v>0</v></c>', "</Types>": listed}
    return rewritten(changes | dict(more), [strings])


def with_inline_string(runs):
    return rewritten({CELL: f'<c r="C5" t="inlineStr"><is>{runs}</is></c>'})


@pytest.mark.parametrize("stored", [with_shared_string, with_inline_string])
def test_a_cell_of_several_fonts_is_read_unless_a_part_is_struck_through(stored):
    runs = '<r><rPr><{}/></rPr><t xml:space="preserve">sun=2 </t></r><r><t>star=1</t></r>'
    for font in ("b", 'strike val="0"', 'strike val="false"'):
        assert body(stored(runs.format(font)))[-1] == "bo bet sun=2 star=1"
    for font in ("strike", 'strike val="1"', 'strike val="true"'):
        assert "C5 is struck through" in problem(stored(runs.format(font))).text.en


def test_a_part_that_openpyxl_struck_through_is_refused():
    corrected = CellRichText(TextBlock(InlineFont(strike=True), "1"), "2")
    found = problem(workbook([*ROWS, ["bo", "bet", corrected]]))
    assert (found.code, found.row) == ("bad-cell", 5)
    assert "C5 is struck through" in found.text.en


@pytest.mark.parametrize("stored", [with_shared_string, with_inline_string])
def test_an_escaped_line_break_is_one_and_a_guide_to_pronunciation_is_not_read(stored):
    runs = '<t>1_x000D_ann bet 2</t><rPh sb="0" eb="1"><t>7</t></rPh>'
    assert body(stored(runs)) == ["bo bet sun=1", "ann bet sun=2"]


@pytest.mark.parametrize(
    ("cell", "meant"),
    [
        ("<c><v>2</v></c>", "sun=2"),
        ('<c r="C5"><v>2.0E1</v></c>', "sun=20"),
        ('<c r="D5"><v>3</v></c><c r="C5" t="str"><v>2</v></c>', "sun=2 moon=3"),
        ('<c r="C5"><v>2</v></c><c r="H5" s="0"/>', "sun=2"),
    ],
)
def test_a_cell_is_read_however_a_program_writes_it(cell, meant):
    assert body(rewritten({CELL: cell})) == [f"bo bet {meant}"]


@pytest.mark.parametrize(
    "changes",
    [
        {CELL: '<c r="C5"><f t="shared" si="0"/><v>2</v></c>'},
        {CELL: '<c r="C5" t="e"><v>#REF!</v></c>'},
        {CELL: '<c r="C5" t="d"><v>2026-01-02</v></c>'},
        # Korean Excel's 2026년 1월 2일.
        {'<xf numFmtId="0"': '<xf numFmtId="31"'},
    ],
)
def test_no_formula_error_or_date_is_taken_for_a_number(changes):
    assert "C5 holds a formula, an error or a date" in problem(rewritten(changes)).text.en


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({'<row r="5"': '<row r="2"'}, "not a readable"),
        ({"<worksheet": '<!DOCTYPE a [<!ENTITY b "1">]><worksheet'}, "not a readable"),
        ({'<row r="5"': '<row r="999999999"'}, "more than 300,000 cells"),
        ({CELL: "<c/>" * 2_000}, "too much formatting"),
    ],
)
def test_a_damaged_or_swollen_workbook_is_refused(monkeypatch, changes, cause):
    monkeypatch.setattr(xlsx, "MAX_ELEMENTS", 1_000)
    assert cause in problem(rewritten(changes)).text.en


@pytest.mark.parametrize("size", [1, 7, 100])
def test_it_makes_no_difference_where_the_xml_is_cut(monkeypatch, size):
    monkeypatch.setattr(xlsx, "CHUNK", size)
    runs = '<r><t xml:space="preserve">sun=2 </t></r><r><t>star=1</t></r>'
    for stored in (with_shared_string, with_inline_string):
        assert body(stored(runs)) == ["bo bet sun=2 star=1"]
    merged = '</sheetData><mergeCells><mergeCell ref="A5:A6"/></mergeCells>'
    row = '<row r="6"><c r="B6" t="str"><v>bet</v></c><c><v>3</v></c></row>'
    assert body(rewritten({"</sheetData>": row + merged})) == ["bo bet sun=77", "bo bet sun=3"]


def test_a_struck_string_is_not_copied_for_every_cell_that_shares_it():
    row = "<row>" + '<c t="s"><v>0</v></c>' * 100 + "</row>"
    runs = f"<r><rPr><strike/></rPr><t>{'z' * 400_000}</t></r>"
    data = with_shared_string(runs, {"</sheetData>": f"{row}</sheetData>"})
    tracemalloc.start()
    try:
        assert "too much formatting" in problem(data).text.en
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_a_cell_is_copied_once_however_often_it_is_said_to_be_merged(monkeypatch):
    copied = []
    monkeypatch.setattr(xlsx, "MergedCell", lambda text: copied.append(text) or text)
    spans = "".join(f'<mergeCell ref="C5:C{last}"/>' for last in range(6, 100))
    assert body(rewritten({"</sheetData>": f"</sheetData>{spans}"})) == ["bo bet sun=77"]
    assert copied == ["77"]


def test_a_sheet_is_read_no_further_than_the_limit_of_size():
    rows = '<row r="300"/>' + '<row><c t="s"><v>0</v></c></row>' * 3 + '<row r="damaged"/>'
    data = with_shared_string(f"<t>{'z' * 400_000}</t>", {"</sheetData>": f"{rows}</sheetData>"})
    assert "limit of 1 MB" in problem(data).text.en
