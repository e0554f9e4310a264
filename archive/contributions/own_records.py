"""“Check my match”: anyone's record of their own game, checked and perhaps kept."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from archive.contributions import verdicts
from archive.contributions.models import TITLE_LENGTH, OwnRecord, hashed
from archive.contributions.reading import Reader, Reading, read_for_storing
from genius_archive.accounts.access import Visitor, require_account
from genius_archive.accounts.models import User
from genius_archive.base.limits import Limit, spend
from genius_archive.base.refusals import Conflict, NotAllowed, NotFound
from genius_archive.base.text import sentence
from replay.analysis.verify import verify
from replay.core import Unreadable
from replay.record import Record, read_text
from replay.record.reader import MAX_BYTES

CHECKING = Limit("checks by address", count=200, seconds=3600)
# The cost of reading grows with the file.
BYTES_A_CHECK = 25_000
LIFETIME = timedelta(days=1)
MOST_KEPT = 200

# Sent with the locked `rows` whose text is about to change or go, for whatever was made from it.
text_going = Signal()


def check(
    *,
    user: Visitor,
    address: str,
    content: bytes | str | Reading,
    name: str = "",
    holder: str = "",
    read: Reader = read_for_storing,
) -> OwnRecord:
    """Stores a readable record for a day. Its `report` is None while a job works it out.

    Without an account, only a caller who shows the same `holder` secret can read it again.
    """
    record, columns = _paid_reading(address, content, name, read)
    owner = user if isinstance(user, User) else None
    whose = {"owner": owner, "holder": "" if owner else hashed(holder)}
    earlier = _alive().filter(**whose, **columns) if owner or holder else OwnRecord.objects.none()
    earlier = earlier.exclude(job__status__in=("failed", "cancelled"))
    if same := earlier.first():
        return ensure_checked(same, address=address)
    row = OwnRecord(**whose, **columns, expires=timezone.now() + LIFETIME)
    row.record, row.findings = record, _quick_findings(record)
    with transaction.atomic():
        _take_turns(f"{user.pk}:{whose['holder']}")
        if same := earlier.first():
            return same
        row.save()
        _search_if_unsettled(row, address)
    return row


def store_played(text: str, *, lineup: dict[str, Any], expires: datetime) -> OwnRecord:
    """The log of a table, for anyone with its address. It has no gaps, so nothing is searched."""
    record = read_text(text)
    findings = verdicts.findings(verify(record), record.game.slug, pasted=True)
    return OwnRecord.objects.create(
        text=text,
        game=record.game.slug,
        findings=findings,
        played=True,
        lineup=lineup,
        expires=expires,
    )


@transaction.atomic
def keep_copy(*, user: Visitor, key: UUID) -> OwnRecord:
    """A private copy of a table's log, which outlasts the table. Asking again gives the same."""
    owner = User.objects.select_for_update(no_key=True).get(pk=require_account(user).pk)
    row = find(user=owner, key=key)
    if not row.played:
        raise Conflict("not-a-table", _("Only the record of a table can be copied like this."))
    columns = {"text": row.text, "game": row.game, "lineup": row.lineup}
    if same := kept_by(owner).filter(**columns).first():
        return same
    _require_room(owner)
    return OwnRecord.objects.create(owner=owner, findings=row.findings, **columns)


def correct(
    *,
    user: Visitor,
    address: str,
    key: UUID,
    content: bytes | str | Reading,
    name: str = "",
    holder: str = "",
    version: str | None = None,
    read: Reader = read_for_storing,
) -> OwnRecord:
    """Replaces a record's text. Its address, its title and who may read it stay.

    With the `version` that the correction began from, it cannot undo a newer one unseen.
    """
    _held(user, key, holder)
    record, columns = _paid_reading(address, content, name, read)
    findings = _quick_findings(record)
    with transaction.atomic():
        rows = OwnRecord.objects.filter(pk=key)
        verdicts.lock_jobs(rows)
        rows.select_for_update(no_key=True).only("pk").first()
        row = _held(user, key, holder)
        if version not in (None, row.version) and row.text != columns["text"]:
            message = _(
                "This record was changed somewhere else after you opened it. Nothing was saved. "
                "Save again to replace that change with yours."
            )
            raise Conflict("record-changed", message)
        verdicts.drop_jobs(rows)
        text_going.send(OwnRecord, rows=rows.exclude(text=columns["text"]))
        # Once it is changed, it is no longer what was played.
        rows.exclude(text=columns["text"]).update(lineup=None)
        rows.update(**columns, findings=findings)
        row = rows.get()
        row.record = record
        _search_if_unsettled(row, address)
    return row


