from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from archive.contributions.models import OwnRecord
from archive.language import language
from archive.models import Revision
from jobs.models import Job
from replay.analysis import questions
from replay.analysis.questions import Question
from replay.language.answers import Wording

__all__ = ["FIRST_METHOD", "Answer", "OwnCompletion"]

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
    def why(self) -> list[str]:
        """A what-if's reasons, from the change to the result."""
        return list(self.words[language()].get("why", ())) if self.words else []

    @property
    def could_win(self) -> dict[str, Any] | None:
        """Where a what-if has no one winner: a `sentence` on who could win, those `people` as
        ids and names, and whether that `is_everyone`. Each has a witness in the result."""
        return self.words[language()].get("could_win") if self.words else None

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


class _AboutRevisions(models.Manager["Answer"]):
    def get_queryset(self) -> models.QuerySet["Answer"]:
        return super().get_queryset().filter(revision__isnull=False)


class Answer(StoredAnswer):
    """Its subject is a `revision`, a fan's `own_record`, or the `text` of a simulated match."""

    revision = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="answers")
    # Protected, so that no way of deleting a record can pass over `erasure` and leave its jobs.
    own_record = models.ForeignKey(OwnRecord, models.PROTECT, null=True, related_name="+")
    text = models.TextField(blank=True, default="", db_default="")
    game = models.SlugField(db_index=False)
    job = models.OneToOneField(Job, models.PROTECT, related_name="answer")
    asked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="answers"
    )

    # Only the archive's, so that the admin, evidence and any new list are closed by default.
    objects = _AboutRevisions()
    # Private answers too. Whoever reads through this says whose they may be.
    everything = models.Manager["Answer"]()

    class Meta:
        ordering = ["-created", "id"]
        verbose_name = _("answer")
        verbose_name_plural = _("answers")
        constraints = [
            models.CheckConstraint(
                name="answer_has_result_or_problem",
                condition=Q(result__isnull=True, words__isnull=True)
                | Q(result__isnull=False, words__isnull=False, problem__isnull=True),
            ),
            models.CheckConstraint(
                name="answer_has_one_subject",
                condition=Q(revision__isnull=False, own_record=None, text="")
                | Q(revision=None, own_record__isnull=False, text="")
                | (Q(revision=None, own_record=None) & ~Q(text="")),
            ),
        ]

    def get_absolute_url(self) -> str:
        if self.own_record_id:
            return reverse("lab:record-answer", args=[self.own_record_id, self.id])
        return super().get_absolute_url()

    @property
    def so_far(self) -> dict[str, Any] | None:
        """While a what-if's search goes on, words on what it has seen. They end with its job."""
        interim = None if self.is_ready or self.is_outdated else self.job.interim
        return interim["words"][language()] if interim else None

    @classmethod
    def under(cls, own_record: OwnRecord | None) -> models.QuerySet["Answer"]:
        """Those about this record of a fan's, or with None, all that are public."""
        answers = cls.everything.filter(own_record=own_record)
        return answers.select_related("job", "revision__match__episode").defer("job__result")


class OwnCompletion(models.Model):
    """One legal way to fill the unknowns of a fan's record, as `Completion` is of a revision."""

    own_record = models.ForeignKey(OwnRecord, models.CASCADE, related_name="+")
    rules_version = models.PositiveIntegerField()
    method_version = models.PositiveIntegerField()
    number = models.PositiveIntegerField()
    data = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="own_completion_once", fields=["own_record", "rules_version", "number"]
            )
        ]

    def __str__(self) -> str:
        return f"Completion {self.number} of a fan’s record"
