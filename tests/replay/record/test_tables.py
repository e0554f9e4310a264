"""A table is read as its author meant it, or refused with the row at fault. Never otherwise."""

from cProfile import Profile
from dataclasses import replace
from datetime import date, time
from io import BytesIO
from pstats import Stats
from random import Random
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font

from replay.analysis.play import sample_setup, simulate
from replay.analysis.verify import verify
from replay.core import Unreadable
from replay.core.kinds import spell
from replay.core.registry import game_slugs, get_game
from replay.record import MoveLine, read_bytes, read_text, write_line, xlsx
from replay.record.writer import write_header
from tests.replay.record.test_spellings import table, workbook

HEADER = "game,sun-moon-star\nplayers,ann,bo\noptions,rounds=1\nsource tv,The broadcast\n"


def body(data, name=""):
    record = read_bytes(data if isinstance(data, bytes) else data.encode(), name)
    # The site keeps these lines in place of the file.
    assert read_text("\n".join(record.original.lines)) == record
    return [write_line(record.game, line) for line in record.lines]


def problem(data, name=""):
    with pytest.raises(Unreadable) as caught:
        read_bytes(data if isinstance(data, bytes) else data.encode(), name)
    return caught.value.problems[0]


@pytest.mark.parametrize(
    ("headings", "row", "meant"),
    [
        ("player,move,sun,moon,star", "bo,bet,,,2", "bo bet star=2"),
        ("player,move,sun,moon,star", "bo,bet,-,1.0,?", "bo bet moon=1 star=?"),
        ("player,move,sun,moon,star", "dealer,reveal,,,sun", "dealer reveal sun"),
        ("player,move,sun,moon,star", "bo,bet,moon=2", "bo bet moon=2"),
        ("Star (chips),Sun,Move,Player", "2,1,bet,bo", "bo bet sun=1 star=2"),
        ("플레이어,행동,해,달,별,비고", "bo,베팅,,3,,올인", "bo bet moon=3 # 올인"),
        ("contestant,move,star", "bo,bet,2", "bo bet star=2"),
        ("player,choice,star", "bo,bet,2", "bo bet star=2"),
        (",player,move,moon", "7,bo,bet,2", "bo bet moon=2"),
        ("move,player,action,moon", "7,bo,bet,2", "bo bet moon=2"),
        ("round,player,move,moon", "R1,bo,bet,2", "bo bet moon=2 # R1"),
        ("player,move,arg1,arg2,arg3", "bo,bet,,,2", "bo bet star=2"),
        ("player,move,value,note", "bo,bet,1,2", "bo bet sun=1 # 2"),
        ("player,move,value,note", "bo,bet,sun=1,moon=2", "bo bet sun=1 moon=2"),
        ("note,player,move,sun", "# game over,bo,bet,1", "bo bet sun=1 # game over"),
        ("note,player,move,sun", "source unclear,bo,bet,1", "bo bet sun=1 # source unclear"),
        ("note,player,move,sun", "check winners=bo", "check winners=bo"),
        ("note,player,move,sun", "check the video", "# check the video"),
        ("note,player,move,sun", "bo,bet,1", "bo bet sun=1"),
        ("note,player,move,sun", "...", "..."),
        ("move,player,note", "check,over=no,round=0", "check over=no round=0"),
        ("player,move,note", "...,max,2", "... max 2"),
        ("player,move,sun,moon", "bo,bet # bold,,2", "bo bet moon=2 # bold"),
        ("player,move,moon", "bo,bet @tv,2", "bo bet moon=2 @tv"),
        ("source,player,move,sun", "tv 1:02,bo,bet,1", "bo bet sun=1 @tv:1:02"),
        ("player,move,sun,time,sources", "bo,bet,1,1:02,~tv", "bo bet sun=1 ~@tv:1:02"),
        ("player,move,sun,time", "bo,bet,1,9:10", "bo bet sun=1 # 9:10"),
        ("player,move,sun,deduced", "bo,bet,1,yes", "bo bet sun=1 ~"),
        ("플레이어,행동,해,추론", "bo,베팅,1,X", "bo bet sun=1"),
        ("플레이어,행동,해,추론", "bo,베팅,1,O", "bo bet sun=1 ~"),
        ("Who played,What,star,moon,sun", "bo,bet,1,0,2", "bo bet sun=2 star=1"),
        ("사람,액션,별,달,해", "bo,베팅,1,0,0", "bo bet star=1"),
        (",,star,moon,sun", "bo,bet,1", "bo bet star=1"),
        ("player,move,sun,result", "bo,bet,1,over=no", "bo bet sun=1; check over=no"),
        (
            "no,player,move,sun",
            "1,bo,bet,1\n2,ann,bet,2\n1,bo,bet,3",
            "bo bet sun=1; ann bet sun=2; bo bet sun=3",
        ),
        ("player,move,sun,score.bo", "bo,bet,1,4", "bo bet sun=1; check score.bo=4"),
        ("player,move,sun,score.bo", "bo,bet,1,-", "bo bet sun=1"),
        ("round,turn,player,move,sun", "1,2,bo,bet,1\n2,1,bo,bet,2", "bo bet sun=1; bo bet sun=2"),
        ("player,move,sun,mood", "bo,bet,1,calm", "bo bet sun=1 # mood: calm"),
        ("player,move,what", "dealer,reveal,sun", "dealer reveal sun"),
        ("player,move,sun,check", "bo,bet,1,over=no", "bo bet sun=1; check over=no"),
        ("step,line", '1,"bo bet 1 # hm\ncheck over=no"', "bo bet sun=1 # hm; check over=no"),
        ("step,line", "1,bo bet 1 # hm\u2028check over=no", "bo bet sun=1 # hm; check over=no"),
        ("step,line", '1,"bo bet\nmoon=1 # a long\nnote"', "bo bet moon=1 # a long note"),
        ("player,move,sun", "bo,bet,1\nmove,moon,player\nbet,2,bo", "bo bet sun=1; bo bet moon=2"),
    ],
)
@pytest.mark.parametrize("place", ["above the header", "below it"])
def test_headings_say_what_each_column_holds(headings, row, meant, place):
    text = f"{headings}\n{HEADER}{row}" if place[0] == "a" else f"{HEADER}{headings}\n{row}"
    assert body(text) == body(text.replace(",", "\t")) == meant.split("; ")


