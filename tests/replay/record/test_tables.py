"""A table is read as its author meant it, or refused with the row at fault. Never otherwise."""

from dataclasses import replace
from random import Random

import pytest

from replay.analysis.play import sample_setup, simulate
from replay.analysis.verify import verify
from replay.core import Unreadable
from replay.core.kinds import spell
from replay.core.registry import game_slugs, get_game
from replay.record import MoveLine, read_bytes, read_text, write_line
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
        ("player,move,value,note", "bo,bet,1,2", "bo bet sun=1 moon=2"),
        ("player,move,value,note", "bo,bet,1,bold", "bo bet sun=1 # bold"),
        ("player,move,value,time", "bo,bet,1,2", "bo bet sun=1 # 2"),
        ("player,move,sun,note", "bo,bet,1,2", "bo bet sun=1 # 2"),
        ("player,move,source", "dealer,reveal,sun,@tv", "dealer reveal sun @tv"),
        ("player,move,sun,Video", "bo,bet,1,~@tv at night", "bo bet sun=1 ~@tv # Video: at night"),
        ("player,move,sun,Basis", "bo,bet,1,~ by the pot", "bo bet sun=1 ~ # Basis: by the pot"),
        ("player,move,note", "...,keep round,3", "... keep round # 3"),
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
        ("player,move,sun,winners", "bo,bet,1,ann", "bo bet sun=1; check winners=ann"),
        ("player,move,value (star),value (sun)", "bo,bet,1,2", "bo bet sun=2 star=1"),
        ("플레이어,행동,값(별),값(해)", "bo,베팅,1,2", "bo bet sun=2 star=1"),
        ("player,move,sun,score.bo", "bo,bet,1,-", "bo bet sun=1"),
        ("round,turn,player,move,sun", "1,2,bo,bet,1\n2,1,bo,bet,2", "bo bet sun=1; bo bet sun=2"),
        ("player,move,sun,mood", "bo,bet,1,calm", "bo bet sun=1 # mood: calm"),
        ("player,move,sun,mood", 'bo,bet,1,"calm\n..."', "bo bet sun=1 # mood: calm ..."),
        (
            "player,move,sun,mood",
            'bo,bet,1,"hm\nann forfeit"',
            "bo bet sun=1 # mood: hm ann forfeit",
        ),
        ("player,move,sun,mood", "bo,bet,1,calm ~ tense", "bo bet sun=1 # mood: calm ~ tense"),
        ("player,move,sun,특이사항", "bo,bet,1,대박 ~", "bo bet sun=1 # 특이사항: 대박 ~"),
        ("player,move,what", "dealer,reveal,sun ~@tv", "dealer reveal sun ~@tv"),
        ("player,move,what,mood", "dealer,reveal,sun,-", "dealer reveal sun"),
        ("player,move,sun,note,time", "bo,bet,1,~ㅋㅋ,~12:30", "bo bet sun=1 # ~ㅋㅋ ~12:30"),
        ("player,move,sun,moon,symbol", "dealer,reveal,-,—,star", "dealer reveal star"),
        ("player,move,sun,moon,symbol", "dealer,reveal,star,-,-", "dealer reveal star"),
        ("player,move,value,note", "check,over=no,-,-\n...,-,-,-", "check over=no; ..."),
        ("player,move,note,episode", "...,,round 2,2", "... # round 2 episode: 2"),
        ("round,player,move", "R2,check,over=no\nR3,…", "check over=no # R2; ... # R3"),
        ("player,move,sun,source", "bo,bet,1,tv@12:30", "bo bet sun=1 @tv:12:30"),
        ("player,move,sun,source", "bo,bet,1,tv - 12:30", "bo bet sun=1 @tv:12:30"),
        ("player,move,sun,source", "bo,bet,1,N/A", "bo bet sun=1"),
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
        ("player,move,over", "dealer,reveal,sun", "under the heading “over”"),
        ("player,move,value (★),value (☀)", "bo,bet,1,2", "under the heading “value (★)”"),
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


def test_a_fault_after_a_cell_of_two_lines_is_still_at_its_row():
    record = read_bytes(f'{HEADER}"ann bet 1\nbo bet 2"\nbo,bet,2'.encode())
    found = verify(record).as_json()["problem"]
    assert (found["line"], found["row"], found["typed"]) == (7, 6, "bo │ bet │ 2")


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


