from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from genius_archive.base.limits import LimitExceeded


class LimitMiddleware(MiddlewareMixin):
    """Turns a LimitExceeded that escapes any view into a 429 page."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, LimitExceeded):
            return None
        response = render(request, "accounts/limited.html", {"reason": error}, status=429)
        response["Retry-After"] = error.retry_after
        return response
