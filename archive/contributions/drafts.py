"""A fan's edit in progress: one for each match."""

from django.db import transaction
from django.utils.translation import gettext as _

from archive.contributions.inputs import record_text, require_own_revision
from archive.contributions.models import NOTE_LENGTH, Draft
from archive.contributions.verdicts import drop_jobs
from archive.models import Match, Revision
from genius_archive.accounts.access import Visitor, require_account
from genius_archive.accounts.models import User
from genius_archive.base.refusals import Conflict
from genius_archive.base.text import sentence


def lock_author(user: Visitor) -> User:
    """One account's writes take turns, so that none rests on a draft that has just changed."""
    author = require_account(user)
    User.objects.select_for_update(no_key=True).only("pk").get(pk=author.pk)
    return author


@transaction.atomic
def save_draft(
    *,
    user: Visitor,
    match: Match,
    base: Revision | None,
    text: str,
    note: str | None = None,
    version: str | None = None,
) -> Draft:
    """Without a `note`, the draft keeps its own. With a `version`, no other is overwritten."""
    author, text = lock_author(user), record_text(text)
    require_own_revision(match, base)
    own = Draft.objects.filter(author=author, match=match)
    stored = own.first()
    draft = stored or Draft(author=author, match=match, game=match.game)
    before = draft.version
    is_edited = (draft.text, draft.base_id) != (text, base and base.pk)
    draft.text, draft.base = text, base
    if note is not None:
        draft.note = sentence(note, field="note", most=NOTE_LENGTH)
    if stored and draft.version == before:
        return draft
    if stored and version not in (None, before):
        raise newer_draft()
    if is_edited:
        drop_jobs(own)
        draft.game, draft.findings, draft.job = match.game, None, None
    # A new note alone must not undo a check that has finished meanwhile.
    draft.save(update_fields=None if is_edited else ["note", "updated"])
    return draft


@transaction.atomic
def discard_draft(*, user: Visitor, match: Match, version: str | None = None) -> None:
    own = Draft.objects.filter(author=lock_author(user), match=match)
    if version is not None and any(draft.version != version for draft in own):
        raise newer_draft()
    drop_jobs(own)
    own.delete()


def newer_draft() -> Conflict:
    message = _("Your draft has been changed somewhere else since you last saw it.")
    return Conflict("newer-draft", message, field="version")
