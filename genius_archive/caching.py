"""Who may keep a response: a shared cache only if it is known to be the same for everyone.

"Everyone" is every anonymous visitor with that address, language, theme and spoiler setting.
`ops/nginx.conf` keys its cache on just those, so the two files change together.
"""

from contextvars import ContextVar

from django.conf import settings
from django.db.models.signals import post_init
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_cache_control, patch_vary_headers

from archive import spoilers
from archive.views.context import THEME_COOKIE
from genius_archive.base.middleware import Handler
from jobs.models import Job, Status

# The longest that a shared cache goes on showing what has since been hidden or corrected.
SHARED_SECONDS = 60
# A route that is not named here is private.
SHARED_ROUTES = frozenset(
    {
        "analytics:disputes",
        "analytics:game",
        "analytics:home",
        "analytics:match",
        "analytics:sample",
        "analytics:scan",
        "archive:episode",
        "archive:episodes",
        "archive:errata",
        "archive:evidence",
        "archive:game",
        "archive:games",
        "archive:help-wanted",
        "archive:home",
        "archive:match",
        "archive:match-embed",
        "archive:match-record",
        "archive:people",
        "archive:person",
        "archive:sample",
        "archive:sample-embed",
        "archive:sample-record",
        "archive:search",
        "archive:season",
        "archive:spoilers",
        "cases:case",
        "cases:list",
        "contributions:history",
        "contributions:revision",
        "disputes:answer",
        "disputes:dispute",
        "disputes:feed",
        "disputes:list",
        "disputes:own-feed",
        "lab:fan-question",
        "lab:home",
        "robots",
        "sitemap",
    }
)
# The last changes no shared page: one that shows a token also sets this cookie.
ANONYMOUS_COOKIES = frozenset(
    {settings.LANGUAGE_COOKIE_NAME, THEME_COOKIE, spoilers.COOKIE, settings.CSRF_COOKIE_NAME}
)
CREDENTIALS = ("HTTP_AUTHORIZATION", "HTTP_X_SEAT")
VARY = ("Accept-Encoding", "Accept-Language", "Cookie")

_waits_on_a_job: ContextVar[bool] = ContextVar("waits_on_a_job", default=False)


@receiver(post_init, sender=Job)
def _notice_job(instance: Job, **_signal: object) -> None:
    """Reading or making a job that is not done keeps the page private, so no view can forget to."""
    # Not `instance.status`, which would fetch a deferred column.
    if vars(instance).get("status") != Status.DONE:
        _waits_on_a_job.set(True)


def cache_policy(get_response: Handler) -> Handler:
    """Stands outside whatever sets a cookie or makes a 304, to judge the finished response."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        _waits_on_a_job.set(False)
        if tags := request.META.get("HTTP_IF_NONE_MATCH"):
            # WhiteNoise would not know its own tag again once gzip has made it weak.
            request.META["HTTP_IF_NONE_MATCH"] = tags.replace('W/"', '"')
        response = get_response(request)
        if tag := response.get("ETag"):
            # Gzip marks only what it compresses, but a 304 must repeat the 200's tag and Vary.
            patch_vary_headers(response, ["Accept-Encoding"])
            if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
                response["ETag"] = "W/" + tag.removeprefix("W/")
        if request.resolver_match or "Cache-Control" not in response:
            _mark(request, response)
        return response

    return middleware


def _mark(request: HttpRequest, response: HttpResponseBase) -> None:
    if _is_shared(request, response):
        patch_vary_headers(response, VARY)
        # A browser asks each time, and so is never staler than the shared cache.
        response["Cache-Control"] = f"public, max-age=0, must-revalidate, s-maxage={SHARED_SECONDS}"
    elif settings.SESSION_COOKIE_NAME in request.COOKIES:
        # Or the Back button would show it to the next person, after signing out.
        patch_cache_control(response, private=True, no_store=True)
    else:
        patch_cache_control(response, private=True, no_cache=True)


def _is_shared(request: HttpRequest, response: HttpResponseBase) -> bool:
    return (
        request.method in ("GET", "HEAD")
        and request.resolver_match is not None
        and request.resolver_match.view_name in SHARED_ROUTES
        and request.COOKIES.keys() <= ANONYMOUS_COOKIES
        and not any(name in request.META for name in CREDENTIALS)
        and response.status_code in (200, 304)
        and not response.cookies
        and "Cache-Control" not in response
        and all(name.strip() in VARY for name in response.get("Vary", "Cookie").split(","))
        and not _waits_on_a_job.get()
    )
