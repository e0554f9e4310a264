"""Changing a match's record: drafts, proposals, and moderators' decisions."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api import uploads
from api.endpoint import operation
from api.errors import ErrorSerializer
from api.long_tables import read_waiting
from api.resources import checks
from api.resources.jobs import ProgressSerializer
from api.resources.records import Private
from api.shapes import Body, Shape, account, number, page_address, text
from archive.contributions import drafts, proposals
from archive.contributions.models import Proposal
from archive.models import Match, Revision
from genius_archive.accounts.access import require_account
from genius_archive.base.refusals import Invalid

BASE = "The revision that you edited. Null for a match with no record."
VERSION = (
    "The version that you last saw, or empty if you saw no draft. If the draft has changed "
    "since, it is left alone and the answer is 409 `newer-draft`."
)
EXAMPLE = """\
game: sun-moon-star
players: jaekyung, hongchul
source wiki: https://en.wikipedia.org/wiki/The_Genius:_Rule_Breaker
...
check over=yes winners=hongchul @wiki
"""


class ProposalSerializer(checks.Verdict):
    id = serializers.IntegerField()
    match = serializers.CharField(source="match_id")
    base = serializers.IntegerField(source="base.number", allow_null=True)
    author = account("author")
    note = serializers.CharField()
    status = serializers.ChoiceField(Proposal.Status.values)
    is_stale = serializers.BooleanField(help_text="The record has changed under it.")
    reason = serializers.CharField(help_text="The moderator's.")
    revision = serializers.IntegerField(source="revision.number", allow_null=True)
    created = serializers.DateTimeField()
    decided_at = serializers.DateTimeField(allow_null=True)
    page = page_address()


class ProposalDetailSerializer(ProposalSerializer, checks.Findings):
    changes = serializers.SerializerMethodField()
    job = ProgressSerializer(allow_null=True)

    @extend_schema_field(checks.ChangeSerializer(many=True))
    def get_changes(self, proposal: Proposal) -> Any:
        return checks.changes(proposal.base, proposal.text) if proposal.text else []


class ProposedSerializer(ProposalDetailSerializer):
    encoding = serializers.SerializerMethodField(help_text="The file's, unless it was UTF-8.")

    def get_encoding(self, proposal: Proposal) -> str | None:
        encoding: str | None = self.context["encoding"]
        return encoding


class NewProposalSerializer(uploads.RecordSerializer):
    base = number(BASE, required=True, allow_null=True)
    note = text(default="")


class ProposalFilter(Shape):
    match = serializers.SlugField(required=False)
    status = serializers.ChoiceField(Proposal.Status.values, required=False)


class DecisionSerializer(Body):
    reason = text("Needed to decline, or to accept a record that does not hold.", default="")


class DraftSerializer(Shape):
    match = serializers.CharField(source="match_id")
    base = serializers.IntegerField(source="base.number", allow_null=True)
    text = serializers.CharField()
    note = serializers.CharField()
    version = serializers.CharField(help_text="It changes whenever the draft does.")
    updated = serializers.DateTimeField()


class VersionFilter(Shape):
    version = text(VERSION)


class NewDraftSerializer(Body):
    base = number(BASE, required=True, allow_null=True)
    note = text("For the proposal that it becomes. Left out, it stays as it is.")
    version = text(VERSION)
    text = serializers.CharField(trim_whitespace=False, help_text="It need not be readable yet.")


def _base(match: Match, number: int | None) -> Revision | None:
    base = match.revisions.filter(number=number).first() if number else None
    if number and base is None:
        raise Invalid("wrong-base", _("No such match or revision is on record."), field="base")
    return base


def _find(request: Request, pk: int) -> Proposal:
    return get_object_or_404(proposals.visible_to(request.user), pk=pk)


def _show(proposal: Proposal) -> Response:
    return Response(ProposalDetailSerializer(proposal).data)


class Propose(Private):
    parser_classes = uploads.PARSERS

    @operation(
        "propose_record",
        {201: ProposedSerializer, 503: ErrorSerializer},
        body=NewProposalSerializer,
        media=dict.fromkeys(("application/json", "multipart/form-data"), NewProposalSerializer),
        example={"base": 1, "text": EXAMPLE, "note": "Only what the article reports."},
        access="account",
    )
    def post(self, request: Request, match: str) -> Response:
        """Propose a new record, in any spelling. It replaces your waiting one for this match."""
        found, given = get_object_or_404(Match, pk=match), self.body
        record, columns = read_waiting(request, given["content"], given["name"])
        proposal = proposals.propose(
            user=request.user,
            match=found,
            base=_base(found, given["base"]),
            text=columns["text"],
            note=given["note"],
        )
        headers = {"Location": reverse("api:proposal", args=[proposal.pk])}
        data = ProposedSerializer(proposal, context={"encoding": record.original.encoding}).data
        return Response(data, 201, headers=headers)


class Proposals(Private):
    @operation("list_proposals", lists=ProposalSerializer, query=ProposalFilter, access="account")
    def get(self, request: Request) -> Response:
        """Your proposals, oldest first. A moderator gets everyone's."""
        rows = proposals.visible_to(request.user).filter(**self.query).order_by("pk")
        rows = rows.select_related("base", "revision").defer("text", "base__text", "revision__text")
        return self.page(rows, ProposalSerializer)


