"""One mailbox verifies one voter, however its address is spelt and whatever becomes of it."""

from contextlib import suppress
from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import Value
from django.db.models.functions import Replace
from django.utils.crypto import salted_hmac

from genius_archive.accounts.models import Mailbox

_GMAIL = ("gmail.com", "googlemail.com")


def mailbox_of(address: str) -> str:
    """The address without its capitals, its +tag, and the dots that Gmail ignores."""
    name, _, domain = address.lower().rpartition("@")
    name = name.strip('"').partition("+")[0]
    if domain in _GMAIL:
        name, domain = name.replace(".", ""), _GMAIL[0]
    # A domain in Hangul has a second spelling in ASCII.
    with suppress(UnicodeError):
        domain = domain.encode("idna").decode()
    return f"{name}@{domain}"


def is_spent(address: EmailAddress) -> bool:
    """Whether this address's mailbox has verified another account."""
    mailbox = mailbox_of(address.email)
    # An address that a superuser verified, or that predates the secret key, has no digest.
    alike = EmailAddress.objects.alias(bare=Replace("email", Value("."))).filter(
        bare__istartswith=mailbox.rpartition("@")[0].replace(".", ""), verified=True
    )
    return (
        any(mailbox_of(other.email) == mailbox for other in alike.exclude(user=address.user_id))
        or Mailbox.objects.filter(digest=_digest(address)).exclude(user=address.user_id).exists()
    )


def claim(address: EmailAddress) -> bool:
    """Bind the mailbox to this address's account. Of two at once, the primary key picks one."""
    return not is_spent(address) and _bind(address).user_id == address.user_id


def remember(*, instance: EmailAddress, **signal: Any) -> None:
    """Keep the digest of a verified address that is being given up."""
    if instance.verified:
        _bind(instance)


def _bind(address: EmailAddress) -> Mailbox:
    owner = {"user_id": address.user_id}
    return Mailbox.objects.get_or_create(digest=_digest(address), defaults=owner)[0]


def _digest(address: EmailAddress) -> str:
    # Keyed, so that neither the table nor a backup can be searched for a known address.
    return salted_hmac("mailbox", mailbox_of(address.email), algorithm="sha256").hexdigest()