def ensure_checked(row: OwnRecord, *, address: str) -> OwnRecord:
    """Checks a record again if its game's rules have changed since."""
    if row.report or (row.job and not row.findings):
        return row
    row.findings = None
    with suppress(Unreadable):
        row.findings = _quick_findings(row.record)
    with transaction.atomic():
        # Unless it has been corrected meanwhile.
        if OwnRecord.objects.filter(pk=row.pk, text=row.text).update(findings=row.findings):
            _search_if_unsettled(row, address)
    return row


def _paid_reading(address: str, content: bytes | str | Reading, name: str, read: Reader) -> Reading:
    # What a worker has read was paid for when it was sent.
    if isinstance(content, Reading):
        return content
    # What is past the limit is refused unread.
    size = len(content) if len(content) <= MAX_BYTES else 0
    spend(CHECKING, who=address, cost=1 + size // BYTES_A_CHECK)
    return read(content, name)


def _quick_findings(record: Record) -> dict[str, Any] | None:
    verdict = verdicts.quick_verdict(record)
    # Only the full check names the lines that clash, and plays as far as the fault.
    if verdict is None or (verdict.name == "contradicted" and record.has_unknowns):
        return None
    return verdicts.findings(verdict, record.game.slug, pasted=True)


def _search_if_unsettled(row: OwnRecord, address: str) -> None:
    if row.findings is None:
        verdicts.search(row, payer=(verdicts.SEARCHING, address))


def _take_turns(who: str) -> None:
    """Until the transaction ends. A visitor has no row that could be locked instead."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [f"check:{who}"])


def find(*, user: Visitor, key: UUID, holder: str = "") -> OwnRecord:
    row = _alive().select_related("job").filter(pk=key).first()
    if row is None or not (row.shared or row.played or holds(row, user=user, holder=holder)):
        raise NotFound("no-record", _("There is no such record, or it is private."))
    return row


def readable_by(user: User) -> QuerySet[OwnRecord]:
    """For lists. A record that is held without an account is in nobody's."""
    return _alive().filter(Q(owner=user) | Q(shared=True) | Q(played=True))


def holds(row: OwnRecord, *, user: Visitor, holder: str = "") -> bool:
    if row.owner_id:
        return row.owner_id == user.pk
    return not row.played and row.holder in (hashed(holder), hashed(""))


def kept_by(user: Visitor) -> QuerySet[OwnRecord]:
    return require_account(user).own_records.filter(expires=None)


@transaction.atomic
def keep(*, user: Visitor, key: UUID, title: str, shared: bool, holder: str = "") -> OwnRecord:
    """Also renames a kept record, and opens or closes its link."""
    owner = User.objects.select_for_update(no_key=True).get(pk=require_account(user).pk)
    row = _held(owner, key, holder)
    if row.expires:
        _require_room(owner)
    row.title = sentence(title, field="title", most=TITLE_LENGTH)
    row.owner, row.holder, row.expires, row.shared = owner, "", None, shared
    row.save(update_fields=["title", "owner", "holder", "expires", "shared"])
    return row


def _require_room(owner: User) -> None:
    if kept_by(owner).count() >= MOST_KEPT:
        message = _("You can keep up to %(most)d records. Delete one first.")
        raise Conflict("too-many-records", message % {"most": MOST_KEPT})


def delete(*, user: Visitor, key: UUID, holder: str = "") -> None:
    erase(OwnRecord.objects.filter(pk=_held(user, key, holder).pk))


def forget_expired() -> None:
    erase(OwnRecord.objects.filter(expires__lte=timezone.now()))


@transaction.atomic
def erase(rows: QuerySet[OwnRecord]) -> None:
    """Deletes records with all that was worked out from them. It checks nobody's right to."""
    verdicts.lock_jobs(rows)
    locked = rows.select_for_update().order_by("pk").values_list("pk", flat=True)
    rows = OwnRecord.objects.filter(pk__in=list(locked))
    verdicts.drop_jobs(rows)
    text_going.send(OwnRecord, rows=rows)
    rows.delete()


def _held(user: Visitor, key: UUID, holder: str) -> OwnRecord:
    row = find(user=user, key=key, holder=holder)
    if row.played:
        raise NotAllowed("table-record", _("Nobody can change or delete the record of a table."))
    if not holds(row, user=user, holder=holder):
        require_account(user)
        raise NotAllowed("not-the-owner", _("This record is someone else’s."))
    return row


def _alive() -> QuerySet[OwnRecord]:
    return OwnRecord.objects.filter(Q(expires=None) | Q(expires__gt=timezone.now()))


def as_plain_text(content: bytes | str, name: str) -> tuple[str, list[int]]:
    """Plain text that reads as the same record, and the lines that the reader passed over."""
    columns = read_for_storing(content, name).columns
    return columns["text"], columns["skipped"]
