"""Where the editor's work is kept: in the fan's draft, or in the proposal that it became."""

from django.db import transaction

from archive.contributions import drafts, proposals
from archive.contributions.editor.actions import Edit
from archive.contributions.editor.edits import Sheet
from archive.contributions.inputs import record_text
from archive.contributions.models import NOTE_LENGTH, Draft, Proposal, version_of
from archive.contributions.starters import first_record
from archive.models import Match
from genius_archive.accounts.models import User
from genius_archive.base.text import sentence


def waiting_proposal(user: User, match: Match) -> Proposal | None:
    return user.proposals.filter(match=match, status=Proposal.Status.OPEN).first()


def saved_work(user: User, match: Match) -> Draft | Proposal | None:
    return user.drafts.filter(match=match).first() or waiting_proposal(user, match)


def open_edit(user: User, match: Match) -> tuple[Edit, str]:
    """What the fan carries on from, and its version."""
    own = saved_work(user, match)
    if own is None:
        text = match.current.text if match.current else first_record(match)
        return Edit(Sheet.of(text), match.current), ""
    sheet = Sheet.of(own.text)
    inherited = Sheet.of(proposals.text_of(own.base), 0).header
    added = [
        key
        for key in (sheet.header.sources if sheet.header else ())
        if not (inherited and key in inherited.sources)
    ]
    return Edit(sheet, own.base, added[-1] if added else "", own.note), own.version


@transaction.atomic
def save_edit(user: User, match: Match, edit: Edit, *, seen: str) -> str:
    """Returns the new version. Raises Conflict rather than replace one that is not `seen`."""
    text = record_text(edit.sheet.text)
    note = sentence(edit.note, field="note", most=NOTE_LENGTH)
    version = version_of(text, edit.base.pk if edit.base else None, note)
    _require_seen(user, match, seen, version)
    if waiting := waiting_proposal(user, match):
        is_new = version != waiting.version
    else:
        start = edit.base.text if edit.base else first_record(match)
        is_new = bool(note) or text != record_text(start)
    if is_new:
        drafts.save_draft(user=user, match=match, base=edit.base, text=text, note=note)
    else:
        # Looking around leaves no draft behind, which would only go stale.
        drafts.discard_draft(user=user, match=match)
    return version if is_new or waiting else ""


@transaction.atomic
def discard_edit(user: User, match: Match, *, seen: str) -> None:
    _require_seen(user, match, seen)
    drafts.discard_draft(user=user, match=match)


def _require_seen(user: User, match: Match, *versions: str) -> None:
    own = saved_work(drafts.lock_author(user), match)
    if own and own.version not in versions:
        raise drafts.newer_draft()
