from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from archive.language import language
from archive.models import Revision
from jobs.models import Job
from replay.analysis import questions
from replay.analysis.questions import Question
from replay.language.answers import Wording

HEADLINES = frozenset({"winners", "losers"})
# The method behind every row and job that names none.
FIRST_METHOD = 1


class StoredAnswer(models.Model):
    """One question about one record under one version of the rules and method. It never changes."""

    # A digest of those four, so that a link means the same on every copy of the site.
    id = models.CharField(primary_key=True, max_length=20, editable=False)
    rules_version = models.PositiveIntegerField()
    method_version = models.PositiveIntegerField(db_default=FIRST_METHOD)
    kind = models.CharField(max_length=10)
    question = models.JSONField()
    seed = models.PositiveIntegerField()
    result = models.JSONField(null=True)
    # The result in words, by language. Kept, since later rules may lack the words it used.
    words = models.JSONField(null=True)
    # In place of a result, why the position allows none: {"code": …, "en": …, "ko": …}.
    problem = models.JSONField(null=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("disputes:answer", args=[self.id])

    @property
    def asked(self) -> Question:
        return Question.from_json(self.question)

    @property
    def is_ready(self) -> bool:
        return self.words is not None or self.problem is not None

    @property
    def is_outdated(self) -> bool:
        """Worked out by a method that has since been corrected, so that it may mislead."""
        return self.method_version < questions.METHOD_VERSION

    @property
    def wording(self) -> Wording | None:
        return Wording(*map(self.words[language()].get, Wording._fields)) if self.words else None

    @property
    def winners_seen(self) -> str:
        """Where a what-if has no one winner, some who won in a completion."""
        return str(self.words[language()].get("winners_seen", "")) if self.words else ""

    @property
    def problem_message(self) -> str:
        return str(self.problem[language()]) if self.problem else ""

    @property
    def effect(self) -> str:
        """What a what-if does to who wins or loses: `changes`, `may-change` or `same`.

        It is `no-result` if the changed match has not ended.
        """
        if self.kind != "whatif" or not self.result:
            return ""
        if self.result["facts"].get("over") is False:
            return "no-result"
        if HEADLINES.intersection(self.result["always_changed"]):
            return "changes"
        return "may-change" if HEADLINES.intersection(self.result["changed"]) else "same"


class Answer(StoredAnswer):
    """An answer about a revision of a real match."""

    revision = models.ForeignKey(Revision, models.PROTECT, related_name="answers")
    job = models.OneToOneField(Job, models.PROTECT, related_name="answer")
    asked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="answers"
    )

    class Meta:
        ordering = ["-created", "id"]
        verbose_name = _("answer")
        verbose_name_plural = _("answers")
        constraints = [
            models.CheckConstraint(
                name="answer_has_result_or_problem",
                condition=Q(result__isnull=True, words__isnull=True)
                | Q(result__isnull=False, words__isnull=False, problem__isnull=True),
            )
        ]
