"""Who is asking, and what moderators may do."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

from django.contrib.auth.backends import BaseBackend
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from genius_archive.accounts.models import User
from genius_archive.base.refusals import NotAllowed, SignInRequired

Visitor: TypeAlias = User | AnonymousUser
View = Callable[..., HttpResponse]
MODERATED_APPS = frozenset({"archive", "disputes"})


def require_account(user: Visitor | None) -> User:
    if not isinstance(user, User) or not user.is_active:
        raise SignInRequired("sign-in", _("Sign in to do this."))
    return user


def require_moderator(user: Visitor | None) -> User:
    account = require_account(user)
    if not account.is_moderator:
        raise NotAllowed("moderators-only", _("Only a moderator can do this."))
    return account


def moderates(request: HttpRequest) -> bool:
    return bool(getattr(request.user, "is_moderator", False))


def moderator_required(view: View) -> View:
    """Ask a stranger to sign in, and refuse a fan."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not isinstance(request.user, User):
            return redirect_to_login(request.get_full_path())
        require_moderator(request.user)
        return view(request, *args, **kwargs)

    return guarded


class ModeratorBackend(BaseBackend):
    """Moderators edit content in the admin. Only superusers manage accounts."""

    def has_module_perms(self, user_obj: Any, app_label: str) -> bool:
        return isinstance(user_obj, User) and user_obj.is_moderator and app_label in MODERATED_APPS

    def has_perm(self, user_obj: Any, perm: str, obj: Any = None) -> bool:
        return self.has_module_perms(user_obj, perm.partition(".")[0])
