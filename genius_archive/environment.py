"""Reads settings from environment variables, with errors that name the variable."""

import os
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

SHORTEST_SECRET = 50
MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def required(name: str) -> str:
    if value := text(name):
        return value
    raise ImproperlyConfigured(f"{name} must be set when GENIUS_ARCHIVE_URL is.")


def whole_number(name: str, default: int, *, least: int = 0) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least}, not {value!r}.")
    return int(value)


def processes() -> int:
    """One a core, from 2 to 4: a container sees every core of its host."""
    return min(4, max(2, os.cpu_count() or 1))


def secret(name: str) -> str:
    value = required(name)
    if len(value) < SHORTEST_SECRET:
        raise ImproperlyConfigured(f"{name} must be at least {SHORTEST_SECRET} random characters.")
    return value


def address(name: str, schemes: tuple[str, ...]) -> SplitResult | None:
    value = text(name)
    if not value:
        return None
    # The message leaves the value out, since it may hold a password.
    refusal = ImproperlyConfigured(
        f"{name} must look like {' or '.join(f'{scheme}://HOST' for scheme in schemes)}."
    )
    try:
        parts = urlsplit(value)
        port = parts.port
    except ValueError:
        raise refusal from None
    if parts.scheme not in schemes or not parts.hostname or port == 0 or parts.path.strip("/"):
        raise refusal
    return parts


def database(url: str) -> dict[str, Any]:
    refusal = ImproperlyConfigured("DATABASE_URL must look like postgresql://USER@HOST/NAME.")
    if not url.startswith(("postgres://", "postgresql://")):
        raise refusal
    try:
        parsed = dict[str, Any](dj_database_url.parse(url, conn_max_age=600))
    except ValueError:
        raise refusal from None
    options = {"connect_timeout": 5, **parsed.get("OPTIONS", {})}
    return {
        **parsed,
        "CONN_HEALTH_CHECKS": True,
        # A cursor outlives its transaction, after which a pooler may hand out another connection.
        "DISABLE_SERVER_SIDE_CURSORS": True,
        "OPTIONS": options,
    }


def broker(url: str) -> str:
    if not url.startswith(("redis://", "rediss://", "redis+socket://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://HOST:PORT/NUMBER.")
    if url.startswith("rediss://"):
        # Left to itself, Celery accepts any certificate.
        server, _, query = url.partition("?")
        checks = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
        return f"{server}?{urlencode(checks | dict(parse_qsl(query)))}"
    return url


def mail(server: SplitResult | None) -> dict[str, Any]:
    """Django's mail settings. With no server, letters are written to the log."""
    if server is None:
        return {"EMAIL_BACKEND": "django.core.mail.backends.console.EmailBackend"}
    return {
        "EMAIL_HOST": server.hostname,
        "EMAIL_PORT": server.port or MAIL_PORTS[server.scheme],
        "EMAIL_HOST_USER": unquote(server.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(server.password or ""),
        "EMAIL_USE_TLS": server.scheme == "smtp+tls",
        "EMAIL_USE_SSL": server.scheme == "smtps",
        "EMAIL_TIMEOUT": 10,
    }