MARKDOWN = "game: black-and-white\nplayers: ann, bo\n\n{}\n\ncheck round=1\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n> ", "\n    "])
@pytest.mark.parametrize(
    "rows",
    [
        "|**move**|**tile**|**player**|\n|—|—|—|\n|*play*|`5`|**ann**|\n|play|3\\|1|bo|",
        "| player | move | tile |\n| ann | play | 5 |\n\n| bo | play | 3\\|1 |",
        "｜플레이어｜행동｜값｜\n｜---+---+---｜\n｜ann｜play｜5｜\nbo play 3|1",
        "| line |\n|---|\n| ann play 5 |\n| bo play 3\\|1 |",
        "player|move|tile\n-|-|-\nann|play|5\nbo play 3|1",
        "| player | move | tile |\n|---|:-:|--:|\n| ann | play | 5 |\n| bo | play | 3\\|1 |",
        "행동 | 플레이어 | 값\n--- | --- | ---\nplay | ann | 5\nplay | bo | 3\\|1",
        "|#|player|move|tile|note|\n|-|-|-|-|-|\n|1|ann|play|5||\n|2|bo|play|3\\|1|",
    ],
)
def test_a_markdown_table_is_read(rows, ending):
    text = MARKDOWN.format(rows).replace("\n", ending)
    assert body(text) == ["ann play 5", "bo play 3|1", "check round=1"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("| bo | play | 3|1 |", "Inside a cell, write | as \\|"),
        ("| bo | play 3|1 |", "Inside a cell, write | as \\|"),
        ("|bo|play|3|1|", "Inside a cell, write | as \\|"),
        ("| bo | play | ~~3~~ |", "~~3~~"),
        ("| ~~bo~~ | ~~play~~ | ~~3~~ |", "~~"),
    ],
)
def test_a_markdown_row_that_is_split_or_struck_through_is_refused(row, cause):
    found = problem(MARKDOWN.format(f"| player | move | tile |\n|---|---|---|\n{row}"))
    assert found.line == 6
    assert cause in f"{found.text.en} {found.typed}"


@pytest.mark.parametrize("headings", ["round,ann,bo", "Ann,Bo", "라운드,ann,bo,비고"])
def test_a_column_for_each_player_is_refused_with_the_reason(headings):
    found = problem(f"{HEADER}{headings}\n1,5,3")
    assert (found.row, found.text.en[:39]) == (5, "This table has a column for each player")


@pytest.mark.parametrize(
    ("title", "row"),
    [
        ("Contestant,Decision,Star chips,Moon chips,Sun chips", "bo,bet,0,0,1"),
        ("Contestant,Decision,Star chips", "bo,bet,1"),
        ("선수,액션,별 베팅,달 베팅,해 베팅", "bo,베팅,0,0,1"),
        ("Seq,Contestant,Decision,★,☾,☀", "1,bo,bet,0,0,1"),
    ],
)
def test_values_under_headings_that_passed_for_a_title_are_refused(title, row):
    assert "under the heading" in problem(f"{title}\n{HEADER}{row}").text.en


@pytest.mark.parametrize(
    ("title", "row", "meant"),
    [
        ("Contestant,Decision,Sun chips,Moon chips", "bo,bet,1,2", "bo bet sun=1 moon=2"),
        ("Our night,June,at home", "bo,bet,moon=2", "bo bet moon=2"),
        ("Our night,June,at home", "dealer,reveal,sun", "dealer reveal sun"),
        ("Our night,June", "bo,bet,1,2", "bo bet sun=1 moon=2"),
    ],
)
def test_a_title_does_no_harm_where_it_can_mislead_nobody(title, row, meant):
    assert body(f"{title}\n{HEADER}{row}") == [meant]


def test_spaced_columns_in_another_order_are_refused_whatever_else_their_title_says():
    text = "Contestant Decision Star Moon Sun\ngame: sun-moon-star\nplayers: ann, bo\nann bet 0 0 1"
    assert problem(text).code == "bad-arguments"


def test_a_bold_name_is_not_taken_for_one_that_the_engine_filled_in():
    assert problem("game: black-and-white\nplayers: ann, bo\n**ann** play 5").line == 3
