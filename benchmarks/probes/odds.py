"""Asks the odds that the first player wins, as a job does: GAME RUNS [RECORD…].

With no records, it simulates a match, and asks at its opening and a third of the way through.
"""

import json
import sys
from collections import Counter
from dataclasses import replace
from time import process_time

from replay.analysis.play import sample_setup, simulate
from replay.analysis.questions import Question, answer_part, combine, split
from replay.core.registry import get_game
from replay.record import Record, read_text, write_text


def simulated(slug: str) -> list[str]:
    match = simulate(sample_setup(get_game(slug)))
    cuts = (0, len(match.lines) // 3)
    return [write_text(replace(match, lines=match.lines[:cut])) for cut in cuts]


def ask(record: Record, runs: int, seed: int) -> dict[str, float]:
    """`comparing` is the part of `seconds` in which other strategies were played."""
    question = Question("odds", goal=f"won.{record.roster.players[0]}=yes", runs=runs, seed=seed)
    start, comparing, results = process_time(), 0.0, []
    for part in split(record, question):
        before = process_time()
        results.append(answer_part(record, question, part))
        comparing += (process_time() - before) * ("strategy" in part)
    found = combine(record, question, results)
    finished = found["runs"] - found["cut_off"]
    return {"seconds": process_time() - start, "comparing": comparing, "finished": finished}


def main(slug: str, runs: str, *given: str) -> None:
    texts = given or simulated(slug)
    records = [read_text(text) for text in texts]
    # A worker has its modules and tables loaded.
    ask(records[0], 1, seed=0)
    total: Counter[str] = Counter()
    for seed, record in enumerate(records, 1):
        total.update(ask(record, int(runs), seed))
    print(json.dumps({**total, "records": texts}))


if __name__ == "__main__":
    main(*sys.argv[1:])
