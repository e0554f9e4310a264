import hashlib
import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from archive.language import language
from archive.models import Match, Report, Revision
from replay.analysis.search.completion import Completion
from replay.core.registry import game_slugs, get_game
from replay.record import Record, read_text
from replay.record.original import Original
from replay.record.words import split_lines

NOTE_LENGTH = 500
TITLE_LENGTH = 100


def version_of(text: str, base_id: int | None, note: str) -> str:
    """Names an edit by what it holds, so that a page can say which one it last saw."""
    return hashlib.sha256(ascii((text, base_id, note)).encode()).hexdigest()[:32]


def hashed(holder: str) -> str:
    """What is stored of the secret by which a visitor holds a record or an upload."""
    return hashlib.sha256(holder.encode()).hexdigest()


class Checked(models.Model):
    """A fan's text, and what the engine found in it."""

    text = models.TextField()
    game = models.SlugField(db_index=False)
    # A Report's columns and one completion. None until a check has settled it.
    findings = models.JSONField(null=True)
    job = models.OneToOneField("jobs.Job", models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    @cached_property
    def record(self) -> Record:
        """Raises Unreadable."""
        return read_text(self.text)

    @property
    def report(self) -> Report | None:
        """Never saved. None until the text has been checked under today's rules."""
        if not self.findings or self.game not in game_slugs():
            return None
        columns = {name: value for name, value in self.findings.items() if name != "completion"}
        report = Report(**columns)
        return report if report.rules_version == get_game(self.game).version else None

    def completion(self) -> Completion | None:
        """The match as the check played it. Of a broken record, the part that is legal."""
        data = self.findings["completion"] if self.findings and self.report else None
        return Completion.from_json(self.record, data) if data else None


class Draft(Checked):
    """An edit in progress, which only its author sees. It need not be readable."""

    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="drafts")
    match = models.ForeignKey(Match, models.CASCADE, related_name="drafts")
    base = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="+")
    note = models.CharField(max_length=NOTE_LENGTH, blank=True, default="")
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated", "-pk"]
        constraints = [models.UniqueConstraint(name="one_draft", fields=["author", "match"])]

    def __str__(self) -> str:
        return f"Draft of {self.match_id}"

    @property
    def version(self) -> str:
        return version_of(self.text, self.base_id, self.note)


class Proposal(Checked):
    """A text that a fan asks to make a match's record. Changing it means a new proposal."""

    class Status(models.TextChoices):
        OPEN = "open", pgettext_lazy("proposal", "Waiting")
        ACCEPTED = "accepted", pgettext_lazy("proposal", "Accepted")
        DECLINED = "declined", pgettext_lazy("proposal", "Declined")
        WITHDRAWN = "withdrawn", pgettext_lazy("proposal", "Withdrawn")
        REPLACED = "replaced", pgettext_lazy("proposal", "Replaced")

    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="proposals")
    match = models.ForeignKey(Match, models.PROTECT, related_name="proposals")
    base = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="+")
    note = models.CharField(_("note"), max_length=NOTE_LENGTH, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    decided_at = models.DateTimeField(null=True)
    reason = models.CharField(max_length=NOTE_LENGTH, blank=True)
    revision = models.OneToOneField(Revision, models.PROTECT, null=True, related_name="proposal")

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["status", "id"])]
        constraints = [
            models.UniqueConstraint(
                name="one_open_proposal", fields=["author", "match"], condition=Q(status="open")
            ),
            models.CheckConstraint(
                name="accepted_proposal_has_a_revision",
                condition=Q(status="accepted", revision__isnull=False)
                | (~Q(status="accepted") & Q(revision=None)),
            ),
            models.CheckConstraint(
                name="closed_proposal_has_a_time",
                condition=Q(status="open", decided_at=None)
                | (~Q(status="open") & Q(decided_at__isnull=False)),
            ),
            models.CheckConstraint(
                name="declined_proposal_has_a_reason", condition=~Q(status="declined", reason="")
            ),
        ]

    def __str__(self) -> str:
        return f"Proposal {self.pk} for {self.match_id}"

    def get_absolute_url(self) -> str:
        return reverse("contributions:proposal", args=[self.pk])

    @property
    def version(self) -> str:
        return version_of(self.text, self.base_id, self.note)

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_stale(self) -> bool:
        """Whether it waits on a record that has changed under it."""
        return self.is_open and self.base_id != self.match.current_id


class OwnRecord(Checked):
    """A record that someone pasted or uploaded. It is no part of the archive."""

    key = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="own_records"
    )
    # Without an owner: a hash of the secret that its reader must hold.
    holder = models.CharField(max_length=64, blank=True, db_index=True)
    title = models.CharField(_("title"), max_length=TITLE_LENGTH, blank=True)
    shared = models.BooleanField(default=False)
    # The log of a table. It is nobody's, nobody can change it, and it goes with the table.
    played = models.BooleanField(default=False, db_default=False)
    # Of a table's log and any unchanged copy of it: `names` by language, the `computers` and their
    # `level`, the seats `stood_in` for or `handed_over`, and whether the match was `finished`.
    lineup = models.JSONField(null=True)
    # None once its owner has chosen to keep it.
    expires = models.DateTimeField(null=True, db_index=True)
    # The lines of the file that the reader passed over as titles or column headings.
    skipped = models.JSONField(default=list)
    # What the text does not keep of the file: its `encoding`, its `sheet` and a table's `rows`.
    file = models.JSONField(default=dict)

    class Meta:
        ordering = ["-created", "pk"]
        constraints = [
            models.CheckConstraint(
                name="kept_record_has_an_owner",
                condition=Q(owner__isnull=False) | Q(expires__isnull=False),
            ),
            models.CheckConstraint(
                name="only_kept_records_are_shared", condition=Q(shared=False) | Q(expires=None)
            ),
        ]

    def __str__(self) -> str:
        return f"A record of {self.game}"

    def get_absolute_url(self) -> str:
        return reverse("contributions:record", args=[self.key])

    @property
    def from_table(self) -> bool:
        return self.lineup is not None

    @property
    def label(self) -> str:
        return str(_("Played at a table") if self.from_table else _("A fan’s own match"))

    @property
    def names(self) -> dict[str, str]:
        """As at its table, or as its author typed them, even if one of the cast has that name."""
        if self.lineup:
            return dict(self.lineup["names"][language()])
        return {person: person for person in self.record.roster.people}

    @cached_property
    def original(self) -> Original:
        return Original(split_lines(self.text), **self.file)

    @property
    def version(self) -> str:
        return version_of(self.text, None, "")


class Upload(models.Model):
    """A table that waits for a worker to read it, and then for its sender to take the result."""

    key = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # Only so that it goes with the account. It is the `holder` who may open it.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="uploads"
    )
    holder = models.CharField(max_length=64)
    content = models.BinaryField()
    is_pasted = models.BooleanField()
    name = models.TextField(blank=True)
    job = models.OneToOneField("jobs.Job", models.CASCADE, related_name="+")
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return "An upload"

    @property
    def text(self) -> str:
        """Empty for a file."""
        return bytes(self.content).decode() if self.is_pasted else ""
