"""Takes in a request's body whole, or refuses it.

Django believes Content-Length: without one it reads nothing, and if the sender stops early it
passes on the part that came.
"""

from io import BytesIO

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from gunicorn.http.errors import ParseException

from genius_archive import errors
from genius_archive.base.middleware import Handler


def whole_bodies(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        # Set by a server that finds the end of the body itself, as gunicorn does.
        refusal = _take_in(request) if request.META.get("wsgi.input_terminated") else None
        return get_response(request) if refusal is None else refusal

    return middleware


def _take_in(request: HttpRequest) -> HttpResponseBase | None:
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    declared = int(request.META.get("CONTENT_LENGTH") or 0)
    if declared > most:
        # The page that takes the upload has the better message.
        return None
    try:
        body = request.META["wsgi.input"].read(most + 1)
    except (OSError, ParseException):
        return errors.bad_request(request)
    if len(body) > most:
        return errors.too_large(request)
    if len(body) < declared:
        return errors.bad_request(request)
    request.META["CONTENT_LENGTH"] = str(len(body))
    request._stream = BytesIO(body)
    return None
