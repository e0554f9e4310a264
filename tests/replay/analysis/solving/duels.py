"""Small duels, written as records."""

from replay.analysis.questions import Question, answer
from replay.language.answers import put_in_words
from replay.language.narration import Narrator
from replay.record import read_text
from tests.replay.support import Rules

NAMES = {"en": {"ann": "Ann", "bo": "Bo"}, "ko": {"ann": "앤", "bo": "보"}}


def duel(game, moves="", **header):
    return read_text(Rules(game, players="ann, bo").text(moves, **header))


def cups(moves="", rounds=1, chips=4, **header):
    return duel("sun-moon-star", moves, options=f"rounds={rounds} chips={chips}", **header)


def tiles(size, moves="", tie="drawn"):
    """The first move is on line 5."""
    return duel("black-and-white", moves, options=f"tiles={size}", rulings=f"tie={tie}")


def solve(record, **asked):
    return answer(record, Question("solve", **asked))


def review(record, **asked):
    return answer(record, Question("review", **asked))


def words(kind, found, record, language="en"):
    narrator = Narrator(record.game, language, NAMES[language])
    return put_in_words(Question(kind), found, narrator, record)


def values(found):
    return {move["move"]: move["value"] for move in found["moves"]}
