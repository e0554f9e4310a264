"""What a duel's page says of the first player's edge."""

from typing import NamedTuple

from archive.language import language
from disputes.answers.asking import ask_on_demand, want
from disputes.answers.models import Answer
from disputes.answers.subjects import Subject
from jobs.models import Status
from replay.analysis.questions.edge import edge_questions
from replay.core import Game
from replay.language.edge import Edge, describe_edge
from replay.language.narration import Narrator
from replay.record import write_text

__all__ = ["KnownEdge", "edge_of"]


class KnownEdge(NamedTuple):
    edge: Edge
    is_waiting: bool
    can_start: bool


def edge_of(game: Game, *, start: bool = False) -> KnownEdge:
    """The questions are few, so any visitor may `start` them.

    They can take a minute, so reading the rules does not, and they wait behind what fans ask.
    """
    asked = [(Subject(write_text(record)), question) for record, question in edge_questions(game)]
    if start:
        want([ask_on_demand(subject, question) for subject, question in asked], background=True)
    ids = [subject.answer_id(question) for subject, question in asked]
    idle = (Status.DEFERRED, Status.CANCELLED)
    stored = Answer.under(None).exclude(job__status__in=idle).in_bulk(ids)
    found = [
        (subject.record, stored[key].result if key in stored else None)
        for key, (subject, _question) in zip(ids, asked, strict=True)
    ]
    return KnownEdge(
        describe_edge(found, Narrator(game, language())),
        is_waiting=not all(answer.job.is_finished for answer in stored.values()),
        can_start=len(stored) < len(ids),
    )
