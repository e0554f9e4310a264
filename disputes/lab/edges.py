"""What a duel's page says of the first player's edge."""

from django.contrib.auth.models import AnonymousUser

from archive.language import language
from disputes.answers.asking import ask
from disputes.answers.models import Answer
from disputes.answers.subjects import Subject
from replay.analysis.questions.edge import edge_questions
from replay.core import Game
from replay.language.edge import Edge, describe_edge
from replay.language.narration import Narrator
from replay.record import write_text

__all__ = ["edge_of"]


def edge_of(game: Game) -> tuple[Edge, bool]:
    """And whether more is on its way. The questions are few, so any visitor may start them."""
    asked = [(Subject(write_text(record)), question) for record, question in edge_questions(game)]
    ids = [subject.answer_id(question) for subject, question in asked]
    stored = Answer.under(None).in_bulk(ids)
    answers = [
        stored.get(key) or ask(subject, question, user=AnonymousUser(), free=True)
        for key, (subject, question) in zip(ids, asked, strict=True)
    ]
    found = [(subject.record, one.result) for (subject, _), one in zip(asked, answers, strict=True)]
    is_waiting = not all(answer.job.is_finished for answer in answers)
    return describe_edge(found, Narrator(game, language())), is_waiting
