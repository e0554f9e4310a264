from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from genius_archive.accounts.deletion import delete_account, losses
from genius_archive.accounts.models import User


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    """Deleting here anonymises, since removing the row would change closed tallies."""

    list_display = ["username", "email", "is_active", "is_staff", "date_joined"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(deleted_at=None)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        listed = [part for user in objs for part in (str(user), losses(user=user)) if part]
        return listed, {}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(user=obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            delete_account(user=user)
