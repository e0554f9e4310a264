import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]
MAY_BE_FRAMED = "genius_archive.may_be_framed"

logger = logging.getLogger("genius_archive.requests")


def content_security_policy(get_response: Handler) -> Handler:
    """Allow only our own files to run. A view may set a policy of its own."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        policy = settings.CONTENT_SECURITY_POLICY
        if request.META.get(MAY_BE_FRAMED):
            policy = policy.replace("frame-ancestors 'none'", "frame-ancestors *")
        response.setdefault("Content-Security-Policy", policy)
        return response

    return middleware


def allow_framing(request: HttpRequest) -> None:
    """Noted on the request, since a 304 replaces the view's response and most of its headers."""
    request.META[MAY_BE_FRAMED] = True


def log_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        response = get_response(request)
        match = request.resolver_match
        # The links in reset and confirmation letters are secrets, so their pattern is logged.
        is_secret = match is not None and "key" in match.kwargs
        fields = {
            "method": request.method,
            "path": match.route if match and is_secret else request.path,
            "status": response.status_code,
            "ms": round((time.perf_counter() - started) * 1000, 1),
        }
        logger.info("request", extra={"fields": fields})
        return response

    return middleware
