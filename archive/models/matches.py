from threading import Lock

from cachetools import LRUCache, cached
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from archive.language import Localized, language
from archive.models.base import Content
from archive.models.episodes import Episode
from replay.analysis.search import completion as engine
from replay.record import Record, read_text


# Records are immutable, and most pages read the same few. A line takes about 1 KB.
# Django's cache would unpickle a copy for each reader, and cannot be bounded by size.
@cached(LRUCache(50_000, getsizeof=lambda record: 20 + len(record.lines)), lock=Lock())
def _read(text: str) -> Record:
    return read_text(text)


class MatchQuerySet(models.QuerySet["Match"]):
    def counted(self) -> "MatchQuerySet":
        """Leave out a final's own record, which only frames its games."""
        return self.exclude(kind=Match.Kind.FINAL)

    def for_listing(self) -> "MatchQuerySet":
        """Fetch what `episode`, `current` and `current.report` need, in a fixed few queries."""
        return self.select_related("episode", "current").prefetch_related("current__reports")


class Match(Content):
    class Kind(models.TextChoices):
        MAIN = "main", _("Main match")
        DEATH = "death", _("Death match")
        FINAL = "final", _("The final")
        GAME = "game", _("Game of the final")

    id = models.SlugField(_("key"), primary_key=True, help_text=_("For example s2e01-main."))
    episode = models.ForeignKey(
        Episode, models.PROTECT, related_name="matches", verbose_name=_("episode")
    )
    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    order = models.PositiveSmallIntegerField(_("place in the episode"), default=1)
    game = models.SlugField(_("game"))
    rules_note_ko = models.TextField(_("rules that day, without results (Korean)"), blank=True)
    rules_note_en = models.TextField(_("rules that day, without results (English)"), blank=True)
    current = models.OneToOneField(
        "Revision", models.PROTECT, null=True, editable=False, related_name="+"
    )

    rules_note = Localized()
    objects = MatchQuerySet.as_manager()

    class Meta:
        ordering = ["episode__position", "order", "id"]
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        constraints = [
            models.UniqueConstraint(
                name="one_match_of_a_kind",
                fields=["episode", "kind"],
                condition=~Q(kind="game"),
                violation_error_message=_("This episode already has a match of that kind."),
            )
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/matches/{self.id}/"

    @property
    def label(self) -> str:
        if self.kind == self.Kind.GAME:
            return gettext("Final, game %(number)d") % {"number": self.order}
        return self.get_kind_display()


class Revision(models.Model):
    """One state of a match's record. A database trigger refuses to change it."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="revisions")
    number = models.PositiveIntegerField(_("number"))
    text = models.TextField(_("record"))
    parent = models.ForeignKey("self", models.PROTECT, null=True, related_name="children")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="revisions"
    )
    # From the content files. Not the same as having no author: an account can be deleted.
    shipped = models.BooleanField(default=False)
    note = models.CharField(_("note"), max_length=500, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["match_id", "-number"]
        verbose_name = _("revision")
        verbose_name_plural = _("revisions")
        constraints = [
            models.UniqueConstraint(name="revision_once", fields=["match", "number"]),
            models.CheckConstraint(
                name="shipped_revision_has_no_author",
                condition=Q(shipped=False) | Q(author__isnull=True),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.match_id} r{self.number}"

    @property
    def record(self) -> Record:
        """Raises Unreadable only if the game's notation has changed since this was written."""
        return _read(self.text)

    @property
    def report(self) -> "Report | None":
        """The check under the newest rules, or None until the first one arrives."""
        return max(self.reports.all(), key=lambda report: report.rules_version, default=None)


class Report(models.Model):
    """What the engine found when it checked a revision under one version of the rules."""

    class Verdict(models.TextChoices):
        VERIFIED = "verified", _("Verified")
        CONSISTENT = "consistent", _("Consistent")
        UNFINISHED = "unfinished", _("Unfinished")
        CONTRADICTED = "contradicted", _("Contradicted")
        UNDECIDED = "undecided", _("Undecided")
        UNREADABLE = "unreadable", _("Unreadable")

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="reports")
    rules_version = models.PositiveIntegerField()
    verdict = models.CharField(max_length=12, choices=Verdict)
    # Of the first completion. Unless the verdict is `verified`, some may be filled in.
    facts = models.JSONField(default=dict)
    # The engine's line, code, clause and clashes_with; the message is {"en": …, "ko": …}.
    problem = models.JSONField(null=True)
    assumptions = models.JSONField(default=list)
    # The moves of the first completion, by what vouches for them.
    reported = models.PositiveIntegerField(default=0)
    deduced = models.PositiveIntegerField(default=0)
    filled = models.PositiveIntegerField(default=0)
    # How many of the reported and deduced moves have an unknown part.
    partial = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="report_once", fields=["revision", "rules_version"])
        ]

    def __str__(self) -> str:
        return f"{self.revision}: {self.verdict}"

    @property
    def holds(self) -> bool:
        return self.verdict in (self.Verdict.VERIFIED, self.Verdict.CONSISTENT)

    @property
    def problem_message(self) -> str:
        return str(self.problem["message"][language()]) if self.problem else ""

    @property
    def assumption_texts(self) -> list[str]:
        return [assumption["text"][language()] for assumption in self.assumptions]

    @property
    def on_record(self) -> int:
        return self.reported + self.deduced

    @property
    def moves(self) -> int:
        return self.on_record + self.filled

    @property
    def percent_on_record(self) -> int:
        """The share of moves known in full, rounded down so that 100 means every one."""
        return 100 * (self.on_record - self.partial) // self.moves if self.moves else 0

    @property
    def only_ending_known(self) -> bool:
        return self.verdict == self.Verdict.CONSISTENT and not self.on_record


class Completion(models.Model):
    """One legal way to fill a revision's unknowns. Never something that was seen to happen.

    Number 0 is what the check played: of a broken record, only the part that is legal.
    """

    report = models.ForeignKey(Report, models.CASCADE, related_name="completions")
    number = models.PositiveIntegerField()
    method_version = models.PositiveIntegerField(db_default=1)
    data = models.JSONField()

    class Meta:
        ordering = ["report_id", "number"]
        constraints = [models.UniqueConstraint(name="completion_once", fields=["report", "number"])]

    def __str__(self) -> str:
        return f"{self.report_id} #{self.number}"

    def restore(self) -> engine.Completion:
        return engine.Completion.from_json(self.report.revision.record, self.data)
