import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from archive.language import Localized
from archive.models import Match
from archive.search import fold
from disputes.cases.versions import version_of
from disputes.models import Answer, AuditEntry, Dispute, Ruling
from disputes.models.disputes import REASON_LENGTH, TITLE_LENGTH

__all__ = ["MOST_POINTS", "WORDS_LENGTH", "Case", "CaseAuditEntry", "CaseFlag", "Point"]

MOST_POINTS = 30
WORDS_LENGTH = 1000


def new_key() -> str:
    return secrets.token_hex(5)


class Case(models.Model):
    """One with no author came from the content file that its key names."""

    key = models.SlugField(unique=True, default=new_key, editable=False)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="cases"
    )
    title_ko = models.CharField(_("title (Korean)"), max_length=TITLE_LENGTH, blank=True)
    title_en = models.CharField(_("title (English)"), max_length=TITLE_LENGTH, blank=True)
    introduction_ko = models.TextField(blank=True)
    introduction_en = models.TextField(blank=True)
    # [{"title": …, "url": …}], of a shipped case.
    sources = models.JSONField(default=list)
    search_text = models.TextField(editable=False)
    hidden = models.BooleanField(default=False)
    # Its words and points are erased. The row stays for the reports and the audit trail.
    deleted = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)
    updated = models.DateTimeField(default=timezone.now)

    title = Localized()
    introduction = Localized()

    class Meta:
        ordering = ["id"]
        verbose_name = pgettext_lazy("gathered", "case")
        verbose_name_plural = pgettext_lazy("gathered", "cases")
        indexes = [models.Index(name="case_by_update", fields=["-updated", "id"])]
        constraints = [
            models.CheckConstraint(
                name="case_titled_until_deleted",
                condition=(Q(deleted=False) & ~Q(title_ko="", title_en=""))
                | Q(deleted=True, title_ko="", title_en="", introduction_ko="", introduction_en=""),
            )
        ]

    def __str__(self) -> str:
        return self.title or self.key

    def get_absolute_url(self) -> str:
        return reverse("cases:case", args=[self.key])

    @property
    def version(self) -> str:
        return version_of(self.title, self.introduction)

    def save_with_search_text(self) -> None:
        """Call it after any change to its words or its points."""
        texts = [self.title_ko, self.title_en, self.introduction_ko, self.introduction_en]
        texts += [text for pair in self.points.values_list("words_ko", "words_en") for text in pair]
        self.search_text = "\n".join(map(fold, texts))
        self.save()


class Point(models.Model):
    """The author's words on one thing. It holds no result: that is read when it is shown."""

    class Kind(models.TextChoices):
        DISPUTE = "dispute"
        RULING = "ruling"
        ANSWER = "answer"
        # Only in a shipped case, for a claim that the engine has nothing to say about.
        UNANSWERED = "unanswered"

    case = models.ForeignKey(Case, models.CASCADE, related_name="points")
    # Its name in a content file.
    key = models.SlugField(blank=True, db_index=False)
    position = models.PositiveIntegerField()
    words_ko = models.TextField(blank=True)
    words_en = models.TextField(blank=True)
    # In a shipped case, the part of the claim that the engine cannot answer.
    unanswered_ko = models.TextField(blank=True)
    unanswered_en = models.TextField(blank=True)

    kind = models.CharField(max_length=10, choices=Kind)
    dispute = models.ForeignKey(Dispute, models.PROTECT, null=True, related_name="+")
    # A dispute's author may still drop a ruling. The point then keeps its words, and says so.
    ruling = models.ForeignKey(Ruling, models.SET_NULL, null=True, related_name="+")
    answer = models.ForeignKey(Answer, models.PROTECT, null=True, related_name="+")
    # For the spoiler guard. A simulated match has none.
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+")

    words = Localized()
    unanswered = Localized()

    class Meta:
        ordering = ["case_id", "position"]
        constraints = [
            models.UniqueConstraint(
                name="point_has_its_own_place",
                fields=["case", "position"],
                deferrable=models.Deferrable.DEFERRED,
            ),
            models.CheckConstraint(
                name="point_gathers_one_thing",
                condition=Q(kind="dispute", dispute__isnull=False, ruling=None, answer=None)
                | Q(kind="ruling", dispute__isnull=False, answer=None)
                | Q(kind="answer", dispute=None, ruling=None, answer__isnull=False)
                | Q(kind="unanswered", dispute=None, ruling=None, answer=None),
            ),
            models.CheckConstraint(
                name="point_is_guarded", condition=Q(kind="answer") | Q(match__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.case_id} #{self.position}"

    def get_absolute_url(self) -> str:
        return f"{self.case.get_absolute_url()}#point-{self.pk}"

    @property
    def version(self) -> str:
        return version_of(self.words)

    @property
    def link(self) -> str:
        """The address of what it gathers, as a fan would paste it."""
        if self.answer_id:
            return reverse("disputes:answer", args=[self.answer_id])
        if not self.dispute_id:
            return ""
        anchor = f"#ruling-{self.ruling_id}" if self.ruling_id else ""
        return reverse("disputes:dispute", args=[self.dispute_id]) + anchor


# These two are not rows of the disputes' tables, since the API promises that each of those
# names a dispute.


class CaseFlag(models.Model):
    """A fan's report to the moderators."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="flags")
    # The words as they stood, since a case can be rewritten or deleted.
    quote = models.TextField()
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    reason = models.CharField(max_length=REASON_LENGTH)
    # Not a complaint: the author rewrote a case that a moderator had hidden.
    rewritten = models.BooleanField(default=False)
    handled = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        verbose_name = pgettext_lazy("moderation", "report")
        verbose_name_plural = pgettext_lazy("moderation", "reports")
        constraints = [
            models.UniqueConstraint(
                name="one_waiting_case_flag_each",
                fields=["case", "reporter"],
                condition=Q(handled=False),
            )
        ]

    def __str__(self) -> str:
        return f"{self.case_id} by {self.reporter_id}"


class CaseAuditEntry(models.Model):
    """Who did what to a case, and why. A database trigger refuses to change or delete it."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="audit")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    action = models.CharField(max_length=10, choices=AuditEntry.Action)
    note = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("audit entry")
        verbose_name_plural = _("audit trail")

    def __str__(self) -> str:
        return f"{self.action} {self.case_id}"
