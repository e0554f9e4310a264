"""The one way in which a match's record changes."""

from django.db import transaction
from django.utils.translation import gettext as _

from archive.games import game_name, say
from archive.models import Match, Revision
from archive.reports import queue_check
from genius_archive.accounts.models import User
from genius_archive.base.refusals import Conflict, Invalid
from replay.core import Problem, Unreadable
from replay.record import Record, read_text


class RefusedRecord(Invalid):
    """The text cannot stand as the record of this match. `problems` has any lines at fault."""

    def __init__(self, message: str, problems: tuple[Problem, ...] = ()) -> None:
        super().__init__("not-evidence", message, field="text", problems=problems)


class StaleBase(Conflict):
    """Someone else revised the record first."""

    def __init__(self, current: Revision | None) -> None:
        super().__init__("stale-base", _("The record has changed since this edit began."))
        self.current = current


def read_evidence(text: str, *, game: str) -> Record:
    """Read a record that claims to say what happened in a match of this game."""
    try:
        record = read_text(text)
    except Unreadable as error:
        raise RefusedRecord(" ".join(map(_located, error.problems)), error.problems) from error
    if record.game.slug != game:
        raise RefusedRecord(
            _("This is a record of %(found)s, but the match is %(game)s.")
            % {"found": game_name(record.game.slug), "game": game_name(game)}
        )
    if record.origin or record.has_filled:
        raise RefusedRecord(
            _("The archive holds only evidence. This record is simulated or has filled-in parts.")
        )
    return record


def _located(problem: Problem) -> str:
    if not problem.line:
        return say(problem.text)
    return _("Line %(line)d: %(message)s") % {"line": problem.line, "message": say(problem.text)}


@transaction.atomic
def add_revision(
    *,
    match: Match,
    text: str,
    base: Revision | None,
    author: User | None = None,
    note: str = "",
    shipped: bool = False,
) -> Revision:
    """Make `text` the match's record, and queue its check.

    `base` is the revision that the text was written against, and must still be the current one.
    """
    read_evidence(text, game=match.game)
    current = Match.objects.select_for_update(no_key=True).get(pk=match.pk).current
    if current != base:
        raise StaleBase(current)
    revision = Revision.objects.create(
        match=match,
        number=current.number + 1 if current else 1,
        text=text,
        parent=current,
        author=author,
        shipped=shipped,
        note=note,
    )
    match.current = revision
    match.save(update_fields=["current"])
    queue_check(revision=revision, background=shipped)
    return revision