@pytest.mark.parametrize(
    ("headings", "row", "cause"),
    [
        ("", "bo,bet,,,2", "“2” follows an empty cell"),
        ("", "bo,bet,1,,2", "“2” follows an empty cell"),
        ("player,move,value,value", "bo,bet,,2", "“2” follows an empty cell"),
        ("player,move,sun,chips left", "bo,bet,1,30", "under the heading “chips left”"),
        ("player,move,details", "bo,bet,sun 1", "under the heading “details”"),
        ("player,move,bet", "bo,bet,sun:1", "under the heading “bet”"),
        ("플레이어,행동,해 칩,달 칩", "bo,베팅,한 개", "under the heading “해 칩”"),
        ("player,move,sun,deduced", "bo,bet,1,x", "takes yes or no"),
        ("player,move,value,bet", "bo,bet,,all in", "under the heading “bet”"),
        ("플레이어,행동,해,내역", "bo,베팅,,올인", "under the heading “내역”"),
        ("player,move,symbol,guess", "dealer,reveal,,sun", "under the heading “guess”"),
        ("player,move,value,guess", "dealer,reveal,,sun", "under the heading “guess”"),
        ("player,move,winners", "dealer,reveal,sun", "under the heading “winners”"),
        ("player,move,sun,result", "bo,bet,1,winner=bo", "Did you mean “winners”"),
        ("player,move,sun,mon", "bo,bet,,2", "under the heading “mon”"),
        ("player,move,sun,moon", "bo,bet,1,#DIV/0!", "neither a value nor a comment"),
        ("player,move,sun,moon", "bo,bet,n/a", "not a whole number"),
        ("player,move,sun,moon", "bo,bet,1 2", "The column “sun” takes one value"),
        ("player,move,sun,source", "bo,bet,1,https://example.org", "Declare “https://example"),
        ("player,move,sun,source", "bo,bet,1,radio", "Unknown source “radio”"),
        ("", '"bo bet 1\nann bet",2', "several lines"),
    ],
)
def test_a_row_that_could_mean_two_things_is_refused_and_quoted(headings, row, cause):
    found = problem(f"{headings}\n{HEADER}{row}")
    assert cause in found.text.en
    typed = row.replace('"', "").replace(",", " │ ").replace("\n", " ")
    assert (found.row, found.typed) == (6, typed)


def test_a_note_beside_a_header_is_not_a_player_and_a_spaced_name_is_not_two():
    start = "player,move,value,note\ngame,elevator,,fun\nhelpers,x\n"
    record = read_bytes(f'{start}players,"a, b",,cy\n'.encode())
    assert record.roster.players == ("a", "b")
    assert read_bytes(f"{start}players,a,b,cy".encode()).roster.players == ("a", "b", "cy")
    assert problem(f"{start}players,Hong Jin-ho,bo").code == "bad-name"


