"""What was worked out from a fan's record goes when that record's text does."""

from typing import Any

from django.db.models import QuerySet

from archive.contributions.models import OwnRecord
from disputes.answers.models import Answer, OwnCompletion
from jobs import queue
from jobs.models import Job

__all__ = ["erase_answers"]


def erase_answers(*, rows: QuerySet[OwnRecord], **signal: Any) -> None:
    """In the transaction that has locked these records, so that nothing more can be asked."""
    answers = Answer.everything.filter(own_record__in=rows)
    jobs = Job.objects.filter(pk__in=list(answers.values_list("job", flat=True)))
    # A worker locks the job before it writes the answer, and so must this.
    for job in jobs.only("pk").order_by("pk"):
        queue.cancel(job=job)
    answers.only("pk").delete()
    jobs.only("pk").delete()
    OwnCompletion.objects.filter(own_record__in=rows).delete()
