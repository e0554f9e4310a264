"""Room on Python's own call stack for a whole request.

CPython keeps frames in blocks of 16 KB. It maps a new block for a call that does not fit, and
unmaps it when that call returns. A template is drawn at about that depth, and a replay page would
do both 300 times, in a quarter of its time. A frame too large for a block gets one of
twice its size, and the calls under it use the rest.
"""

from django.http import HttpRequest, HttpResponseBase

from genius_archive.base.middleware import Handler

__all__ = ["roomy_stack"]

# Half a megabyte. Pages of it that no call reaches are never touched.
SLOTS = 1 << 16


def roomy_stack(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        return get_response(request)

    middleware.__code__ = middleware.__code__.replace(co_stacksize=SLOTS)
    return middleware