class OneProposal(Private):
    @operation("get_proposal", ProposalDetailSerializer, access="account")
    def get(self, request: Request, proposal: int) -> Response:
        """One proposal, with its check and its changes."""
        return _show(_find(request, proposal))


class Withdraw(Private):
    @operation("withdraw_proposal", ProposalDetailSerializer, access="account")
    def post(self, request: Request, proposal: int) -> Response:
        """Withdraw your own proposal."""
        return _show(proposals.withdraw(user=request.user, proposal=_find(request, proposal)))


class Rebase(Private):
    @operation("rebase_proposal", ProposalDetailSerializer, access="account")
    def post(self, request: Request, proposal: int) -> Response:
        """Carry a stale proposal over to the current record. Returns the one that now waits."""
        return _show(proposals.rebase(user=request.user, proposal=_find(request, proposal)))


class Accept(Private):
    @operation(
        "accept_proposal",
        ProposalDetailSerializer,
        body=DecisionSerializer,
        example={"reason": "It agrees with the source."},
        access="moderator",
    )
    def post(self, request: Request, proposal: int) -> Response:
        """Make a checked proposal the match's record."""
        found = _find(request, proposal)
        return _show(proposals.accept(user=request.user, proposal=found, **self.body))


class Decline(Private):
    @operation(
        "decline_proposal",
        ProposalDetailSerializer,
        body=DecisionSerializer,
        example={"reason": "The source does not say this."},
        access="moderator",
    )
    def post(self, request: Request, proposal: int) -> Response:
        """Decline a proposal, with the reason."""
        found = _find(request, proposal)
        return _show(proposals.decline(user=request.user, proposal=found, **self.body))


class Drafts(Private):
    @operation("list_drafts", lists=DraftSerializer, access="account")
    def get(self, request: Request) -> Response:
        """Your edits in progress, which are the editor's too."""
        own = require_account(request.user).drafts.select_related("base").order_by("pk")
        return self.page(own, DraftSerializer)


class OneDraft(Private):
    @operation("get_draft", DraftSerializer, access="account")
    def get(self, request: Request, match: str) -> Response:
        """Your draft of this match's record."""
        draft = get_object_or_404(require_account(request.user).drafts.all(), match=match)
        return Response(DraftSerializer(draft).data)

    @operation(
        "save_draft",
        DraftSerializer,
        body=NewDraftSerializer,
        example={"base": 1, "text": EXAMPLE},
        access="account",
    )
    def put(self, request: Request, match: str) -> Response:
        """Save your draft."""
        found = get_object_or_404(Match, pk=match)
        given = {**self.body, "base": _base(found, self.body["base"])}
        draft = drafts.save_draft(user=request.user, match=found, **given)
        return Response(DraftSerializer(draft).data)

    @operation("discard_draft", {204: None}, query=VersionFilter, access="account")
    def delete(self, request: Request, match: str) -> Response:
        """Discard your draft."""
        found = get_object_or_404(Match, pk=match)
        drafts.discard_draft(user=request.user, match=found, **self.query)
        return Response(status=204)
