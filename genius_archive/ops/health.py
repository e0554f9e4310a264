"""/healthz: are the database, the broker and at least one worker answering?"""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponseBase, JsonResponse

from genius_archive.base.middleware import Handler
from jobs import broker


def health_middleware(get_response: Handler) -> Handler:
    """Answers ahead of the host and HTTPS checks, since a probe knows only an IP address."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        return health() if request.path in {"/healthz", "/healthz/"} else get_response(request)

    return middleware


def health() -> JsonResponse:
    broker_answers = broker.waiting_messages() is not None
    checks = {
        "database": database_answers(),
        "broker": broker_answers,
        "worker": broker_answers and broker.worker_answers(),
    }
    healthy = all(checks.values())
    body = {name: "ok" if good else "down" for name, good in {"status": healthy, **checks}.items()}
    return JsonResponse(body, status=200 if healthy else 503, headers={"Cache-Control": "no-store"})


def database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True
