"""Every refusal, whoever raised it, in one shape."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import Http404, JsonResponse
from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers
from rest_framework.response import Response

from archive.games import say
from genius_archive.base.refusals import Refused
from replay.core import Problem

Fault = dict[str, Any]


class FaultSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Stable, and the same in every language.")
    message = serializers.CharField()
    field = serializers.CharField(allow_null=True, help_text="As a path: `rulings.0.breach`.")
    line = serializers.IntegerField(allow_null=True, help_text="The line of the record at fault.")
    row = serializers.IntegerField(allow_null=True, help_text="Its row, if the file was a table.")
    typed = serializers.CharField(allow_null=True, help_text="That line or row, as it was typed.")


class ErrorSerializer(FaultSerializer):
    problems = FaultSerializer(many=True, help_text="Every fault that was found: one or more.")


def handle(error: Exception, context: object) -> Response | None:
    if isinstance(error, Refused):
        lines = error.problems
        problems = [_fault(one.code, say(one.text), error.field, one) for one in lines]
        first = _fault(error.code, error, error.field, lines[0] if lines else None)
        response = _respond(error.status, first, problems)
        if error.retry_after is not None:
            response["Retry-After"] = error.retry_after
        return response
    if isinstance(error, exceptions.ValidationError):
        problems = list(_flattened(error.detail, ()))
        return _respond(400, problems[0], problems)
    if isinstance(error, Http404):
        return _respond(404, _fault("not-found", _("There is nothing at this address.")))
    if isinstance(error, SuspiciousOperation):
        return _respond(400, _fault("bad-request", _("The request has too many parts.")))
    if isinstance(error, exceptions.APIException):
        return _respond(error.status_code, next(_flattened(error.detail, ())))
    return None


def plain_response(status: int, code: str, message: str) -> JsonResponse:
    """For what fails outside a route's own handling."""
    fault = _fault(code, message)
    return JsonResponse({**fault, "problems": [fault]}, status=status)


def _respond(status: int, first: Fault, problems: list[Fault] | None = None) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return Response({**first, "problems": problems or [first]}, status, headers=headers)


def _fault(
    code: str, message: object, field: str | None = None, at: Problem | None = None
) -> Fault:
    return {
        "code": code,
        "message": _encodable(str(message)),
        "field": field and _encodable(field),
        "line": at.line if at else None,
        "row": at.row if at else None,
        "typed": _encodable(at.typed) if at and at.typed else None,
    }


def _encodable(text: str) -> str:
    """A message may quote its input, and JSON input may hold half a surrogate pair."""
    return text.encode(errors="replace").decode()


def _flattened(detail: Any, path: tuple[str, ...]) -> Iterator[Fault]:
    if isinstance(detail, dict):
        for name, part in detail.items():
            yield from _flattened(part, path if name == "non_field_errors" else (*path, str(name)))
    elif isinstance(detail, list):
        for index, part in enumerate(detail):
            yield from _flattened(part, path if isinstance(part, str) else (*path, str(index)))
    else:
        yield _fault(detail.code.replace("_", "-"), detail, ".".join(path) or None)
