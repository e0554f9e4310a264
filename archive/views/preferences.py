"""Theme, language and the spoiler guard: plain forms that need no account and no script."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from archive.models import Season
from archive.spoilers import WHOLE, SpoilerGuard, guard_for, remember, save_guard
from archive.views.context import THEME_COOKIE, THEMES
from genius_archive.base.csrf import origin_or_token


def _way_back(request: HttpRequest) -> str:
    address = request.POST.get("next") or request.GET.get("next") or ""
    ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if ours else "/"


@origin_or_token
@require_POST
def preferences(request: HttpRequest) -> HttpResponse:
    response = HttpResponseRedirect(_way_back(request))
    if (theme := request.POST.get("theme", "")) in THEMES:
        remember(response, THEME_COOKIE, theme)
    if (language := request.POST.get("language", "")) in dict(settings.LANGUAGES):
        remember(response, settings.LANGUAGE_COOKIE_NAME, language)
    return response


@origin_or_token
@require_http_methods(["GET", "HEAD", "POST"])
def spoilers(request: HttpRequest) -> HttpResponse:
    guard = _choice(request)
    if guard.chosen:
        response = HttpResponseRedirect(_way_back(request))
        save_guard(request=request, response=response, guard=guard)
        return response
    refused = request.method == "POST"
    context = {
        "seasons": Season.objects.prefetch_related("episodes"),
        "next": _way_back(request),
        "refused": refused,
    }
    return render(request, "archive/spoilers.html", context, status=400 if refused else 200)


def _choice(request: HttpRequest) -> SpoilerGuard:
    """What a button or the menus say, or no choice if it cannot be read."""
    if "watched" in request.POST:
        return SpoilerGuard.parse(request.POST["watched"])
    one_more = "caught-up" in request.POST
    typed = request.POST.getlist("caught-up" if one_more else "last")
    if not typed or not all(re.fullmatch("[1-9][0-9]{2,3}", position) for position in typed):
        return SpoilerGuard()
    if one_more:
        return guard_for(request).cautious.having_watched(int(typed[-1]))
    last = dict(divmod(int(position), 100) for position in typed)
    if set(last.values()) == {WHOLE} and not Season.objects.exclude(number__in=last).exists():
        return SpoilerGuard(chosen=True)
    return SpoilerGuard.by_season(last)
