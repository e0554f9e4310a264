"""For looking things up and correcting wording. Hiding and locking are on the site's own pages."""

from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from disputes import models, moderation
from disputes.locks import lock
from genius_archive.accounts.access import require_moderator

Row = TypeVar("Row", bound=Model)
WORDING = ["title_ko", "title_en", "context_ko", "context_en"]


class LookUp(admin.ModelAdmin[Row]):
    """Rows written here would miss the row lock, the tallies and the audit trail."""

    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False


@admin.register(models.Dispute)
class DisputeAdmin(LookUp[models.Dispute]):
    list_display = ["id", "__str__", "match", "status", "vote_count", "locked", "hidden", "shipped"]
    list_filter = ["status", "hidden", "locked", "shipped"]
    search_fields = WORDING
    readonly_fields = ["author", "revision", "line", "clauses", "scenario", "status", "moderate"]
    fields = [*WORDING, *readonly_fields]

    @admin.display(description=_("Moderation"))
    def moderate(self, dispute: models.Dispute) -> str:
        address = reverse("disputes:moderate", args=[models.Part.DISPUTE.value, dispute.pk])
        return format_html('<a href="{}">{}</a>', address, _("Moderate"))

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("disputes.change_dispute")

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if form.changed_data:
            before = lock(obj)
            obj.shipped = False
            # Only these, so that a vote cast meanwhile is not undone.
            obj.save(update_fields=[*WORDING, "search_text", "shipped"])
            moderation.audit(
                actor=require_moderator(request.user),
                target=obj,
                action=models.AuditEntry.Action.EDIT,
                note="\n".join(f"{name}: {getattr(before, name)}" for name in form.changed_data),
            )


@admin.register(models.Ruling)
class RulingAdmin(LookUp[models.Ruling]):
    list_display = ["id", "__str__", "dispute", "breach", "remedy", "vote_count", "hidden"]


@admin.register(models.Argument)
class ArgumentAdmin(LookUp[models.Argument]):
    list_display = ["id", "__str__", "dispute", "author", "hidden"]
    list_select_related = ["dispute", "author"]
    list_filter = ["hidden"]
    search_fields = ["text_ko", "text_en"]


@admin.register(models.Answer)
class AnswerAdmin(LookUp[models.Answer]):
    list_display = ["id", "kind", "revision", "rules_version", "created"]
    list_filter = ["kind"]


@admin.register(models.Flag)
class FlagAdmin(LookUp[models.Flag]):
    list_display = ["__str__", "dispute", "reporter", "handled", "created"]
    list_filter = ["handled"]


@admin.register(models.AuditEntry)
class AuditEntryAdmin(LookUp[models.AuditEntry]):
    list_display = ["created", "actor", "action", "part", "part_id", "dispute"]
    list_filter = ["action"]
