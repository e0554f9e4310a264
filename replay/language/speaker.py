"""What the wording of every kind of answer starts from."""

from dataclasses import replace

from replay.analysis.questions.question import Json, Question
from replay.language.narration import Narrator
from replay.language.phrases import describe_conditions, describe_moves
from replay.record import MoveLine, Record
from replay.record.model import UNKNOWN
from replay.record.words import fold

__all__ = ["Speaker", "as_known"]

MOST_CHOICES = 3


def as_known(line: MoveLine) -> MoveLine:
    """A part that was filled in, or that may have been any of many, is as good as unknown."""
    actor, *args = (
        UNKNOWN if part.filled or len(part.choices or ()) > MOST_CHOICES else part
        for part in (line.actor, *line.args)
    )
    return replace(line, actor=actor, args=tuple(args))


class Speaker:
    """An answer, with the means to word it. Answers stored earlier lack some of today's keys."""

    def __init__(
        self, question: Question, answer: Json, narrator: Narrator, record: Record | None
    ) -> None:
        self.question, self.answer, self.narrator, self.record = question, answer, narrator, record
        self.roster = record.roster if record else None
        self.say = narrator.say

    def sentence(self) -> str:
        raise NotImplementedError

    def strength(self) -> str:
        """Asked only of an answer that was decided."""
        raise NotImplementedError

    @property
    def is_duel(self) -> bool:
        return self.narrator.stakes != "danger"

    @property
    def goal(self) -> str:
        return self.conditions(self.answer.get("goal") or self.question.goal)

    def people(self, *typed: str) -> str:
        names = list(map(fold, typed))
        return self.narrator.term(list(map(self.roster.find, names)) if self.roster else names)

    def moves(self, text: str) -> str:
        return describe_moves(text, self.narrator, roster=self.roster)

    def conditions(self, text: str) -> str:
        return describe_conditions(text, self.narrator, self.roster)

    def count_unfinished(self) -> str:
        cut_off = self.answer.get("cut_off")
        return " " + self.say("answers.count-unfinished", cut_off=cut_off) if cut_off else ""
