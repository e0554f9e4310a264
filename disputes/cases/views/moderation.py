from functools import partial

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from disputes.cases.listing import find_case
from disputes.cases.models import CaseAuditEntry, CaseFlag
from disputes.cases.moderation import moderate_case, quote, report_case
from disputes.cases.views.browsing import guarded
from disputes.forms.taking_part import ModerationForm
from disputes.views.drafts import posted_or_kept, sign_in_first
from disputes.views.moderation_pages import moderator_page, queue_page, report_page
from genius_archive.accounts.access import moderator_required, require_moderator

__all__ = ["moderate", "overview", "report"]


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, slug: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return sign_in_first(request, request.path)
    case = find_case(request, slug)
    if hidden := guarded(request, case):
        return hidden
    context = {"case": case, "quote": quote(case)}
    send = partial(report_case, case=case)
    return report_page(request, send, case.get_absolute_url(), "cases/report.html", context)


@require_safe
@moderator_required
def overview(request: HttpRequest) -> HttpResponse:
    flags = CaseFlag.objects.select_related("case")
    trail = CaseAuditEntry.objects.select_related("case")
    return queue_page(request, flags, trail, "cases/moderation.html")


@require_http_methods(["GET", "HEAD", "POST"])
def moderate(request: HttpRequest, slug: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return sign_in_first(request, request.path)
    require_moderator(request.user)
    case = find_case(request, slug, even_deleted=True)
    form = ModerationForm(posted_or_kept(request), label_suffix="")
    form.fields["note"].help_text = _("Kept in the audit trail.")
    context = {
        "case": case,
        "quote": quote(case),
        "form": form,
        "flags": case.flags.filter(handled=False).select_related("reporter"),
        "trail": case.audit.select_related("actor", "case"),
    }
    return moderator_page(
        request, partial(moderate_case, case=case), "cases/moderate.html", context
    )
