"""What every route does around its own work. One declaration both checks and documents it."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, Literal, NoReturn, TypeVar, cast

from django.utils import translation
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.permissions import BasePermission, IsAdminUser, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.errors import ErrorSerializer
from api.pagination import PageQuery, Rows, paged
from api.shapes import Shape
from genius_archive.accounts.access import require_moderator
from genius_archive.base.refusals import Invalid, TooLarge
from replay.record.reader import MAX_BYTES

Form = type[serializers.BaseSerializer[Any]]
Handler = TypeVar("Handler", bound=Callable[..., Any])
Access = Literal["anyone", "account", "moderator"]

LANGUAGES = ("en", "ko")
# A record at its limit, with every Korean letter escaped as JSON allows.
LARGEST_REQUEST = 2 * MAX_BYTES + 64 * 1024
REFUSALS = (400, 401, 404, 413)
WRITE_REFUSALS = (403, 409, 415, 429)
POLL_SECONDS = 2
_PERMISSIONS = {"anyone": [], "account": [IsAuthenticated], "moderator": [IsAdminUser]}
_PAGES: dict[Form, Form] = {}


class Endpoint(APIView):
    # The checked query string and body, as the operation declares them.
    query: dict[str, Any]
    body: dict[str, Any]
    paging: dict[str, int]

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {"Allow": ", ".join(self.allowed_methods), "Vary": "Authorization"}

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        if (language := request.query_params.get("lang")) is not None:
            if language not in LANGUAGES:
                raise Invalid("invalid-choice", _("The language is en or ko."), field="lang")
            translation.activate(language)
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and float(length) > LARGEST_REQUEST:
            message = _("The request is too large. The limit for a record is 1 MB.")
            raise TooLarge("too-large", message)
        super().initial(request, *args, **kwargs)

    def get_permissions(self) -> list[BasePermission]:
        """Checked before anything is looked up, so that a refusal tells nothing of what exists."""
        handler = getattr(self, str(self.request.method).lower(), None)
        return [permission() for permission in getattr(handler, "permission_classes", ())]

    def permission_denied(
        self, request: Request, message: str | None = None, code: str | None = None
    ) -> NoReturn:
        """With the codes that the write functions give, where they apply."""
        require_moderator(request.user)
        super().permission_denied(request, message, code)

    def page(self, rows: Rows, form: Form, **context: Any) -> Response:
        page = paged(self.request, rows, **self.paging)
        return Response(page | {"results": form(page["results"], many=True, context=context).data})


def accepted(data: Any, *, poll: str) -> Response:
    """202: a worker has it."""
    return Response(data, 202, headers={"Location": poll, "Retry-After": str(POLL_SECONDS)})


def page_of(form: Form) -> Form:
    """One class a shape, since the schema names each once."""
    fields = {
        "count": serializers.IntegerField(),
        "next": serializers.CharField(allow_null=True),
        "previous": serializers.CharField(allow_null=True),
        "results": form(many=True),
    }
    name = f"{form.__name__.removesuffix('Serializer')}Page"
    return _PAGES.setdefault(form, type(name, (Shape,), fields))


def operation(
    name: str,
    returns: Form | Mapping[Any, Any] | None = None,
    *,
    lists: Form | None = None,
    query: Form | None = None,
    body: Form | None = None,
    media: Mapping[str, Any] | None = None,
    example: Mapping[str, Any] | None = None,
    access: Access = "anyone",
) -> Callable[[Handler], Handler]:
    """`returns` is the shape of a 200, or shapes by status; `lists` that of a page's rows.

    `media` describes a body that comes in more types than JSON.
    """
    answers = dict(returns) if isinstance(returns, Mapping) else {200: returns} if returns else {}
    if lists:
        answers[200] = page_of(lists)
    queries: Sequence[Any] = [form for form in (query, lists and PageQuery) if form]

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def checked(view: Endpoint, request: Request, **path: Any) -> Any:
            given = request.query_params.dict()
            view.query = _valid(query, given) if query and given else {}
            view.paging = _valid(PageQuery, given) if lists and given else {}
            view.body = _valid(body, request.data) if body else {}
            return handler(view, request, **path)

        vars(checked)["permission_classes"] = _PERMISSIONS[access]
        guarded = handler.__name__ != "get" or access == "moderator"
        refusals = dict.fromkeys(REFUSALS + WRITE_REFUSALS * guarded, ErrorSerializer)
        examples = [OpenApiExample("Example", example, request_only=True)] if example else None
        document = extend_schema(
            operation_id=name,
            tags=[handler.__module__.rpartition(".")[2]],
            parameters=queries,
            request=dict(media) if media else body,
            responses=refusals | answers,
            examples=examples,
            extensions={"x-access": access},
        )
        return cast(Handler, document(checked))

    return decorate


def _valid(form: Form, data: Any) -> dict[str, Any]:
    serializer = form(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
