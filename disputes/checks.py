"""The checks that every write begins with."""

import unicodedata

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from archive.refusals import Conflict, Invalid
from disputes.models import Dispute
from disputes.models.disputes import ADDRESS_LENGTH
from genius_archive.accounts.text import is_blank, tidy


def lock(dispute: Dispute) -> Dispute:
    """The dispute as it is now. Every write to it or its parts holds this one row lock."""
    return Dispute.objects.select_for_update(no_key=True).get(pk=dispute.pk)


def lock_open(dispute: Dispute) -> Dispute:
    """The deadline counts from the moment it passes, whether or not anything has closed it."""
    dispute = lock(dispute)
    if dispute.hidden or dispute.locked:
        raise Conflict("locked", _("This dispute is locked."))
    if not dispute.is_open:
        raise Conflict("closed", _("This dispute has closed."))
    return dispute


def clean_text(text: str, *, field: str, most: int, required: bool = False) -> str:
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
