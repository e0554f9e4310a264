"""A board's words, which come from its game's rulebook."""

import re
from string import Formatter
from typing import Any

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

from archive.boards.scene import current_scene

__all__ = ["register", "say", "term"]

register = template.Library()

_ESCAPED_BOLD = re.compile("&lt;(/?b)&gt;")


@register.filter
def term(value: Any) -> str:
    """A name or a game word in the reader's language."""
    return current_scene.get().narrator.term(value)


@register.simple_tag
def say(key: str, **fields: Any) -> SafeString:
    """An entry of the rulebook's `board` section, filled in as an event is.

    The entry may hold `<b>`. All other markup, and all in a field, stays text.
    """
    narrator = current_scene.get().narrator
    where = f"The rulebook of {narrator.game.slug}"
    if key not in narrator.book.board:
        raise LookupError(f"{where} has no “{key}” under “board”.")
    said = []
    for text, field, form, _ in Formatter().parse(narrator.term(narrator.book.board[key])):
        said.append(_ESCAPED_BOLD.sub(r"<\1>", escape(text)))
        if field is None:
            continue
        if field not in fields:
            raise LookupError(f"{where} needs “{field}” for “{key}”, and the board gives none.")
        said.append(escape(narrator.format_field(fields[field], form or "")))
    return SafeString("".join(said))
