"""Making, revoking and recognising tokens."""

import hashlib
import secrets
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from api.models import NAME_LENGTH, Token
from genius_archive.accounts.deletion import deletion_planned
from genius_archive.accounts.models import User
from genius_archive.base.refusals import Conflict, Invalid
from genius_archive.base.text import sentence

# Lets a secret scanner recognise one that has leaked.
PREFIX = "garnet_"
MOST_TOKENS = 20


@transaction.atomic
def make_token(*, user: User, name: str) -> str:
    """Returns the secret, which cannot be read again."""
    if not (name := sentence(name, field="name", most=NAME_LENGTH)):
        raise Invalid("required", _("Give the token a name."), field="name")
    own = User.objects.select_for_update(no_key=True).get(pk=user.pk).api_tokens
    if own.filter(name=name).exists():
        raise Conflict("same-name", _("You already have a token of that name."), field="name")
    if own.count() >= MOST_TOKENS:
        message = _("You can have up to %(most)d tokens. Revoke one first.")
        raise Conflict("too-many-tokens", message % {"most": MOST_TOKENS})
    secret = PREFIX + secrets.token_urlsafe(32)
    own.create(name=name, digest=_digest(secret), ending=secret[-4:])
    return secret


def revoke(*, user: User, token: int) -> None:
    user.api_tokens.filter(pk=token).delete()


def revoke_all(*, user: User, **signal: Any) -> None:
    user.api_tokens.all().delete()


@receiver(deletion_planned)
def _losses(*, user: User, **signal: Any) -> list[str]:
    count = user.api_tokens.count()
    message = ngettext(
        "%(count)d API token will stop working.", "%(count)d API tokens will stop working.", count
    )
    return [message % {"count": count}] if count else []


def recognise(secret: str) -> Token | None:
    usable = Token.objects.select_related("user").filter(user__is_active=True)
    token, today = usable.filter(digest=_digest(secret)).first(), timezone.localdate()
    if token and token.last_used != today:
        Token.objects.filter(pk=token.pk).update(last_used=today)
    return token


def _digest(secret: str) -> str:
    """A fast hash is enough for 256 random bits."""
    return hashlib.sha256(secret.encode()).hexdigest()
