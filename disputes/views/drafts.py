"""What a fan has typed, carried across a redirect: a sign-in, or another button of the same form.

It lies in the session, so it needs no script.
"""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _

from genius_archive.base.limits import Limit, client_address, spend

_KEY = "draft"
# A stranger's draft costs a session row.
_BY_ADDRESS = Limit("drafts by address", count=60, seconds=3600)
# Several times the longest text that any of these forms accepts.
_MOST_CHARACTERS = 40_000


def keep_draft(request: HttpRequest, page: str, names: list[str] | None = None) -> None:
    """Keep the posted fields, or those named, for the next visit to `page`."""
    sent = {
        name: [value.replace("\0", "") for value in values]
        for name, values in request.POST.lists()
        if name != "csrfmiddlewaretoken" and any(values) and (names is None or name in names)
    }
    if len(str(sent)) > _MOST_CHARACTERS:
        messages.error(request, _("What you wrote was too long to keep. Go back to copy it."))
    elif sent:
        request.session[_KEY] = {"page": page, "sent": sent}


def take_draft(request: HttpRequest, page: str) -> QueryDict | None:
    if not request.user.is_authenticated or request.session.get(_KEY, {}).get("page") != page:
        return None
    draft = QueryDict(mutable=True)
    for name, values in request.session.pop(_KEY)["sent"].items():
        draft.setlist(name, values)
    return draft


def posted_or_kept(request: HttpRequest) -> QueryDict | None:
    """For a form that is sent to its own page."""
    return request.POST if request.method == "POST" else take_draft(request, request.path)


def sign_in_first(request: HttpRequest, page: str, anchor: str = "") -> HttpResponse:
    if request.method == "POST":
        spend(_BY_ADDRESS, who=client_address(request))
        messages.warning(request, _("Nothing was sent. Sign in, and send what you wrote again."))
        keep_draft(request, page)
    return redirect_to_login(page + anchor)
