"""Asks the odds that the first player wins, as a job does: GAME RUNS SHARE [RECORD].

With no record, it simulates a match and keeps that share of its lines.
"""

import json
import sys
from dataclasses import replace
from time import process_time

from replay.analysis.play import sample_setup, simulate
from replay.analysis.questions import Question, answer_part, combine, split
from replay.core.registry import get_game
from replay.record import Record, read_text, write_text


def simulated(slug: str, share: float) -> str:
    match = simulate(sample_setup(get_game(slug)))
    return write_text(replace(match, lines=match.lines[: int(len(match.lines) * share)]))


def question_of(record: Record, runs: int) -> Question:
    return Question("odds", goal=f"won.{record.roster.players[0]}=yes", runs=runs, seed=1)


def ask(record: Record, runs: int) -> dict[str, float]:
    """`comparing` is the part of `seconds` in which other strategies were played."""
    question = question_of(record, runs)
    start, comparing, results = process_time(), 0.0, []
    for part in split(record, question):
        before = process_time()
        results.append(answer_part(record, question, part))
        comparing += (process_time() - before) * ("strategy" in part)
    found = combine(record, question, results)
    finished = found["runs"] - found["cut_off"]
    return {"seconds": process_time() - start, "comparing": comparing, "finished": finished}


def main(slug: str, runs: str, share: str, text: str = "") -> None:
    text = text or simulated(slug, float(share))
    record = read_text(text)
    # A worker has met the game before: its tables are loaded, and its matches' length is known.
    simulate(sample_setup(record.game), 2)
    split(record, question_of(record, int(runs)))
    print(json.dumps({**ask(record, int(runs)), "record": text}))


if __name__ == "__main__":
    main(*sys.argv[1:])
