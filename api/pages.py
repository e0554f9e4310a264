"""What is under the API's address and is no operation: its index, schema and two pages."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponsePermanentRedirect,
)
from django.shortcuts import redirect, render
from django.urls import resolve
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api import tokens
from api.endpoint import Endpoint
from api.export.tables import TABLES
from api.models import NAME_LENGTH
from api.resources.account import LIMITS
from api.schema.reference import ROOT, reference
from api.schema.writing import COMMITTED
from genius_archive.accounts.access import require_account
from genius_archive.base.refusals import Refused


@extend_schema(exclude=True)
class Index(Endpoint):
    def get(self, request: Request) -> Response:
        routes = (route for section in reference()["sections"].values() for route in section)
        paths = ["/docs/", "/schema/", *(one["path"] for one in routes if "{" not in one["path"])]
        return Response(
            {path.strip("/"): request.build_absolute_uri(ROOT + path) for path in paths}
        )


@extend_schema(exclude=True)
class Schema(Endpoint):
    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(COMMITTED.read_bytes(), "application/json")


@extend_schema(exclude=True)
class Missing(Endpoint):
    def http_method_not_allowed(
        self, request: HttpRequest, *args: object, **path: object
    ) -> Response:
        raise Http404

    def dispatch(self, request: HttpRequest, *args: object, **path: object) -> HttpResponseBase:
        """Only a slash may be missing. A 308 keeps the method and the body."""
        if resolve(f"{request.path_info}/").url_name != "missing":
            address = request.get_full_path(force_append_slash=True)
            return HttpResponsePermanentRedirect(address, preserve_request=True)
        return super().dispatch(request, *args, **path)


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    site = request.build_absolute_uri("/").rstrip("/")
    return render(
        request,
        "api/reference.html",
        {**reference(), "limits": LIMITS, "tables": TABLES, "site": site},
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def token_list(request: HttpRequest) -> HttpResponse:
    """A new secret is in this one response alone: not in the session, nor in a cookie."""
    user, secret, error = require_account(request.user), None, None
    if request.method == "POST":
        try:
            secret = tokens.make_token(user=user, name=request.POST.get("name", ""))
        except Refused as refusal:
            error = refusal
    context = {"tokens": user.api_tokens.all(), "secret": secret, "error": error}
    status = error.status if error else 200
    return render(request, "api/tokens.html", context | {"most": NAME_LENGTH}, status=status)


@require_POST
@login_required
def revoke_token(request: HttpRequest, token: int) -> HttpResponse:
    tokens.revoke(user=require_account(request.user), token=token)
    messages.success(request, _("The token is revoked."))
    return redirect("api:tokens")
