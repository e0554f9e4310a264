"""Reads what a fan has pasted or uploaded into what is stored of it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from archive.contributions.inputs import record_text, unreadable
from genius_archive.base.refusals import Invalid
from replay.core import Unreadable
from replay.record import Record, read_any_text, read_bytes, write_text

__all__ = ["Reader", "Reading", "read_content", "read_for_storing", "reading_of"]


class Reading(NamedTuple):
    record: Record
    # Those of an OwnRecord, which keep each line where its author sees it.
    columns: dict[str, Any]


# Takes the content and its file's name. Raises Refused.
Reader = Callable[[bytes | str, str], Reading]


def read_for_storing(content: bytes | str, name: str) -> Reading:
    """Here and now, however long it takes."""
    if not content or (isinstance(content, str) and content.isspace()):
        raise Invalid("empty", _("Paste a record, or choose a file that holds one."), field="text")
    try:
        return reading_of(read_content(content, name))
    except Unreadable as error:
        raise unreadable(error) from error


def read_content(content: bytes | str, name: str) -> Record:
    """Raises Unreadable."""
    return read_any_text(content, name) if isinstance(content, str) else read_bytes(content, name)


def reading_of(record: Record) -> Reading:
    original = record.original
    about = {key: getattr(original, key) for key in ("rows", "encoding", "sheet", "run_on_rows")}
    columns = {
        "text": record_text("\n".join(original.lines) or write_text(record)),
        "game": record.game.slug,
        "skipped": list(record.skipped),
        "file": {key: value for key, value in about.items() if value},
    }
    return Reading(record, columns)
