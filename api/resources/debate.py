"""Arguments and votes."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.endpoint import Endpoint, operation
from api.shapes import Body, RowShape, account, number, text
from disputes import moderation
from disputes.arguing import add_argument
from disputes.models import Answer, Argument, Dispute, Vote
from disputes.reviews import waiting_reviews
from disputes.voting import cast_vote
from genius_archive.accounts.access import moderates
from genius_archive.base.refusals import Invalid

Row = TypeVar("Row", bound=Model)


class ArgumentSerializer(RowShape):
    author = account("author")

    class Meta:
        model = Argument
        fields = [
            *("id", "dispute", "ruling", "author", "text", "url", "line", "clause", "answer"),
            *("hidden", "created"),
        ]


class NewArgumentSerializer(Body):
    ruling = number("The ruling that it speaks for.", allow_null=True)
    url = text("A page as evidence.")
    line = number("A line of the record as evidence.", allow_null=True)
    clause = text("A clause as evidence.")
    answer = serializers.SlugField(required=False, allow_null=True, help_text="An answer's id.")
    text = serializers.CharField()


class VoteSerializer(RowShape):
    class Meta:
        model = Vote
        fields = ["id", "dispute", "ruling", "reason", "hidden", "updated"]


class _OwnVoteSerializer(VoteSerializer):
    in_review = serializers.SerializerMethodField(
        help_text="Its hidden reason was rewritten, and waits for a moderator."
    )

    class Meta(VoteSerializer.Meta):
        fields = [*VoteSerializer.Meta.fields, "in_review"]
        ref_name = "OwnVote"

    def get_in_review(self, vote: Vote) -> bool:
        return vote.hidden and waiting_reviews(vote).exists()


class NewVoteSerializer(Body):
    ruling = number("The id of one of the dispute's rulings.", required=True)
    reason = text("Shown on the site with your name.")


def shown(request: Request, rows: QuerySet[Row]) -> QuerySet[Row]:
    """What is hidden exists only for moderators."""
    return rows if moderates(request) else rows.filter(hidden=False)


def _dispute(request: Request, pk: int) -> Dispute:
    return get_object_or_404(shown(request, Dispute.objects.all()), pk=pk)


def _chosen(rows: QuerySet[Row], given: dict[str, Any], field: str) -> None:
    """Puts the row in the place of its id."""
    if given.get(field) is not None:
        given[field] = rows.filter(pk=given[field]).first()
        if given[field] is None:
            raise Invalid(f"no-such-{field}", _("Nothing here has that id."), field=field)


class Arguments(Endpoint):
    @operation("list_arguments", lists=ArgumentSerializer)
    def get(self, request: Request, dispute: int) -> Response:
        """A dispute's arguments, oldest first. One with no author sums up its source."""
        arguments = _dispute(request, dispute).arguments.select_related("author")
        return self.page(shown(request, arguments), ArgumentSerializer)

    @operation(
        "add_argument",
        {201: ArgumentSerializer},
        body=NewArgumentSerializer,
        example={"text": "The announced rules speak only of exchanges."},
        access="account",
    )
    def post(self, request: Request, dispute: int) -> Response:
        """Argue for a ruling, or for none. A repeat returns the first."""
        found = _dispute(request, dispute)
        _chosen(found.rulings.all(), self.body, "ruling")
        _chosen(Answer.objects.all(), self.body, "answer")
        argument = add_argument(user=request.user, dispute=found, **self.body)
        return Response(ArgumentSerializer(argument).data, 201)


class OneArgument(Endpoint):
    @operation("withdraw_argument", {204: None}, access="account")
    def delete(self, request: Request, dispute: int, argument: int) -> Response:
        """Withdraw your own argument, until the dispute closes."""
        arguments = shown(request, _dispute(request, dispute).arguments.all())
        moderation.withdraw(user=request.user, target=get_object_or_404(arguments, pk=argument))
        return Response(status=204)


class Reasons(Endpoint):
    @operation("list_reasons", lists=VoteSerializer)
    def get(self, request: Request, dispute: int) -> Response:
        """The votes that give a reason, without their voters."""
        votes = _dispute(request, dispute).votes.exclude(reason="").order_by("id")
        return self.page(shown(request, votes), VoteSerializer)


class OwnVote(Endpoint):
    @operation("get_vote", _OwnVoteSerializer, access="account")
    def get(self, request: Request, dispute: int) -> Response:
        """Your vote in this dispute."""
        vote = get_object_or_404(_dispute(request, dispute).votes.all(), user=request.user)
        return Response(_OwnVoteSerializer(vote).data)

    @operation(
        "cast_vote",
        _OwnVoteSerializer,
        body=NewVoteSerializer,
        example={"ruling": 1},
        access="account",
    )
    def put(self, request: Request, dispute: int) -> Response:
        """Cast your one vote, or change it."""
        _chosen(_dispute(request, dispute).rulings.all(), self.body, "ruling")
        return Response(_OwnVoteSerializer(cast_vote(user=request.user, **self.body)).data)
