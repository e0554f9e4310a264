"""Writes the fans' questions to the database. The engine answers each when it is first read."""

from archive.models import Revision
from disputes.answers.asking import ask_on_demand
from disputes.answers.subjects import Subject
from disputes.lab.files import ShippedQuestion
from disputes.lab.models import FanCheck, FanQuestion


def write_questions(*, questions: list[ShippedQuestion]) -> str:
    FanQuestion.objects.exclude(key__in=[question.key for question in questions]).delete()
    for position, question in enumerate(questions):
        # There is none if a fan's revision has held back the file's record.
        revisions = Revision.objects.filter(match=question.match, text=question.record)
        if revision := revisions.select_related("match").first():
            _write(question, position, revision)
    return f"{FanQuestion.objects.count()} fans’ questions"


def _write(shipped: ShippedQuestion, position: int, revision: Revision) -> None:
    columns = {
        f"{name}_{language}": shipped.entry.get(name, {}).get(language, "")
        for name in ("title", "reading", "missing")
        for language in ("ko", "en")
    }
    columns |= {"position": position, "match": revision.match, "sources": shipped.entry["sources"]}
    row, _created = FanQuestion.objects.update_or_create(key=shipped.key, defaults=columns)
    row.checks.all().delete()
    for number, check in enumerate(shipped.checks):
        labels = {f"label_{language}": text for language, text in check.label.items()}
        answer = ask_on_demand(Subject(check.text if check.simulated else revision), check.question)
        FanCheck.objects.create(fan_question=row, position=number, answer=answer, **labels)
