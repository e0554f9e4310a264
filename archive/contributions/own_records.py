"""“Check my match”: anyone's record of their own game, checked and perhaps kept."""

import hashlib
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from archive.contributions import verdicts
from archive.contributions.inputs import record_text, sentence, unreadable
from archive.contributions.models import TITLE_LENGTH, OwnRecord
from archive.refusals import Conflict, Invalid, NotAllowed, NotFound, Visitor, require_account
from genius_archive.accounts.limits import Limit, spend
from genius_archive.accounts.models import User
from replay.core import Unreadable
from replay.record import Record, read_any_text, read_bytes, read_text, write_text
from replay.record.files import decode

CHECKING = Limit("checks by address", count=200, seconds=3600)
LIFETIME = timedelta(days=1)
MOST_KEPT = 200


def check(
    *, user: Visitor, address: str, content: bytes | str, name: str = "", holder: str = ""
) -> OwnRecord:
    """Stores a readable record for a day. Its `report` is None while a job works it out.

    Without an account, only a caller who shows the same `holder` secret can read it again.
    """
    spend(CHECKING, who=address)
    text, skipped = as_plain_text(content, name)
    owner = user if isinstance(user, User) else None
    whose = {"owner": owner, "holder": "" if owner else _hashed(holder)}
    if owner or holder:
        earlier = _alive().filter(**whose, text=text, skipped=skipped)
        if same := earlier.exclude(job__status__in=("failed", "cancelled")).first():
            return ensure_checked(same, address=address)
    row = OwnRecord(**whose, text=text, skipped=skipped, expires=timezone.now() + LIFETIME)
    row.game = row.record.game.slug
    return ensure_checked(row, address=address)


def ensure_checked(row: OwnRecord, *, address: str) -> OwnRecord:
    """Checks a new record, or an old one whose game's rules have changed since."""
    if row.report or (row.job and not row.findings):
        return row
    verdict = None
    with suppress(Unreadable):
        verdict = verdicts.quick_verdict(row.record)
        # Only the full check names the lines that clash, and plays as far as the fault.
        if verdict and verdict.name == "contradicted" and row.record.has_unknowns:
            verdict = None
    row.findings = verdicts.findings(verdict, row.game, pasted=True) if verdict else None
    with transaction.atomic():
        row.save(update_fields=None if row._state.adding else ["findings"])
        if verdict is None:
            verdicts.search(row, payer=(verdicts.SEARCHING, address))
    return row


def find(*, user: Visitor, key: UUID, holder: str = "") -> OwnRecord:
    row = _alive().select_related("job").filter(pk=key).first()
    if row is None or not (row.shared or holds(row, user=user, holder=holder)):
        raise NotFound("no-record", _("There is no such record, or it is private."))
    return row


def holds(row: OwnRecord, *, user: Visitor, holder: str = "") -> bool:
    if row.owner_id:
        return row.owner_id == user.pk
    return row.holder in (_hashed(holder), _hashed(""))


def kept_by(user: Visitor) -> QuerySet[OwnRecord]:
    return require_account(user).own_records.filter(expires=None)


@transaction.atomic
def keep(*, user: Visitor, key: UUID, title: str, shared: bool, holder: str = "") -> OwnRecord:
    """Also renames a kept record, and opens or closes its link."""
    owner = User.objects.select_for_update(no_key=True).get(pk=require_account(user).pk)
    row = _held(owner, key, holder)
    if row.expires and kept_by(owner).count() >= MOST_KEPT:
        message = _("You can keep up to %(most)d records. Delete one first.")
        raise Conflict("too-many-records", message % {"most": MOST_KEPT})
    row.title = sentence(title, field="title", most=TITLE_LENGTH)
    row.owner, row.holder, row.expires, row.shared = owner, "", None, shared
    row.save(update_fields=["title", "owner", "holder", "expires", "shared"])
    return row


def delete(*, user: Visitor, key: UUID, holder: str = "") -> None:
    _delete(OwnRecord.objects.filter(pk=_held(user, key, holder).pk))


def forget_expired() -> None:
    _delete(OwnRecord.objects.filter(expires__lte=timezone.now()))


@transaction.atomic
def _delete(rows: QuerySet[OwnRecord]) -> None:
    verdicts.drop_jobs(rows)
    rows.delete()


def _held(user: Visitor, key: UUID, holder: str) -> OwnRecord:
    row = find(user=user, key=key, holder=holder)
    if not holds(row, user=user, holder=holder):
        require_account(user)
        raise NotAllowed("not-the-owner", _("This record is someone else’s."))
    return row


def _alive() -> QuerySet[OwnRecord]:
    return OwnRecord.objects.filter(Q(expires=None) | Q(expires__gt=timezone.now()))


def _hashed(holder: str) -> str:
    return hashlib.sha256(holder.encode()).hexdigest()


def as_plain_text(content: bytes | str, name: str) -> tuple[str, list[int]]:
    """Plain text that reads as the same record, and the lines that the reader passed over."""
    if not content or (isinstance(content, str) and content.isspace()):
        raise Invalid("empty", _("Paste a record, or choose a file that holds one."), field="text")
    try:
        if isinstance(content, str):
            record = read_any_text(content, name)
        else:
            record = read_bytes(content, name)
        text = record_text(_as_typed(content, record) or write_text(record))
        read_text(text)
    except Unreadable as error:
        raise unreadable(error) from error
    return text, list(record.skipped)


def _as_typed(content: bytes | str, record: Record) -> str | None:
    """Plain text stays as it came, so that a line's number is the one that its author sees."""
    with suppress(Unreadable):
        text = (content if isinstance(content, str) else decode(content)).lstrip("\ufeff")
        if read_text(text) == record:
            return text
    return None
