"""Asks a ruling what-if of a shipped record, with nothing stored: MATCH RULING."""

import json
import sys
from importlib import import_module
from pathlib import Path
from time import process_time

from replay.analysis.questions import Question, answer
from replay.record import read_text

# By its released name, which works on both sides.
search = import_module("replay.analysis.complete")


def main(match: str, ruling: str) -> None:
    record = read_text(Path("fixtures", "records", f"{match}.match").read_text(encoding="utf-8"))
    start = process_time()
    completions = [search.complete(record, 0, index) for index in range(search.USUAL_COUNT)]
    completing = process_time() - start
    found = answer(record, Question(rulings=(ruling,)), completions)
    report = {
        "seconds": process_time() - start,
        "completing": completing,
        "different": len({completion.moves for completion in completions}),
        "tried": found["completions"],
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main(*sys.argv[1:])
