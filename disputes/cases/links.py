"""From a pasted link to the dispute, ruling or answer that it names. Nothing is fetched."""

import re
from typing import TypeAlias
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import validate_host
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from archive.models import Match
from disputes.models import Answer, Dispute, Ruling
from genius_archive.base.refusals import Invalid
from genius_archive.base.text import ADDRESS_LENGTH, clean_text

__all__ = ["Gathered", "find_gathered", "link_to", "match_of", "nothing_there", "private_answer"]

Gathered: TypeAlias = Dispute | Ruling | Answer
_RULING = re.compile(r"ruling-([0-9]{1,18})")


def link_to(target: Gathered) -> str:
    if isinstance(target, Ruling):
        return f"{target.dispute.get_absolute_url()}#ruling-{target.pk}"
    return target.get_absolute_url()


def match_of(target: Gathered) -> Match | None:
    if isinstance(target, Answer):
        return target.revision.match if target.revision else None
    return target.match if isinstance(target, Dispute) else target.dispute.match


def find_gathered(link: str) -> Gathered:
    """Raises Invalid. What is hidden or private is refused just as what does not exist."""
    link = clean_text(link, field="link", most=ADDRESS_LENGTH, required=True)
    try:
        # An address bar may leave out the scheme.
        parts = urlsplit(link if link.startswith("/") or "://" in link else f"//{link}")
        page = resolve(f"{parts.path.rstrip('/')}/")
    except (ValueError, Resolver404):
        raise _not_a_link() from None
    # Another copy of the site has other disputes under the same numbers.
    host = re.sub(r":[0-9]*$", "", parts.netloc.lower())
    if host and not validate_host(host, settings.ALLOWED_HOSTS):
        raise _not_a_link()
    found: Gathered | None
    if page.view_name == "lab:record-answer":
        raise private_answer()
    if page.view_name == "disputes:answer":
        found = Answer.under(None).filter(pk=page.kwargs["pk"]).first()
    elif page.view_name == "disputes:dispute":
        found = Dispute.objects.filter(pk=page.kwargs["pk"], hidden=False).first()
        if found and (ruling := _RULING.fullmatch(parts.fragment)):
            found = found.rulings.filter(pk=ruling[1]).first()
    else:
        raise _not_a_link()
    if found is None:
        raise nothing_there()
    return found


def nothing_there() -> Invalid:
    message = _("There is no dispute, ruling or public answer at that link.")
    return Invalid("nothing-there", message, field="link")


def private_answer() -> Invalid:
    message = _("An answer about a fan’s own record cannot go in a case, which anyone can read.")
    return Invalid("private-answer", message, field="link")


def _not_a_link() -> Invalid:
    message = _("Paste the link to a dispute, a ruling or an answer on this site.")
    return Invalid("bad-link", message, field="link")
