"""Which saved answers a visitor is shown."""

from django.db.models import Prefetch, QuerySet

from archive.spoilers import SpoilerGuard
from disputes.lab.models import AnyAnswer, FanCheck, FanQuestion, SampleAnswer
from disputes.models import Answer
from genius_archive.accounts.models import User

MOST_OWN = 8


def fan_questions(guard: SpoilerGuard) -> QuerySet[FanQuestion]:
    checks = FanCheck.objects.select_related(
        "answer__job", "answer__revision", "sample_answer__job"
    ).defer("answer__job__result", "sample_answer__job__result")
    visible = guard.filter(FanQuestion.objects.select_related("match__episode"), "match__episode")
    return visible.prefetch_related(Prefetch("checks", checks))


def own_answers(user: User, guard: SpoilerGuard) -> list[AnyAnswer]:
    """The latest that this fan was the first to ask."""
    real = guard.filter(Answer.objects.filter(asked_by=user), "revision__match__episode")
    found: list[AnyAnswer] = [
        *real.select_related("job", "revision__match").defer("job__result")[:MOST_OWN],
        *SampleAnswer.objects.filter(asked_by=user).select_related("job")[:MOST_OWN],
    ]
    return sorted(found, key=lambda answer: answer.created, reverse=True)[:MOST_OWN]