def test_a_player_may_have_the_name_of_a_heading():
    assert body("game,laser-chess\nplayers,player,who\nplayer,move,a1,b1") == ["player move a1 b1"]


@pytest.mark.parametrize("hint", ["sep=\r\n", "sep=,\r\n", '"sep=,"\r\n', "SEP=,,,\r\n", "sep=\n"])
def test_a_line_that_names_the_separator_is_passed_over(hint):
    assert body(f"{hint}{HEADER}bo,bet,1".replace("\n", "\r\n"), "a.csv") == ["bo bet sun=1"]


def test_a_short_row_costs_nothing_for_the_columns_that_it_does_not_reach():
    def calls(more_headings):
        headings = ",".join(["player,move,sun", *(f"h{n}" for n in range(more_headings))])
        with Profile() as profile:
            assert len(body(f"{HEADER}{headings}\n" + "bo,bet,1\n" * 500)) == 500
        return Stats(profile).total_calls

    assert calls(400) < 2 * calls(1)


def test_empty_rows_at_the_end_are_not_counted():
    assert body(HEADER + "bo,bet,1\n" + ",,\n" * 30_000) == ["bo bet sun=1"]


def test_a_fault_after_a_cell_of_two_lines_is_still_at_its_row():
    record = read_bytes(f'{HEADER}"ann bet 1\nbo bet 2"\nbo,bet,2'.encode())
    found = verify(record).as_json()["problem"]
    assert (found["line"], found["row"], found["typed"]) == (7, 6, "bo │ bet │ 2")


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


def test_a_move_numbered_with_a_hash_is_reported_as_passed_over():
    text = "game: black-and-white\nplayers: ann, bo\n#1 ann play 5\n#1 fan here\n#2 check over=no"
    assert read_text(text).skipped == (3, 5)


@pytest.mark.parametrize("word", ["콩", "흑", "첫 수", "실수"])
def test_one_word_of_korean_is_enough_to_tell_cp949_from_windows_1252(word):
    text = "game: black-and-white\nplayers: ann, bo\nann play 5 # {}\n"
    assert body(text.format(word).encode("cp949")) == [f"ann play 5 # {word}"]
    assert body(text.format("déjà vu").encode("cp1252")) == ["ann play 5 # déjà vu"]


def laid_out(record, rng):
    """A column for each argument, in any order and either language."""
    korean = rng.random() < 0.5
    actor, verb, note = ("행위자", "행동", "비고") if korean else ("Actor", "Action", "Notes")
    rows = []
    for number, line in enumerate(record.lines):
        row = {"#": number, note: line.comment}
        if isinstance(line, MoveLine):
            declared = record.game.verb_named[line.verb]
            row |= {actor: line.actor.value, verb: declared.korean if korean else declared.name}
            for param, part in zip(declared.params, line.args, strict=True):
                if part.value not in (None, param.default):
                    row[param.korean if korean else param.name] = spell(part.value)
        else:
            row[actor] = write_line(record.game, line)
        rows.append(row)
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    rng.shuffle(headings)
    cells = [[row.get(heading, "") for heading in headings] for row in rows]
    header = [line.split(": ") for line in write_header(record)]
    return [*header, headings, *cells] if rng.random() < 0.5 else [headings, *header, *cells]


@pytest.mark.parametrize("slug", game_slugs())
def test_every_game_reads_the_same_with_its_columns_in_any_order(slug):
    whole = simulate(sample_setup(get_game(slug)))
    record = replace(whole, lines=whole.lines[:-2][:90] + whole.lines[-2:])
    for seed in range(6):
        rows = laid_out(record, Random(seed))
        data = workbook(rows) if seed == 0 else table(rows, ",;\t"[seed % 3])
        assert read_bytes(data) == record, rows[:12]


def test_an_option_is_read_under_any_heading():
    text = "player,move,value,note\ngame,sun-moon-star\nplayers,a,b\noptions,rounds=1,,chips=10\n"
    assert set(read_bytes(text.encode()).options) == {"rounds", "chips"}


@pytest.mark.parametrize("heading", ["step", "#", "round", "turn", "순번", "순서", "라운드"])
def test_rows_that_were_sorted_out_of_order_are_refused(heading):
    found = problem(f"{HEADER}{heading},player,move,sun\n1,ann,bet,1\n3,ann,bet,2\n2,bo,bet,1")
    assert (found.row, found.text.en[:25]) == (8, "Step 2 comes after step 3")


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


def with_shared_string(runs):
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    strings = "xl/sharedStrings.xml", f'<sst xmlns="{space}"><si>{runs}</si></sst>'
    return rewritten({CELL: '<c r="C5" t="s"><v>0</v></c>', "</Types>": listed}, [strings])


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
