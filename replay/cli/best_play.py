"""The tables that `solve` and `review` print under their answers."""

from replay.analysis.questions.question import Json, Question
from replay.language.best_play import is_too_uncertain, roughly
from replay.language.narration import Narrator
from replay.language.phrases import describe_moves, percent
from replay.language.review import Review
from replay.record import MoveLine, Record

__all__ = ["decision_rows", "move_rows"]

MOST_ROWS = 16


def move_rows(found: Json, narrator: Narrator) -> list[str]:
    moves, rows = [] if is_too_uncertain(found) else found["moves"], []
    is_mixed = found["method"] == "sequence-form"
    for move in (move for place, move in enumerate(moves) if place < MOST_ROWS or move["played"]):
        marks = [narrator.say("commands.played")] * move["played"]
        if is_mixed and move["probability"]:
            marks.append(narrator.say("commands.how-often", share=percent(move["probability"])))
        value = f"{percent(move['value']):>7}"
        if move["margin"]:
            value = f"{roughly(move['value']):>5} ±{100 * move['margin']:<4.1f}"
        words = describe_moves(move["move"], narrator)
        rows.append(f"{value}  {words}" + "".join(f"  ({mark})" for mark in marks))
    if len(rows) < len(moves):
        rows.append(narrator.say("commands.more-moves", count=len(moves) - len(rows)))
    position = ["", found["record"]] if found["record"] else []
    return ["", *rows, *position] if rows else position


def decision_rows(question: Question, found: Json, narrator: Narrator, record: Record) -> list[str]:
    review, rows = Review(question, found, narrator, record), []
    lines = {line.number: line for line in record.lines if isinstance(line, MoveLine)}
    for entry in sorted(found["decisions"] + found["unjudged"], key=lambda entry: entry["step"]):
        if "why" in entry:
            label, comment = narrator.say("commands.not-judged"), review.why_unjudged(entry)
        else:
            label, comment = review.verdict(entry), review.comment(entry)
        place = narrator.say("commands.line", numbers=entry["line"])
        rows += [f"{place}: {narrator.move(lines[entry['line']])}", f"    {label}. {comment}"]
    return ["", *rows] if rows else []
