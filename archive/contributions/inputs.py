"""What every write demands of the words that it stores."""

from django.utils.translation import gettext as _

from archive.games import say
from archive.models import Match, Revision
from genius_archive.base.refusals import Invalid, TooLarge
from replay.core import Unreadable
from replay.record.original import UnreadableFile
from replay.record.reader import CONTROL, MAX_BYTES, MAX_LINES, too_large, too_many_lines
from replay.record.words import split_lines

LIMIT_CODES = ("too-large", "too-many-lines")


def record_text(text: str) -> str:
    """Text that can be stored, readable or not, with one kind of line ending."""
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise unreadable(too_large())
    if CONTROL.search(text):
        raise Invalid("not-text", _("This holds control codes, which are not text."), field="text")
    lines = split_lines(text)
    if len(lines) > MAX_LINES:
        raise unreadable(too_many_lines())
    return "\n".join(lines) + "\n"


def lines_of(text: str) -> list[str]:
    """The lines as the reader numbers them."""
    return split_lines(text)


def unreadable(error: Unreadable) -> Invalid:
    first = error.problems[0]
    if first.code in LIMIT_CODES:
        return TooLarge(first.code, say(first.text), field="text", problems=error.problems)
    notes = error.original.notes() if isinstance(error, UnreadableFile) else []
    message = " ".join([_("This cannot be read as a record."), *map(say, notes)])
    return Invalid("unreadable", message, field="text", problems=error.problems)


def require_own_revision(match: Match, base: Revision | None) -> None:
    if base and base.match_id != match.pk:
        raise Invalid("wrong-base", _("That revision belongs to another match."), field="base")
