"""Where the search runs, and how often."""

import json

import pytest
from django.db import connection

from archive.completions import StoredCompletions
from archive.records.revisions import add_revision
from disputes.answers import job
from disputes.answers.asking import ask
from disputes.answers.plans import parts_of
from disputes.answers.subjects import Subject
from disputes.filing import add_ruling, edit_dispute
from disputes.rulings import ProposedRuling
from genius_archive.base.refusals import Invalid
from jobs import queue
from replay.analysis import questions
from replay.analysis.questions import Question
from replay.analysis.search import complete
from replay.analysis.search.anneal import Annealer
from tests.archive.factories import PARTIAL_RECORD, make_match
from tests.disputes.factories import GIFT, LEGAL, RECORD, file, make_trial, work_out

# Too many rounds to list, and only the later lines say how long the gap was.
LONG_GAP = """\
game: sun-moon-star
players: ann, bo
options: rounds=4
ann bet sun=1
...
bo bet moon=1
ann bet star=2
dealer reveal star
check over=yes winners=ann
"""


def replaced_by(move):
    return ProposedRuling(breach=True, remedy="replace", replacement=move)


def test_no_way_of_asking_searches_inside_a_transaction(transactional_db, fan, monkeypatch):
    inside = []
    for name in ("split", "check_answerable"):

        def watched(*args, real=getattr(questions, name)):  # noqa: B008
            inside.append(connection.in_atomic_block)
            return real(*args)

        monkeypatch.setattr(questions, name, watched)

    def searches_outside(action):
        inside.clear()
        try:
            return action()
        finally:
            assert set(inside) == {False}

    match = make_trial()
    void = Question(line=GIFT, instead="")
    answer = searches_outside(lambda: ask(Subject(match.current), void, user=fan))
    dispute = searches_outside(lambda: file(fan, match))
    # From here on each ruling is also worked out on the newer record.
    add_revision(match=match, text=f"# Seen again.\n{RECORD}", base=match.current)
    dispute.refresh_from_db()
    forged, wrong = replaced_by("ann forge"), replaced_by("cy give bo condemned")
    searches_outside(lambda: add_ruling(user=fan, dispute=dispute, proposal=forged))
    with pytest.raises(Invalid, match="holds no condemned card"):
        searches_outside(lambda: add_ruling(user=fan, dispute=dispute, proposal=wrong))
    rulings = [LEGAL, ProposedRuling(breach=True, remedy="last", last=("ann",))]
    searches_outside(lambda: edit_dispute(user=fan, dispute=dispute, rulings=rulings))
    parts_of.cache_clear()
    inside.clear()
    retried = queue.retry(job=queue.cancel(job=answer.job))
    assert (inside, retried.chunks.get().payload) == ([], queue.UNCUT)


@pytest.mark.parametrize("kind", ["odds", "advise"])
def test_stored_completions_save_the_search_and_change_no_answer(db, monkeypatch, kind):
    revision = make_match(LONG_GAP).current
    ann, bo = (Question(kind, line=7, goal=f"won.{one}=yes", runs=100) for one in ("ann", "bo"))
    expected = questions.answer(revision.record, bo)
    work_out(ask(Subject(revision), ann, free=True))
    answer, searches = ask(Subject(revision), bo, free=True), []
    with monkeypatch.context() as patch:
        patch.setattr(Annealer, "search", lambda *args: searches.append(args))
        results = [job.run(chunk.payload, None) for chunk in answer.job.chunks.order_by("position")]
    assert searches == []
    assert job.combine(answer.job.payload, results) == {"result": expected}


def test_completions_of_an_earlier_method_are_made_afresh(db, monkeypatch):
    report = make_match(PARTIAL_RECORD).current.report
    checked, record = report.completions.get().data, report.revision.record
    StoredCompletions.of(report).store([(1, complete(record, index=2).as_json())])
    assert StoredCompletions.of(report)[1].moves == complete(record, index=2).moves
    monkeypatch.setattr(questions, "METHOD_VERSION", questions.METHOD_VERSION + 1)
    made = [one.as_json() for one in StoredCompletions.of(report)[:2]]
    assert made == [complete(record, index=index).as_json() for index in (0, 1)]
    stored = [row.data for row in report.completions.all()]
    assert stored == json.loads(json.dumps([checked, *reversed(made)]))
