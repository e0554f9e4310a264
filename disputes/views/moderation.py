from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from archive.spoilers import guard_for, guard_page
from disputes import moderation
from disputes.forms.taking_part import ModerationForm, ReportForm
from disputes.models import Argument, AuditEntry, Dispute, Flag, Part
from disputes.moderation import Target, dispute_of
from disputes.views.drafts import keep_draft, posted_or_kept, sign_in_first
from genius_archive.accounts.access import moderates, moderator_required, require_moderator
from genius_archive.base.refusals import NotAllowed, Refused, show_refusal

PAGE_SIZE = 30


def _find(request: HttpRequest, part: str, pk: int) -> Target:
    if part not in moderation.MODELS:
        raise Http404
    target = moderation.MODELS[part].objects.filter(pk=pk).first()
    if target is None:
        raise Http404
    if (target.hidden or dispute_of(target).hidden) and not moderates(request):
        raise Http404
    return target


def _about(target: Target, part: str) -> dict[str, object]:
    return {
        "target": target,
        "dispute": dispute_of(target),
        "part": Part(part),
        "quote": moderation.quote(target),
    }


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, part: str, pk: int) -> HttpResponse:
    if not request.user.is_authenticated:
        return sign_in_first(request, request.path)
    target = _find(request, part, pk)
    dispute = dispute_of(target)
    if not guard_for(request).allows(dispute.match.episode):
        return guard_page(request, dispute.match.episode)
    form = ReportForm(posted_or_kept(request), label_suffix="")
    status = 400 if request.method == "POST" else 200
    try:
        if request.method == "POST" and form.is_valid():
            moderation.report(user=request.user, target=target, **form.cleaned_data)
            messages.success(request, _("Thank you. A moderator will look at it."))
            return redirect(dispute)
    except Refused as error:
        status = show_refusal(form, error)
    context = {**_about(target, part), "form": form}
    return render(request, "disputes/report.html", context, status=status)


@require_POST
def withdraw(request: HttpRequest, part: str, pk: int) -> HttpResponse:
    target = _find(request, part, pk)
    if not isinstance(target, Dispute | Argument):
        raise Http404
    address = dispute_of(target).get_absolute_url()
    if not request.user.is_authenticated:
        return sign_in_first(request, address)
    keep_draft(request, address)
    try:
        moderation.withdraw(user=request.user, target=target)
    except NotAllowed:
        raise
    except Refused as error:
        messages.error(request, str(error))
        return redirect(dispute_of(target))
    messages.success(request, _("It is withdrawn."))
    return redirect("disputes:list" if isinstance(target, Dispute) else target.dispute)


@require_safe
@moderator_required
def overview(request: HttpRequest) -> HttpResponse:
    flags = Flag.objects.filter(handled=False).select_related("reporter", "dispute")
    trail = AuditEntry.objects.select_related("actor", "dispute")
    context = {
        "flags": Paginator(flags, PAGE_SIZE).get_page(request.GET.get("flags")),
        "trail": Paginator(trail, PAGE_SIZE).get_page(request.GET.get("trail")),
    }
    return render(request, "disputes/moderation.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def moderate(request: HttpRequest, part: str, pk: int) -> HttpResponse:
    if not request.user.is_authenticated:
        return sign_in_first(request, request.path)
    require_moderator(request.user)
    target = _find(request, part, pk)
    form = ModerationForm(posted_or_kept(request), label_suffix="")
    status = 400 if request.method == "POST" else 200
    try:
        if request.method == "POST" and form.is_valid():
            if entry := moderation.moderate(user=request.user, target=target, **form.cleaned_data):
                messages.success(request, entry.get_action_display())
            else:
                messages.warning(request, _("There was nothing to change, so nothing was noted."))
            return redirect(request.path)
    except Refused as error:
        status = show_refusal(form, error)
    dispute, place = dispute_of(target), moderation.locate(target)
    context = {
        **_about(target, part),
        "form": form,
        "flags": dispute.flags.filter(handled=False, **place).select_related("reporter"),
        "trail": dispute.audit.filter(**place).select_related("actor", "dispute"),
    }
    return render(request, "disputes/moderate.html", context, status=status)
