"""The commands that read a record and say what it amounts to."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from replay.analysis import verify as verifying
from replay.analysis.verify import Verdict
from replay.cli.output import EXIT_FAILED, Command, Output
from replay.core import Malformed
from replay.core.kinds import spell
from replay.core.rulebook import rulebook
from replay.core.sentences import say
from replay.record import Record, read_bytes, write_json, write_text
from replay.record.reader import MAX_BYTES

_LINES = ("commands.line", "commands.lines")
_ROWS = ("commands.row", "commands.rows")


def load_record(path: str, language: str = "en") -> Record:
    """For a command that prints no verdict: how the file was read goes to standard error."""
    record = _read(path)
    for note in record.original.notes():
        print(note.in_language(language), file=sys.stderr)
    return record


def _read(path: str) -> Record:
    """Reads no more than it takes to know that a file is too large."""
    try:
        if path == "-":
            return read_bytes(sys.stdin.buffer.read(MAX_BYTES + 1))
        with Path(path).open("rb") as file:
            return read_bytes(file.read(MAX_BYTES + 1), path)
    except OSError as error:
        raise Malformed(
            "no-file", *say("commands.no-file", path=path, why=error.strerror)
        ) from None


def verdict_report(verdict: Verdict, language: str) -> Output:
    def said(key: str, **fields: object) -> str:
        return say(key, **fields).in_language(language)

    def places(numbers: Sequence[int]) -> str:
        listed = ", ".join(str(original.row(number) or number) for number in numbers)
        one, many = _ROWS if original.rows else _LINES
        return said(many if len(numbers) > 1 else one, numbers=listed)

    data, original = verdict.as_json(language), verdict.original
    lines = [f"{verdict.name}: {verifying.MEANINGS[verdict.name].in_language(language)}"]
    for problem in verdict.problems:
        place = f"{places([problem.line])}: " if problem.line else ""
        lines.append(place + problem.text.in_language(language))
        if typed := original.typed(problem.line):
            lines.append(f"  > {typed}")
        if problem.clause and verdict.record:
            clause = rulebook(verdict.record.game.slug).clauses[problem.clause]
            lines.append("  " + said("commands.clause", slug=clause.slug, text=clause.text))
        if problem.clashes_with:
            lines.append("  " + said("commands.clashes-with", places=places(problem.clashes_with)))
    if verdict.record and not verdict.problems:
        facts = data["facts"]
        shown = (name for name in facts if name.partition(".")[0] in ("winners", "losers", "score"))
        label = "in one completion" if data["facts_include_filled"] else "result"
        lines.append(f"{label}: " + " ".join(f"{name}={_spelled(facts[name])}" for name in shown))
        lines.append("moves: " + ", ".join(f"{n} {kind}" for kind, n in data["moves"].items()))
        lines += [f"assumes {a['kind']} {a['name']}: {a['text']}" for a in data["assumptions"]]
    if verdict.record and verdict.record.origin:
        lines.append(f"origin: {verdict.record.origin}")
    if data["skipped_lines"]:
        titles = places(data["skipped_lines"])
        lines.append(said("commands.titles", places=titles))
    lines += [note.in_language(language) for note in original.notes()]
    exit_code = 0 if verdict.holds else EXIT_FAILED
    return Output(data, "\n".join(lines), exit_code, is_error=verdict.record is None)


def _spelled(fact: Any) -> str:
    return spell(tuple(fact) if isinstance(fact, list) else fact)


def verify(args: Namespace) -> Output:
    """Replay a record and give its verdict."""
    return verdict_report(verifying.verify(_read(args.file), seed=args.seed), args.language)


def complete(args: Namespace) -> Output:
    """Print one completion of a record, with a * on everything filled in."""
    record = load_record(args.file, args.language)
    verdict = verifying.verify(record, seed=args.seed)
    output = verdict_report(verdict, args.language)
    if not (verdict.holds and verdict.completion):
        return output._replace(is_error=True)
    text = write_text(verdict.completion.as_record(record))
    return Output({**output.data, "record": text}, text)


def convert(args: Namespace) -> Output:
    """Print a record in any spelling as clean text, or with --json in its JSON form."""
    record = load_record(args.file, args.language)
    return Output(write_json(record), write_text(record))


def add_record_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", help="a record, or - for standard input")
    parser.add_argument("--seed", type=int, default=0)


COMMANDS = {
    "verify": Command(verify, add_record_arguments),
    "complete": Command(complete, add_record_arguments),
    "convert": Command(convert, add_record_arguments),
}
