from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from disputes.models.disputes import REASON_LENGTH, Dispute


class Part(models.TextChoices):
    """Whatever holds a fan's words, and so can be reported and hidden."""

    DISPUTE = "dispute", pgettext_lazy("part", "Dispute")
    RULING = "ruling", pgettext_lazy("part", "Ruling")
    ARGUMENT = "argument", pgettext_lazy("part", "Argument")
    VOTE = "vote", pgettext_lazy("part", "Reason for a vote")


class Flag(models.Model):
    """A fan's report to the moderators."""

    dispute = models.ForeignKey(Dispute, models.PROTECT, related_name="flags")
    part = models.CharField(max_length=10, choices=Part)
    part_id = models.PositiveBigIntegerField()
    # The words as they stood, since a reason can be rewritten and an argument withdrawn.
    quote = models.TextField()
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="flags")
    reason = models.CharField(max_length=REASON_LENGTH)
    # Not a complaint: the reporter rewrote words of their own that a moderator had hidden.
    rewritten = models.BooleanField(default=False, db_default=False)
    handled = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        verbose_name = pgettext_lazy("moderation", "report")
        verbose_name_plural = pgettext_lazy("moderation", "reports")
        constraints = [
            models.UniqueConstraint(
                name="one_waiting_flag_each",
                fields=["part", "part_id", "reporter"],
                condition=Q(handled=False),
            )
        ]

    def __str__(self) -> str:
        return f"{self.part} {self.part_id}"


class AuditEntry(models.Model):
    """Who did what to a dispute, and why. A database trigger refuses to change or delete it."""

    class Action(models.TextChoices):
        HIDE = "hide", pgettext_lazy("audit", "Hidden")
        SHOW = "show", pgettext_lazy("audit", "Shown again")
        DISMISS = "dismiss", pgettext_lazy("audit", "Reports dismissed")
        LOCK = "lock", pgettext_lazy("audit", "Locked")
        UNLOCK = "unlock", pgettext_lazy("audit", "Unlocked")
        CLOSE = "close", pgettext_lazy("audit", "Closed early")
        REOPEN = "reopen", pgettext_lazy("audit", "Reopened")
        NOTE = "note", pgettext_lazy("audit", "Closing note written")
        EDIT = "edit", pgettext_lazy("audit", "Edited")
        WITHDRAW = "withdraw", pgettext_lazy("audit", "Withdrawn by its author")

    dispute = models.ForeignKey(Dispute, models.PROTECT, related_name="audit")
    part = models.CharField(max_length=10, choices=Part)
    part_id = models.PositiveBigIntegerField()
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    action = models.CharField(max_length=10, choices=Action)
    note = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("audit entry")
        verbose_name_plural = _("audit trail")

    def __str__(self) -> str:
        return f"{self.action} {self.part} {self.part_id}"
