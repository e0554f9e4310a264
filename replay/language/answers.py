"""An answer as one plain sentence, then what it assumes and how strong it is."""

from typing import NamedTuple

from replay.analysis.questions.question import Json, Question
from replay.language.advice import Advice
from replay.language.best_play import BestPlay, Solved
from replay.language.caveats import Caveats
from replay.language.headlines import Headline
from replay.language.narration import Narrator
from replay.language.odds import Chances
from replay.language.possibility import Possibility
from replay.language.review import Review
from replay.language.speaker import Speaker
from replay.record import Record

__all__ = ["Wording", "put_in_words"]

_SPEAKERS: dict[str, type[Speaker]] = {
    "whatif": Headline,
    "possible": Possibility,
    "forced": Possibility,
    "odds": Chances,
    "advise": Advice,
    "solve": Solved,
    "review": Review,
}


class Wording(NamedTuple):
    sentence: str
    assumptions: list[str]
    strength: str


def put_in_words(
    question: Question, answer: Json, narrator: Narrator, record: Record | None = None
) -> Wording:
    """Without the `record`, its moves are counted and not quoted."""
    speaker = _SPEAKERS[question.kind](question, answer, narrator, record)
    caveats = list(Caveats(question, answer, narrator, record))
    if isinstance(speaker, BestPlay):
        # What the model leaves out stays last.
        place = len(caveats) - len(narrator.book.leaves_out)
        caveats[place:place] = speaker.caveats()
    is_decided = answer["strength"] != "none"
    strength = speaker.strength() if is_decided else narrator.say("answers.undecided")
    return Wording(speaker.sentence(), caveats, strength)
