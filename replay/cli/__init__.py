"""The engine's commands. They need no database and no network."""

import gc
import json
import sys
from argparse import ArgumentParser
from io import TextIOWrapper

from replay.analysis.verify import Verdict
from replay.cli import games, questions, records
from replay.cli.output import EXIT_UNREADABLE, Output
from replay.core import Malformed, Problem, Unreadable

COMMANDS = {**games.COMMANDS, **records.COMMANDS, **questions.COMMANDS}
# A search keeps most of what it makes. At Python's usual 700, collecting takes a tenth of the time.
OBJECTS_BETWEEN_COLLECTIONS = 20_000


def main(argv: list[str]) -> int:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # A record is UTF-8 whatever the locale says.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    parser = ArgumentParser(prog="genius-archive")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (run, add_arguments, text) in COMMANDS.items():
        summary = text or run.__doc__
        command = commands.add_parser(name, help=summary, description=summary)
        command.add_argument("--json", action="store_true", help="print one JSON object")
        command.add_argument("--language", choices=("en", "ko"), default="en")
        add_arguments(command)
    args = parser.parse_args(argv)
    try:
        output = COMMANDS[args.command].run(args)
    except Malformed as error:
        output = _unreadable(Unreadable(Problem(None, error.code, error.text)), args.language)
        # The fault is in the command, and not in a record.
        output = output._replace(text=error.text.in_language(args.language))
    except Unreadable as error:
        output = _unreadable(error, args.language)
    if args.json:
        print(json.dumps(output.data, ensure_ascii=False, indent=2))
    else:
        print(output.text.rstrip("\n"), file=sys.stderr if output.is_error else sys.stdout)
    return output.exit_code


def _unreadable(error: Unreadable, language: str) -> Output:
    output = records.verdict_report(Verdict.unreadable(error), language)
    return output._replace(exit_code=EXIT_UNREADABLE)
