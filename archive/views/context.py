"""What the page frame needs on every page."""

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from archive.spoilers import guard_for

THEME_COOKIE = "theme"
THEMES = ("dark", "light")


def site(request: HttpRequest) -> dict[str, object]:
    theme = request.COOKIES.get(THEME_COOKIE)
    signing_in = request.path.startswith("/accounts/")
    return {
        "guard": SimpleLazyObject(lambda: guard_for(request)),
        "theme": theme if theme in THEMES else THEMES[0],
        "return_to": request.GET.get("next", "/") if signing_in else request.get_full_path(),
    }
