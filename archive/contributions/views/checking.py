"""“Check my match”: the form, and the wait while a worker reads a long table."""

import secrets
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_safe

from archive.contributions import own_records, uploads
from archive.contributions.inputs import unreadable
from archive.contributions.models import OwnRecord
from archive.contributions.reading import Reading
from archive.contributions.starters import blank_record
from archive.contributions.views.own_records import HOLDER, find_record, holder_of
from archive.contributions.views.parts import located
from archive.games import game_name, say
from archive.spoilers import guard_for
from archive.viewer.loading import sample_timeline
from genius_archive.base.limits import client_address
from genius_archive.base.refusals import NotFound, Refused
from replay.core.registry import game_slugs, get_game
from replay.core.rulebook import rulebook
from replay.record import write_text
from replay.record.lines import usage
from replay.record.reader import MAX_BYTES, too_large

__all__ = ["LARGEST_REQUEST", "check", "reading"]

# A file and a paste, each at the limit, and the form around them.
LARGEST_REQUEST = 2 * MAX_BYTES + 64 * 1024
CORRECTING = ("replace", "version")


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def check(request: HttpRequest) -> HttpResponse:
    """The size is looked at before the CSRF token, since finding the token reads the body."""
    if _is_too_large(request):
        return _form(request, "", unreadable(too_large()))
    return _check(request)


def _is_too_large(request: HttpRequest) -> bool:
    length = request.headers.get("Content-Length", "")
    return length.isdecimal() and int(length) > LARGEST_REQUEST


@csrf_protect
def _check(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request, _starting_text(request))
    if "upload" in request.POST:
        return _go_on(request)
    text, file = request.POST.get("text", ""), request.FILES.get("file")
    content, name = (file.read(MAX_BYTES + 1), file.name or "") if file else (text, "")
    holder = holder_of(request) or secrets.token_urlsafe()
    try:
        address = _store(request, holder, content, name).get_absolute_url()
    except uploads.HandedOver as handed:
        query = _starting_point(request) | _correcting(request.POST)
        address = reverse("contributions:reading", args=[handed.upload.key], query=query)
    except Refused as error:
        return _form(request, text, error, from_file=file is not None)
    request.session[HOLDER] = holder
    return redirect(address)


def _store(
    request: HttpRequest, holder: str, content: bytes | str | Reading, name: str = ""
) -> OwnRecord:
    who: dict[str, Any] = {
        "user": request.user,
        "address": client_address(request),
        "holder": holder,
    }
    given = {"content": content, "name": name, "read": partial(uploads.read_or_hand_over, **who)}
    if "replace" not in request.POST:
        return own_records.check(**who | given)
    version = request.POST.get("version", "")
    row = own_records.correct(key=_starting_key(request), version=version, **who | given)
    messages.success(request, _("The record is corrected. Its address is the same."))
    return row


def _correcting(fields: QueryDict) -> dict[str, str]:
    """What the form said about replacing a kept record."""
    return {name: fields.get(name, "")[:64] for name in CORRECTING if name in fields}


@never_cache
@require_safe
def reading(request: HttpRequest, key: UUID) -> HttpResponse:
    """Once the table is read, this page sends the form again with the upload in its place."""
    upload = uploads.find(key=key, holder=holder_of(request))
    if upload is None:
        return _gone(request)
    action = reverse("contributions:check", query=_starting_point(request))
    fields = list(_correcting(request.GET).items())
    context = {"upload": upload, "action": action, "fields": fields}
    return render(request, "contributions/reading.html", context)


def _go_on(request: HttpRequest) -> HttpResponse:
    holder, upload = holder_of(request), None
    with suppress(ValueError):
        upload = uploads.find(key=UUID(request.POST.get("upload", "")), holder=holder)
    if upload is None:
        return _gone(request)
    try:
        return redirect(_store(request, holder, uploads.outcome(upload)))
    except Refused as error:
        return _form(
            request, upload.text or _kept_text(request), error, from_file=not upload.is_pasted
        )
    finally:
        uploads.discard(upload)


def _gone(request: HttpRequest) -> HttpResponse:
    """No redirect, which the browser would take for acceptance, and so forget what was pasted."""
    message = _(
        "That spreadsheet is no longer waiting. Unless you saw its result, nothing was saved: "
        "please send it again."
    )
    return _form(request, _kept_text(request), NotFound("no-upload", message))


def _kept_text(request: HttpRequest) -> str:
    kept = _kept_record(request)
    return kept.text if kept else ""


def _starting_point(request: HttpRequest) -> dict[str, str]:
    return {name: request.GET.get(name, "") for name in ("from", "game") if name in request.GET}


def _starting_key(request: HttpRequest) -> UUID:
    try:
        return UUID(request.GET.get("from", ""))
    except ValueError as error:
        raise Http404 from error


def _kept_record(request: HttpRequest) -> OwnRecord | None:
    """The visitor's own kept record that the form began from."""
    if "from" not in request.GET or not request.user.is_authenticated:
        return None
    return own_records.kept_by(request.user).filter(pk=_starting_key(request)).first()


def _starting_text(request: HttpRequest) -> str:
    game = request.GET.get("game", "")
    if "from" in request.GET:
        return find_record(request, _starting_key(request)).text
    if game not in game_slugs():
        return ""
    if "example" in request.GET:
        return write_text(sample_timeline(game).record)
    return blank_record(game)


def _form(
    request: HttpRequest, text: str, error: Refused | None = None, *, from_file: bool = False
) -> HttpResponse:
    slug = request.GET.get("game", "")
    context: dict[str, Any] = {
        "text": text,
        "error": error,
        "games": sorted((game_name(game), game) for game in game_slugs()),
        "most_bytes": MAX_BYTES,
        "too_large": say(too_large().problems[0].text),
        "from_file": from_file,
        "start": urlencode({k: v for k, v in request.GET.items() if k not in CORRECTING}),
    }
    if kept := _kept_record(request):
        # Only a fan who has been told of a newer change may save over it.
        told = error is None or getattr(error, "code", "") == "record-changed"
        context |= {"kept": kept, "version": kept.version if told else _version_sent(request)}
    if isinstance(error, Refused) and error.code == "unreadable":
        context["problems"] = located(error.problems, "" if from_file else text)
    if slug in game_slugs():
        verbs, offered = get_game(slug).verb_named, guard_for(request).rules(rulebook(slug)).verbs
        context["slug"] = slug
        context["verbs"] = [(usage(verbs[name]), say(words)) for name, words in offered.items()]
    status = error.status if error else 200
    response = render(request, "contributions/check.html", context, status=status)
    if error and error.retry_after is not None:
        response["Retry-After"] = error.retry_after
    return response


def _version_sent(request: HttpRequest) -> str:
    return "" if _is_too_large(request) else (request.POST or request.GET).get("version", "")
