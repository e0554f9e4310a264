"""Forms on pages that visitors share, which can hold nobody's token."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt, csrf_protect

View = Callable[..., HttpResponse]


def origin_or_token(view: View) -> View:
    """Takes a form from one of our own pages without a token. Any other still needs one.

    A browser sends `Origin` with every POST, and no page can set it.
    """
    protected = csrf_protect(view)

    @wraps(view)
    def wrapper(request: HttpRequest, /, *args: Any, **kwargs: Any) -> HttpResponse:
        ours = (f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS)
        chosen = view if request.headers.get("Origin") in ours else protected
        return chosen(request, *args, **kwargs)

    return csrf_exempt(wrapper)
