"""The caller: who they are, and how much they may still do."""

from typing import cast

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api import tokens
from api.endpoint import operation
from api.models import Token
from api.resources.export import EXPORTING
from api.resources.records import Private
from api.shapes import Shape
from archive.contributions.own_records import CHECKING
from archive.contributions.proposals import PROPOSING
from archive.contributions.uploads import HANDING_OVER
from archive.contributions.verdicts import SEARCHING
from archive.tables.opening import OPENING
from disputes.answers.asking import QUOTA, REVIEWING
from disputes.arguing import ARGUING
from disputes.cases.writing import CHANGING, STARTING
from disputes.filing import FILING, RIVAL_RULINGS
from disputes.moderation import REPORTING
from disputes.voting import VOTING
from genius_archive.accounts.access import require_account
from genius_archive.base.limits import client_address, remaining

LIMITS = {
    "address": (CHECKING, SEARCHING, EXPORTING, OPENING, REVIEWING, HANDING_OVER),
    "account": (
        *(QUOTA, FILING, RIVAL_RULINGS, ARGUING, VOTING, REPORTING, PROPOSING),
        *(STARTING, CHANGING),
    ),
}


class AccountSerializer(Shape):
    name = serializers.CharField(source="display_name")
    is_moderator = serializers.BooleanField()
    may_vote = serializers.BooleanField(help_text="False until the e-mail address is verified.")


class LimitSerializer(Shape):
    name = serializers.CharField()
    per = serializers.ChoiceField(list(LIMITS))
    count = serializers.IntegerField()
    seconds = serializers.IntegerField()
    remaining = serializers.IntegerField(allow_null=True, help_text="An account's needs a token.")


class Me(Private):
    @operation("get_account", AccountSerializer, access="account")
    def get(self, request: Request) -> Response:
        """The account that your token acts as."""
        return Response(AccountSerializer(request.user).data)


class OwnToken(Private):
    @operation("revoke_token", {204: None}, access="account")
    def delete(self, request: Request) -> Response:
        """Revoke the token that this request carries. A token cannot make another."""
        tokens.revoke(user=require_account(request.user), token=cast(Token, request.auth).pk)
        return Response(status=204)


class Limits(Private):
    @operation("list_limits", lists=LimitSerializer)
    def get(self, request: Request) -> Response:
        """Every limit, and what is left of it for you. The site's pages draw on the same."""
        callers = {"address": client_address(request), "account": request.user.pk}
        rows = [
            vars(limit)
            | {"per": per, "remaining": None if who is None else remaining(limit, who=who)}
            for per, who in callers.items()
            for limit in LIMITS[per]
        ]
        return self.page(rows, LimitSerializer)
