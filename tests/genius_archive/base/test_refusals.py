"""Every refusal has one root, and is answered wherever it is raised."""

import ast
from importlib import import_module

import pytest
from django.conf import settings

from archive.records.revisions import RefusedRecord, StaleBase
from archive.viewer.player import BadAddress
from genius_archive.base.limits import Limit, LimitExceeded
from genius_archive.base.refusals import NotAllowed, NotFound, Refused, SignInRequired
from tests.api.support import refusal

# These are for whoever runs the site, or stay inside a worker.
NOT_REFUSALS = {
    "BackupError", "ContentError", "LaunchError",
    "Displaced", "Interrupted", "JobError", "LeaseLost", "OutOfTime",
    # No refusal: the page and the API both go on to wait for the worker.
    "HandedOver",
}  # fmt: skip


def site_classes():
    for package in ("api", "archive", "disputes", "genius_archive", "jobs"):
        for path in (settings.BASE_DIR / package).rglob("*.py"):
            module = ".".join(path.relative_to(settings.BASE_DIR).with_suffix("").parts)
            for node in ast.parse(path.read_bytes()).body:
                if isinstance(node, ast.ClassDef) and node.bases:
                    yield getattr(import_module(module.removesuffix(".__init__")), node.name)


def test_every_exception_that_a_request_can_meet_is_a_refusal():
    raised = [one for one in site_classes() if issubclass(one, BaseException)]
    assert {one.__name__ for one in raised if not issubclass(one, Refused)} == NOT_REFUSALS


@pytest.fixture
def refuse_with(db, monkeypatch):
    def install(error):
        def refuse(*_, **__):
            raise error

        monkeypatch.setattr("archive.views.overview.Query", refuse)
        monkeypatch.setattr("api.endpoint.paged", refuse)

    return install


@pytest.mark.parametrize(
    ("error", "status", "code", "page_says_why"),
    [
        (RefusedRecord("It is simulated."), 400, "not-evidence", True),
        (BadAddress("There is no such step."), 400, "bad-address", True),
        (NotAllowed("not-yours", "It is Ann’s."), 403, "not-yours", False),
        (NotFound("not-found", "It is hidden."), 404, "not-found", False),
        (StaleBase(None), 409, "stale-base", True),
        (LimitExceeded(Limit("asking", 1, 90), 90), 429, "limit-reached", True),
    ],
)
def test_pages_and_the_api_answer_a_refusal_alike(
    client, refuse_with, error, status, code, page_says_why
):
    refuse_with(error)
    page, answer = client.get("/search/?q=x"), client.get("/api/v1/episodes/")
    assert (page.status_code, str(error) in page.text) == (status, page_says_why)
    assert refusal(answer) == (status, code, error.field)
    assert page.get("Retry-After") == answer.get("Retry-After") == ("90" if status == 429 else None)


def test_a_page_that_needs_an_account_leads_to_signing_in_and_back(client, refuse_with):
    refuse_with(SignInRequired("sign-in", "Sign in."))
    assert client.get("/search/?q=x")["Location"] == "/accounts/login/?next=/search/%3Fq%3Dx"
