"""Why a request was refused. `str()` of each is a sentence in the reader's language.

Every refusal descends from `Refused`. Code tells them apart by class or `code`, never by sentence.
One that no view catches is answered by `genius_archive.errors` or, in the API, by `api.errors`.
"""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404

from replay.core import Problem

__all__ = [
    "Conflict",
    "Invalid",
    "NotAllowed",
    "NotFound",
    "Refused",
    "SignInRequired",
    "TooLarge",
    "Unavailable",
    "show_refusal",
]


class Refused(Exception):
    """`code` is stable, `field` names the argument at fault, and `problems` any lines at fault."""

    status = 400
    # In seconds, where waiting may help.
    retry_after: int | None = None

    def __init__(
        self,
        code: str,
        message: str,
        *,
        field: str | None = None,
        problems: tuple[Problem, ...] = (),
    ) -> None:
        super().__init__(message)
        self.code = code
        self.field = field
        self.problems = problems


class Invalid(Refused):
    """The input is wrong, whoever sends it and whenever."""


class SignInRequired(Refused):
    status = 401


class NotAllowed(Refused, PermissionDenied):
    status = 403


class NotFound(Refused, Http404):
    """Also for what exists but is someone else's, so that the answer tells nothing."""

    status = 404


class Conflict(Refused):
    """The state of the record, the proposal or the dispute rules it out."""

    status = 409


class TooLarge(Invalid):
    status = 413


class Unavailable(Refused):
    """Nothing is wrong with the request, and nothing was stored. It may be sent again."""

    status = 503
    retry_after = 10


def show_refusal(form: forms.Form, error: Refused) -> int:
    """Keeps what the fan typed on the page, and gives the status to answer with."""
    form.add_error(error.field if error.field in form.fields else None, str(error))
    return error.status
