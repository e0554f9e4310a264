"""What every text that a fan stores goes through."""

import unicodedata

import regex
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from genius_archive.base.refusals import Invalid
from replay.record.reader import CONTROL

__all__ = [
    "ADDRESS_LENGTH",
    "clean_address",
    "clean_text",
    "in_own_language",
    "is_blank",
    "sentence",
    "tidy",
]

ADDRESS_LENGTH = 500

_OVERRIDES = regex.compile(r"[\u202a-\u202e\u2066-\u2069]")
_LINE_BREAK = regex.compile(r"\r\n|[\r\v\f\x85\u2028\u2029]")
_PILE_OF_MARKS = regex.compile(r"[^\P{Mark}\u034f]{30}(?=[^\P{Mark}\u034f])")
# The last three are symbols that fonts draw as nothing.
_VISIBLE = regex.compile(
    r"[^\p{White_Space}\p{Default_Ignorable_Code_Point}\p{Control}\p{Format}\p{Mark}"
    r"\u2800\ufffc\U0001d159]"
)


def tidy(text: str) -> str:
    """Composed (NFC), with one kind of line break and nothing that turns the text around."""
    text = _LINE_BREAK.sub("\n", _OVERRIDES.sub("", text))
    # Composing sorts each run of accents in quadratic time, so long runs are parted (UAX 15).
    return unicodedata.normalize("NFC", _PILE_OF_MARKS.sub("\\g<0>\u034f", text))


def is_blank(text: str) -> bool:
    """Whether a reader would see nothing."""
    return _VISIBLE.search(text) is None


def sentence(value: str, *, field: str, most: int) -> str:
    """A note, reason or title, on one line."""
    value = "" if is_blank(value) else " ".join(tidy(value).split())
    if CONTROL.search(value):
        raise Invalid("not-text", _("This holds control codes, which are not text."), field=field)
    if len(value) > most:
        message = _("Keep it to %(most)d characters. It has %(length)d.")
        raise Invalid("too-long", message % {"most": most, "length": len(value)}, field=field)
    return value


def clean_text(text: str, *, field: str, most: int, required: bool = False) -> str:
    """Text that may run to several lines, such as an argument."""
    text = tidy(text).strip()
    if any(unicodedata.category(c) in ("Cc", "Cs") and c not in "\n\t" for c in text):
        raise Invalid("bad-text", _("The text holds a control character."), field=field)
    if text and is_blank(text):
        raise Invalid("bad-text", _("This holds only invisible characters."), field=field)
    if required and not text:
        raise Invalid("required", _("Write something here."), field=field)
    if len(text) > most:
        message = _("Keep this to %(most)d characters. It has %(length)d.")
        raise Invalid("too-long", message % {"most": most, "length": len(text)}, field=field)
    return text


def clean_address(address: str, *, field: str) -> str:
    if address := clean_text(address, field=field, most=ADDRESS_LENGTH):
        if len(address.split()) > 1:
            message = _(
                "“%(address)s” has a space in it. Give the address alone, and write any space "
                "that belongs to it as %%20."
            )
            raise Invalid("bad-address", message % {"address": address}, field=field)
        try:
            URLValidator(["http", "https"])(address)
        except ValidationError:
            message = _("Give a web address that begins with http:// or https://.")
            raise Invalid("bad-address", message, field=field) from None
    return address


def in_own_language(name: str, text: str) -> dict[str, str]:
    """The columns for a fan's text. It is never translated: readers of both get it as written."""
    is_korean = any("가" <= letter <= "힣" for letter in text)
    return {f"{name}_ko": text if is_korean else "", f"{name}_en": "" if is_korean else text}
