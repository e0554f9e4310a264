"""What can be tapped, in the records that ship."""

import re
from dataclasses import replace

import pytest
from django.conf import settings
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils import translation

from archive.contributions.editor.actions import Edit, perform
from archive.contributions.editor.edits import Sheet
from archive.contributions.editor.pad import pad_for
from archive.contributions.editor.position import position_after
from archive.models import Match
from replay.language.narration import Narrator
from replay.record import Gap, read_text, write_move
from replay.record.people import names_of
from tests.archive.controls.support import filled_in, posted
from tests.replay.analysis.shipped import verdict_of
from tests.support.plain_words import jargon

RECORDS = settings.BASE_DIR / "fixtures" / "records"
each_record = pytest.mark.parametrize("name", sorted(path.stem for path in RECORDS.glob("*.match")))


def shipped(name):
    return (RECORDS / f"{name}.match").read_text()


def pad_at(sheet, mover="", language="en"):
    """With no help from a completion of the whole record, which the editor does not always have."""
    start = read_text(sheet.text).before(sheet.cursor + 1)
    narrator = Narrator(start.game, language, names_of(start, language))
    return pad_for(start, position_after(start, None), mover, narrator)


def tap(sheet, move):
    game, pad = sheet.header.game, pad_at(sheet, move.actor)
    is_regular = game.verb_named[move.verb].regular
    assert not is_regular or pad.mover.value == move.actor
    line = write_move(game, move)
    if any(choice.value == line for group in pad.groups for choice in group.exact):
        form = {"do": f"insert:{line}"}
    else:
        picker = next(picker for picker in pad.pickers if picker.verb == move.verb)
        assert picker.prominent or not is_regular, line
        if any(field.slot for field in picker.fields):
            # The record may hold a question that no pattern makes, and then it is typed.
            picker = next(p for p in pad.pickers if p.key == move.verb)
        form = {"do": f"pick:{picker.key}", **filled_in(picker, game, move)}
    return perform(Edit(sheet, None), Match(game=game.slug), posted(form)).sheet


@each_record
def test_the_first_ten_moves_of_a_completion_can_be_tapped_in(db, name):
    sheet, found = Sheet.of(shipped(name), 0), verdict_of(name).completion
    record, wanted, left, shift = read_text(sheet.text), found.all_moves()[:10], 10, 0
    for line, moves in zip(record.lines, found.moves, strict=True):
        if not left:
            break
        if moves or isinstance(line, Gap):
            sheet, shift = sheet.at(line.number + shift).delete(), shift - 1
            sheet = replace(sheet, cursor=line.number + shift)
        for move in moves[:left]:
            sheet, shift, left = tap(sheet, move), shift + 1, left - 1
    typed = read_text(sheet.text).before(sheet.cursor + 1)
    assert [line.move for line in typed.lines if hasattr(line, "move")] == wanted


def test_with_an_unknown_order_everyone_not_yet_seated_may_move():
    def movers(*lines):
        text = shipped("s2e08-main").replace("\n...\n", "\n".join(["", *lines, "...", ""]))
        return {choice.value for choice in pad_at(Sheet.of(text)).movers}

    moves = ["dealer hide -3", "dealer draw -20"]
    waiting = ["jiwon", "hongchul", "sangmin", "yooyoung", "yohwan", "junghyun"]
    for seated, player in enumerate(waiting):
        assert movers(*moves) == set(waiting[seated:])
        moves.append(f"{player} pass chip")
    assert movers(*moves) == {"jiwon"}


@pytest.mark.parametrize(
    ("marks", "zone"),
    [
        ({"sangmin": "in", "jinho": "unsure"}, "jinho?,sangmin"),
        (None, "?"),
    ],
)
def test_a_zone_can_be_partly_known(db, marks, zone):
    sheet, form = Sheet.of(shipped("s2e03-main")), QueryDict(mutable=True)
    form.update({"do": "pick:divide", "divide-actor": "jinho"})
    for player in sheet.header.roster.players:
        mark = marks.get(player) if marks else "unsure"
        form[f"divide-arg-zone:is-{player}"] = {"in": player, "unsure": f"{player}?"}.get(mark, "")
    sheet = perform(Edit(sheet, None), Match(game="king-game"), form).sheet
    assert sheet.read(sheet.lines[sheet.selected - 1]) == sheet.read(f"jinho divide {zone}")


@each_record
@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_pad_its_pickers_and_its_facts_are_in_plain_words(name, language):
    sheet = Sheet.of(shipped(name))
    with translation.override(language):
        context = {"pad": pad_at(sheet, language=language)}
        page = "".join(
            render_to_string(f"contributions/editor/{part}.html", context)
            for part in ("pad", "pickers", "facts")
        )
    # The help on how to type a question is about notation.
    page = re.sub(r"<details[^>]*data-notation>.*?</details>", "", page)
    said = {*re.findall(r">([^<]+)<", page), *re.findall(r'(?:placeholder|label)="([^"]*)"', page)}
    people = sheet.header.roster.people
    assert {words: found for words in said if (found := jargon(words, language, people))} == {}
