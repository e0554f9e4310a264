from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from disputes.cases.listing import find_case
from disputes.cases.models import CaseAuditEntry, CaseFlag
from disputes.cases.moderation import moderate_case, quote, report_case
from disputes.cases.views.browsing import guarded
from disputes.forms.taking_part import ModerationForm, ReportForm
from disputes.views.drafts import posted_or_kept, sign_in_first
from genius_archive.accounts.access import moderator_required, require_moderator
from genius_archive.base.refusals import Refused, show_refusal

__all__ = ["moderate", "overview", "report"]

PAGE_SIZE = 30


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, slug: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return sign_in_first(request, request.path)
    case = find_case(request, slug)
    if hidden := guarded(request, case):
        return hidden
    form = ReportForm(posted_or_kept(request), label_suffix="")
    status = 400 if request.method == "POST" else 200
    try:
        if request.method == "POST" and form.is_valid():
            report_case(user=request.user, case=case, **form.cleaned_data)
            messages.success(request, _("Thank you. A moderator will look at it."))
            return redirect(case)
    except Refused as error:
        status = show_refusal(form, error)
    context = {"case": case, "quote": quote(case), "form": form}
    return render(request, "cases/report.html", context, status=status)


@require_safe
@moderator_required
def overview(request: HttpRequest) -> HttpResponse:
    flags = CaseFlag.objects.filter(handled=False).select_related("reporter", "case")
    trail = CaseAuditEntry.objects.select_related("actor", "case")
    context = {
        "flags": Paginator(flags, PAGE_SIZE).get_page(request.GET.get("flags")),
        "trail": Paginator(trail, PAGE_SIZE).get_page(request.GET.get("trail")),
    }
    return render(request, "cases/moderation.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def moderate(request: HttpRequest, slug: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return sign_in_first(request, request.path)
    require_moderator(request.user)
    case = find_case(request, slug, even_deleted=True)
    form = ModerationForm(posted_or_kept(request), label_suffix="")
    form.fields["note"].help_text = _("Kept in the audit trail.")
    status = 400 if request.method == "POST" else 200
    try:
        if request.method == "POST" and form.is_valid():
            if entry := moderate_case(user=request.user, case=case, **form.cleaned_data):
                messages.success(request, entry.get_action_display())
            else:
                messages.warning(request, _("There was nothing to change, so nothing was noted."))
            return redirect(request.path)
    except Refused as error:
        status = show_refusal(form, error)
    context = {
        "case": case,
        "quote": quote(case),
        "form": form,
        "flags": case.flags.filter(handled=False).select_related("reporter"),
        "trail": case.audit.select_related("actor", "case"),
    }
    return render(request, "cases/moderate.html", context, status=status)
