"""The questions as commands."""

from argparse import ArgumentParser, Namespace
from dataclasses import fields
from functools import partial

from replay.analysis.questions import Question, Unanswerable, answer
from replay.analysis.questions.question import Json
from replay.cli.best_play import decision_rows, move_rows
from replay.cli.output import EXIT_FAILED, Command, Output
from replay.cli.records import add_record_arguments, load_record
from replay.core import Problem
from replay.language.answers import put_in_words
from replay.language.narration import Narrator
from replay.language.phrases import cast_narrator, describe_moves, percent
from replay.language.reasons import Reasons, extra_lines

HELP = {
    "whatif": "How does it end under another ruling, or with a move changed?",
    "possible": "Could it happen, if the others help?",
    "forced": "Can a side get it, whatever the others and chance do?",
    "odds": "How likely is it, under named strategies?",
    "advise": "The mover's choices, ranked by the odds from their own seat.",
    "solve": "What a position in a duel is worth, and its best move where it can be solved.",
    "review": "Every recorded decision of a duel, with the better move and what it cost.",
}
RUNS = {
    "whatif": "completions to try, and matches to play on from a changed move",
    "odds": "matches to simulate",
    "advise": "matches to simulate for each choice",
    "solve": "matches to simulate for each move, if the position cannot be solved",
    "review": "the most matches to simulate for each move",
}


def ask(args: Namespace) -> Output:
    record = load_record(args.file)
    given = {field.name: getattr(args, field.name, field.default) for field in fields(Question)}
    question = Question.from_json(given | {"kind": args.command})
    try:
        found = answer(record, question)
    except Unanswerable as error:
        problem = Problem(None, error.code, error.text).as_json(args.language)
        return Output({"problem": problem}, problem["message"], EXIT_FAILED, is_error=True)
    narrator = cast_narrator(record.game, record.roster, args.language)
    wording = put_in_words(question, found, narrator, record)
    lines = [wording.sentence, wording.strength, *(f"- {text}" for text in wording.assumptions)]
    if question.kind == "whatif":
        found["why"] = Reasons(question, found, narrator, record).sentences()
        lines += extra_lines(question, found, narrator, record)
    if question.kind == "review":
        lines += decision_rows(question, found, narrator, record)
    else:
        lines += (move_rows if question.kind == "solve" else _details)(found, narrator)
    return Output(found | {"wording": wording._asdict()}, "\n".join(lines))


def _details(found: Json, narrator: Narrator) -> list[str]:
    if "choices" in found:
        return ["", *(_choice(choice, narrator) for choice in found["choices"])]
    if "changed" in found:
        facts = {
            name: found["facts"][name] for name in found["always_changed"] if name in found["facts"]
        }
        rows = [f"  {narrator.fact(name)}: {narrator.term(value)}" for name, value in facts.items()]
        return ["", narrator.say("commands.changes"), *rows] if rows else []
    return ["", found["record"]] if found.get("record") else []


def _choice(choice: Json, narrator: Narrator) -> str:
    marks = [narrator.say("commands.played")] * choice["played"]
    if choice["shared"]:
        marks.append(narrator.say("commands.shared", chance=percent(choice["shared"])))
    move = describe_moves(choice["move"], narrator)
    return f"{percent(choice['value']):>7}  {move}" + "".join(f"  ({mark})" for mark in marks)


def _names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _add_arguments(kind: str, parser: ArgumentParser) -> None:
    add_record_arguments(parser)
    add = parser.add_argument
    add("--ruling", dest="rulings", action="append", default=[], metavar="NAME=VALUE")
    add("--strategy", dest="strategies", action="extend", nargs="+", default=[], metavar="[P=]NAME")
    if kind in RUNS:
        add("--runs", type=int, metavar="N", help=RUNS[kind])
    if kind == "review":
        return
    add("--line", type=int, metavar="N", help="start just before this line of the file")
    add("--instead", metavar="'MOVE; MOVE'", help="replaces that line; empty: it never happened")
    add(
        "--assume",
        default="",
        metavar="CONDITIONS",
        help="holds at that point, or is a draw to come; told=P,P says who knew",
    )
    if kind == "solve":
        add("--as", dest="seat", metavar="P", help="whose move, where both players could move")
        add("--then", default="follow", metavar="STRATEGY", help="solve nothing: play on by this")
        return
    add("--last", type=_names, default=[], metavar="P,P", help="place these players last")
    add("--then", default="follow", metavar="follow|stop|STRATEGY", help="for whatif only")
    if kind != "whatif":
        add("--goal", required=kind != "advise", default="", metavar="CONDITIONS")
    if kind == "forced":
        add("--by", type=_names, required=True, metavar="P,P")
    if kind in ("odds", "advise"):
        add("--as", dest="seat", metavar="P", help="redraw what this player cannot see")


COMMANDS = {kind: Command(ask, partial(_add_arguments, kind), text) for kind, text in HELP.items()}
