from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.core.management import call_command

from archive.content import ContentError, read_content
from disputes.lab.files import read_questions
from disputes.lab.models import FanCheck, FanQuestion
from jobs.models import Job
from replay.analysis.questions import answer
from replay.record import read_text
from tests.disputes.factories import RECORD, work_out

FILE = """\
gift:
  title: {en: Why, ko: 왜}
  reading: {en: So, ko: 그래서}
  sources: [{title: A post, url: "https://example.org/"}]
  checks:
    - {label: {en: One, ko: 하나}, kind: odds, after: cy exchange, goal: won.ann=yes}
"""


def read(root, text):
    (root / "questions").mkdir()
    (root / "questions/trial.yaml").write_text(text, encoding="utf-8")
    return read_questions(
        root=root, content=SimpleNamespace(unplayable=(), records={"trial": RECORD})
    )


def test_a_line_is_found_by_how_it_begins(tmp_path):
    [question] = read(tmp_path, FILE)
    assert question.checks[0].question.line == 9


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("cy exchange", "cy flies", "no line of the record begins with"),
        ("won.ann", "won.nobody", "nobody"),
        ("https://", "javascript:", "sources.0.url"),
        ("kind: odds", "kind: odds, result: yes", "result"),
    ],
)
def test_a_faulty_file_is_refused_by_name(tmp_path, old, new, said):
    with pytest.raises(ContentError, match=said) as refusal:
        read(tmp_path, FILE.replace(old, new))
    assert refusal.value.problems[0].startswith("questions/trial.yaml: gift")


def test_the_shipped_questions_load_twice_over_and_are_answered_by_jobs(db, client):
    call_command("load_content")
    before = FanCheck.objects.count(), Job.objects.count()
    call_command("load_content")
    assert (FanCheck.objects.count(), Job.objects.count()) == before
    assert FanQuestion.objects.count() >= 18
    assert not any(check.answer.is_ready for check in FanCheck.objects.all())
    documented = (settings.FIXTURES_DIR.parent / "docs/lab.md").read_text(encoding="utf-8")
    assert [q.key for q in FanQuestion.objects.all() if f"`{q.key}`" not in documented] == []

    # One of a real record, and one of a simulated match.
    asked = FanQuestion.objects.get(key="coin-flip")
    assert not Job.objects.filter(status="queued").exclude(kind="check-record").exists()
    client.get(asked.get_absolute_url())
    sentences = [work_out(check.answer).wording.sentence for check in asked.checks.all()]
    page = client.get(asked.get_absolute_url()).text
    assert [sentence in page for sentence in sentences] == [True, True]
    assert asked.title in client.get("/lab/").text
    client.cookies["watched"] = "206"
    for address in ("/lab/", asked.get_absolute_url()):
        assert asked.title not in client.get(address).text


def test_every_shipped_estimate_gets_a_figure_and_not_a_refusal():
    root = settings.FIXTURES_DIR
    for question in read_questions(root=root, content=read_content(root)):
        for check in question.checks:
            if check.question.kind in ("odds", "advise"):
                found = answer(read_text(check.text), replace(check.question, runs=8))
                assert found["strength"] != "none", question.key
