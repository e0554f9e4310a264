"""Where allauth's flows meet our limits and our rules for names and addresses."""

import logging
import unicodedata
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from genius_archive.accounts import mailboxes, names
from genius_archive.accounts.models import User
from genius_archive.base import limits

logger = logging.getLogger(__name__)

LONGEST_NAME = 30
_LONGEST_LOGIN = 320
ADDRESS_NOTICE = "accounts/letters/address_changing"


def normalise(name: str) -> str:
    """One spelling for each name, however the keyboard composed its Hangul."""
    return unicodedata.normalize("NFKC", name)


def _sign_in_name(login: str) -> str:
    # Upper case first, since the database matches names that way: "ı" finds "i".
    return login.upper().casefold()


def recover(*, user: User, **signal: Any) -> None:
    """After a reset, lift the lock on signing in and cancel a change of address."""
    addresses = EmailAddress.objects.filter(user=user)
    for login in (user.username, user.email, *addresses.values_list("email", flat=True)):
        limits.reset(limits.SIGN_IN_BY_NAME, who=_sign_in_name(login))
    if addresses.filter(verified=True).exists():
        addresses.filter(verified=False).delete()


class AccountAdapter(DefaultAccountAdapter):
    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = normalise(username)
        if len(username) > LONGEST_NAME:
            raise ValidationError(_("Use at most %(count)d characters.") % {"count": LONGEST_NAME})
        if names.hides_something(username):
            raise ValidationError(_("Use only letters that can be seen, and no spaces."))
        super().clean_username(username, shallow)
        taken = User.objects.filter(deleted_at=None).values_list("username", flat=True)
        reserved = settings.ACCOUNT_USERNAME_BLACKLIST
        if not shallow and names.looks_like_any(username, [*reserved, *taken]):
            raise ValidationError(_("This looks too much like a name that is taken."))
        return username

    def validate_unique_email(self, email: str) -> str:
        # Anyone can type an address, so only a verified one is taken.
        if EmailAddress.objects.is_verified(email):
            raise self.validation_error("email_taken")
        return email

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        """Only a pending change can be dropped, since that asks for no password."""
        return not email_address.verified and email_address.email != email_address.user.email

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        return mailboxes.claim(email_address) and super().confirm_email(request, email_address)

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        if "username" in credentials:
            credentials["username"] = normalise(credentials["username"][:_LONGEST_LOGIN])
        name = _sign_in_name(credentials.get("email") or credentials.get("username", ""))
        # Counted before the password is tried, so that parallel guesses cannot all slip in.
        limits.spend(limits.SIGN_IN_BY_ADDRESS, who=limits.client_address(request))
        limits.spend(limits.SIGN_IN_BY_NAME, who=name)
        user = super().authenticate(request, **credentials)
        if user is not None:
            limits.reset(limits.SIGN_IN_BY_NAME, who=name)
        return user

    def get_client_ip(self, request: HttpRequest) -> str:
        return limits.client_address(request)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        # A new address may be mistyped: until it is verified, it cannot take the account.
        verified = EmailAddress.objects.filter(user=user, verified=True)
        if not verified or email.lower() in {address.email.lower() for address in verified}:
            super().send_password_reset_mail(user, email, context)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # Whoever takes an account must not be able to silence the warning with other letters.
        is_warning = template_prefix == ADDRESS_NOTICE and context["verified"]
        try:
            if not is_warning:
                limits.spend(limits.MAIL_BY_RECIPIENT, who=mailboxes.mailbox_of(email))
            super().send_mail(template_prefix, email, context)
        except limits.LimitExceeded:
            logger.warning("letter withheld: the recipient has had too many")
            # Said of a reset, this would tell a stranger that the address has an account.
            if "activate_url" in context:
                self._fail(_("This address has had too many letters. Try again in an hour."))
        except OSError:
            logger.exception("letter not sent")
            self._fail(_("The e-mail could not be sent. Try again later."))

    def _fail(self, message: str) -> None:
        if not letter_failed(self.request):
            messages.error(self.request, message)
        self.request.letter_failed = True

    def add_message(self, request: Any, level: int, *args: Any, **kwargs: Any) -> None:
        # allauth would go on to say that the letter was sent.
        unsent = letter_failed(request) or not settings.MAIL_CONFIGURED
        if not (unsent and "account/messages/email_confirmation_sent.txt" in args):
            super().add_message(request, level, *args, **kwargs)


def letter_failed(request: HttpRequest) -> bool:
    return getattr(request, "letter_failed", False)
