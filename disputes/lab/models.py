from functools import cached_property

from django.db import models
from django.urls import reverse

from archive.language import Localized
from archive.models import Match
from disputes.answers.models import Answer
from replay.record import Record, read_text


class _AboutSamples(models.Manager["SampleAnswer"]):
    def get_queryset(self) -> models.QuerySet["SampleAnswer"]:
        return super().get_queryset().exclude(text="")


class SampleAnswer(Answer):
    """The rows of `Answer` that are about simulated matches, under their released name."""

    objects = _AboutSamples()  # type: ignore[assignment, misc]

    class Meta:
        proxy = True

    @cached_property
    def record(self) -> Record:
        return read_text(self.text)


class FanQuestion(models.Model):
    """Something that fans argued about, from `fixtures/questions/`. It holds no result."""

    key = models.SlugField(primary_key=True)
    position = models.PositiveIntegerField()
    match = models.ForeignKey(Match, models.CASCADE, related_name="fan_questions")
    title_ko = models.TextField()
    title_en = models.TextField()
    # What the fans claimed, and how that is put to the engine.
    reading_ko = models.TextField()
    reading_en = models.TextField()
    # What the record would need for a firmer answer.
    missing_ko = models.TextField(blank=True)
    missing_en = models.TextField(blank=True)
    sources = models.JSONField()

    title = Localized()
    reading = Localized()
    missing = Localized()

    class Meta:
        ordering = ["match__episode__position", "match__order", "position"]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("lab:fan-question", args=[self.key])


class FanCheck(models.Model):
    """One of the engine's questions that a fans' question comes down to."""

    fan_question = models.ForeignKey(FanQuestion, models.CASCADE, related_name="checks")
    position = models.PositiveIntegerField()
    label_ko = models.TextField()
    label_en = models.TextField()
    answer = models.ForeignKey(Answer, models.PROTECT, related_name="fan_checks")

    label = Localized()

    class Meta:
        ordering = ["fan_question_id", "position"]
        constraints = [
            models.UniqueConstraint(name="fan_check_once", fields=["fan_question", "position"]),
        ]

    def __str__(self) -> str:
        return f"{self.fan_question_id} #{self.position}"
