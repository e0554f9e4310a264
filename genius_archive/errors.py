"""Refusals and failures that no view answered: a page for a person, JSON for a program."""

import sys

from django.contrib.auth.views import redirect_to_login
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from api import errors as api
from archive.views.context import THEME_COOKIE, THEMES
from genius_archive.base.refusals import Refused, SignInRequired


class RefusalMiddleware(MiddlewareMixin):
    """Gives a page to any refusal that the view did not show in a form of its own."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        if isinstance(error, SignInRequired):
            return redirect_to_login(request.get_full_path())
        # These two pages give no reason, which could tell that something private exists.
        page = f"{error.status}.html" if error.status in (403, 404) else "refused.html"
        response = render(request, page, {"error": error}, status=error.status)
        if error.retry_after is not None:
            response["Retry-After"] = error.retry_after
        return response


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return _answer(request, 400, "bad-request", _("We could not read that request"))


def too_large(request: HttpRequest) -> HttpResponse:
    message = _("The request is too large. The limit for a record is 1 MB.")
    return _answer(request, 413, "too-large", message)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        message = _("The site cannot use its database just now. Please try again in a minute.")
        response = _answer(request, 503, "unavailable", message)
        response["Retry-After"] = 60
        return response
    message = _("The fault has been logged. Please try again in a moment.")
    return _answer(request, 500, "server-error", message)


def _answer(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    # The reference and the list of tokens are pages, though they are under /api/.
    is_page = getattr(request.resolver_match, "url_name", "") in {"docs", "tokens", "revoke-token"}
    if request.path.startswith("/api/") and not is_page:
        return api.plain_response(status, code, message)
    theme = request.COOKIES.get(THEME_COOKIE)
    # Without the request, whose session and account would need the database.
    context = {"message": message, "theme": theme if theme in THEMES else None}
    return HttpResponse(render_to_string(f"{status}.html", context), status=status)
