import pytest

from disputes.answers.asking import ask
from disputes.answers.subjects import Subject
from replay.analysis.questions import Question
from tests.disputes.factories import work_out


@pytest.fixture
def voided(match, fan):
    """The answer to “what if the gift were void?”."""
    question = Question(rulings=("transfer=void",))
    return work_out(ask(Subject(match.current), question, user=fan))
