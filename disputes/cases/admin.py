"""For looking things up. Hiding is on the site's own pages."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from disputes.admin import LookUp, Row
from disputes.cases.models import Case, CaseAuditEntry, CaseFlag
from genius_archive.accounts.access import moderates

__all__: list[str] = []


class _ForModerators(LookUp[Row]):
    def has_module_permission(self, request: HttpRequest) -> bool:
        return moderates(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return moderates(request)


@admin.register(Case)
class CaseAdmin(_ForModerators[Case]):
    list_display = ["key", "__str__", "author", "hidden", "deleted", "updated"]
    list_select_related = ["author"]
    list_filter = ["hidden", "deleted"]
    search_fields = ["key", "title_ko", "title_en"]


@admin.register(CaseFlag)
class CaseFlagAdmin(_ForModerators[CaseFlag]):
    list_display = ["id", "case", "reporter", "handled", "created"]
    list_filter = ["handled"]


@admin.register(CaseAuditEntry)
class CaseAuditEntryAdmin(_ForModerators[CaseAuditEntry]):
    list_display = ["created", "actor", "action", "case"]
    list_filter = ["action"]
