"""Rate limits and quotas, counted by one atomic statement in PostgreSQL."""

import ipaddress
import math
from dataclasses import asdict, dataclass

from django.conf import settings
from django.db import connection, models
from django.db.models.functions import Now
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from genius_archive.base.refusals import Refused

__all__ = ["Allowance", "Limit", "LimitExceeded", "client_address", "remaining", "reset", "spend"]

SPEND = """
    INSERT INTO accounts_allowance AS a (key, used, resets_at)
    VALUES (%(key)s, %(cost)s, statement_timestamp() + %(seconds)s * interval '1 second')
    ON CONFLICT (key) DO UPDATE SET
        used = EXCLUDED.used + CASE WHEN a.resets_at > statement_timestamp() THEN a.used ELSE 0 END,
        resets_at = CASE WHEN a.resets_at > statement_timestamp()
            THEN a.resets_at ELSE EXCLUDED.resets_at END
    WHERE a.resets_at <= statement_timestamp() OR a.used + EXCLUDED.used <= %(count)s
"""


class Allowance(models.Model):
    """How much of one limit one account or address has used."""

    key = models.CharField(primary_key=True, max_length=64)
    used = models.PositiveBigIntegerField()
    resets_at = models.DateTimeField(db_index=True)

    class Meta:
        # That app's migrations make the table, and its `ready` imports this module.
        app_label = "accounts"

    def __str__(self) -> str:
        return self.key


@dataclass(frozen=True)
class Limit:
    """At most `count` units in the `seconds` that follow the first one."""

    name: str
    count: int
    seconds: int


SIGN_IN_BY_ADDRESS = Limit("sign-in by address", count=60, seconds=300)
SIGN_IN_BY_NAME = Limit("sign-in by name", count=10, seconds=300)
SIGN_UP_BY_ADDRESS = Limit("sign-up by address", count=20, seconds=3600)
ACCOUNT_CHANGES_BY_ADDRESS = Limit("account changes by address", count=20, seconds=3600)
MAIL_BY_RECIPIENT = Limit("mail by recipient", count=5, seconds=3600)


class LimitExceeded(Refused):
    status = 429

    def __init__(self, limit: Limit, retry_after: int, cause: str = "") -> None:
        self.limit = limit
        self.retry_after = retry_after
        minutes = math.ceil(retry_after / 60)
        message = ngettext(
            "You have reached the limit for now. Try again in %(minutes)d minute.",
            "You have reached the limit for now. Try again in %(minutes)d minutes.",
            minutes,
        )
        super().__init__("limit-reached", f"{cause} {message % {'minutes': minutes}}".lstrip())


def spend(limit: Limit, *, who: int | str, cost: int = 1, cause: str = "") -> None:
    """Count `cost` against `who`, or raise LimitExceeded and count nothing.

    Inside a transaction the count is undone with it, so a refused write costs nothing.
    `cause` opens the message, where the page does not make plain which limit is meant.
    """
    if cost <= limit.count:
        with connection.cursor() as cursor:
            cursor.execute(SPEND, {"key": key(limit, who), "cost": cost, **asdict(limit)})
            if cursor.rowcount:
                return
    used = current(limit, who)
    wait = (used.resets_at - timezone.now()).total_seconds() if used else limit.seconds
    raise LimitExceeded(limit, retry_after=max(1, math.ceil(wait)), cause=cause)


def remaining(limit: Limit, *, who: int | str) -> int:
    used = current(limit, who)
    return max(0, limit.count - used.used) if used else limit.count


def reset(limit: Limit, *, who: int | str) -> None:
    Allowance.objects.filter(key=key(limit, who)).delete()


def current(limit: Limit, who: int | str) -> Allowance | None:
    return Allowance.objects.filter(key=key(limit, who), resets_at__gt=Now()).first()


def key(limit: Limit, who: int | str) -> str:
    # Keyed hashing keeps addresses and mistyped passwords out of the table and its backups.
    return salted_hmac(limit.name, ascii(str(who)), algorithm="sha256").hexdigest()


def client_address(request: HttpRequest) -> str:
    """The caller's address as our outermost proxy saw it; for IPv6, its /64 network.

    A caller can put anything at the left of X-Forwarded-For, so we count from the right.
    """
    peer: str = request.META.get("REMOTE_ADDR", "")
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    trusted = 0 < settings.TRUSTED_PROXIES <= len(forwarded)
    for candidate in (forwarded[-settings.TRUSTED_PROXIES].strip() if trusted else peer, peer):
        try:
            address = ipaddress.ip_address(candidate)
        except ValueError:
            continue
        if isinstance(address, ipaddress.IPv6Address):
            return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), False))
        return str(address)
    return peer
