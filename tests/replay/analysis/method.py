"""Digests of seeded play, searches and answers, which show when the engine's method has changed.

    python -m tests.replay.analysis.method

renews them, but only those whose version has risen: `METHOD_VERSION`, or their game's own.
"""

import hashlib
import json
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

from replay.analysis import questions
from replay.analysis.play import Lineup, sample_setup, simulate
from replay.analysis.questions import Question
from replay.analysis.search import complete
from replay.analysis.search.anneal import DEFAULT_BUDGET, Annealer
from replay.core.registry import game_slugs, get_game
from replay.record import Gap, MoveLine, read_text

FOLDER = Path(__file__).with_name("digests")
MOVES_BEFORE_THE_GAP = 6
COSTLY, COSTLY_MOVES = 100, 8
# The questions are the same code for every game, so one game stands for all.
ASKED_GAME = "sun-moon-star"
ASKED_RECORD = """\
game: sun-moon-star
players: ann, bo
options: rounds=2
ann bet sun=1
...
bo bet moon=1
ann bet star=2
dealer reveal star
check over=yes winners=ann
"""
QUESTIONS = (
    Question(line=7, instead="ann bet moon=2", runs=6),
    Question("possible", line=7, goal="winners=bo"),
    Question("forced", line=8, goal="winners=ann", by=("ann",)),
    Question("odds", line=7, goal="won.ann=yes", seat="ann", runs=60),
    Question("advise", line=7, runs=10),
    Question("solve", line=8),
    Question("review"),
)


def _digest(found):
    return hashlib.sha256(json.dumps(found, sort_keys=True).encode()).hexdigest()[:12]


def opening(game, strategy):
    """A whole match, or as much of one as a costly strategy can play quickly."""
    state, lineup, rng = sample_setup(game).start(), Lineup(game, strategy), Random(1)
    moves, most = [], COSTLY_MOVES if game.effort.get(strategy, 1) >= COSTLY else game.move_cap
    while not state.over and len(moves) < most:
        moves.append(lineup.next_move(state, rng))
        state.apply(moves[-1])
    return moves


def work_out(slug):
    game = get_game(slug)
    found = {f"strategy {name}": opening(game, name) for name in game.strategies}
    record = simulate(sample_setup(game), 1, game.default_strategy)
    moves = [line for line in record.lines if isinstance(line, MoveLine)]
    gapped = replace(record, lines=(*moves[:MOVES_BEFORE_THE_GAP], Gap()))
    found["search"] = complete(gapped, index=1).as_json()
    found["annealing"] = Annealer(gapped, Random(1)).search(DEFAULT_BUDGET).as_json()
    if slug == ASKED_GAME:
        record = read_text(ASKED_RECORD)
        for question in QUESTIONS:
            parts = questions.split(record, question)
            found[question.kind] = [parts, questions.answer(record, question)]
    versions = {"method": questions.METHOD_VERSION, "rules": game.version}
    return {"versions": versions, "digests": {name: _digest(one) for name, one in found.items()}}


def stored(slug):
    path = FOLDER / f"{slug}.json"
    return json.loads(path.read_text()) if path.exists() else None


def unannounced(before, after):
    """What changed although no version rose. A new strategy changes no earlier answer."""
    if before is None or any(after["versions"][k] > n for k, n in before["versions"].items()):
        return []
    return [name for name, was in before["digests"].items() if after["digests"].get(name) != was]


def renew(slugs):
    """Returns a sentence on each game that it refused to renew."""
    refused = []
    for slug in slugs:
        today = work_out(slug)
        if changed := unannounced(stored(slug), today):
            refused.append(f"{slug}: {', '.join(changed)} changed. Raise METHOD_VERSION first.")
        else:
            (FOLDER / f"{slug}.json").write_text(json.dumps(today, indent=1) + "\n")
    return refused


if __name__ == "__main__":
    sys.exit("\n".join(renew(game_slugs())) or None)
