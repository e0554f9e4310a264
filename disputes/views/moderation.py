from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from archive.spoilers import guard_for, guard_page
from disputes import moderation
from disputes.forms.taking_part import ModerationForm
from disputes.models import Argument, AuditEntry, Dispute, Flag, Part
from disputes.moderation import Target, dispute_of
from disputes.views.drafts import keep_draft, posted_or_kept, sign_in_first
from disputes.views.moderation_pages import moderator_page, queue_page, report_page
from genius_archive.accounts.access import moderates, moderator_required, require_moderator
from genius_archive.base.refusals import NotAllowed, Refused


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
    send, back = partial(moderation.report, target=target), dispute.get_absolute_url()
    return report_page(request, send, back, "disputes/report.html", _about(target, part))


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
    flags = Flag.objects.select_related("dispute")
    trail = AuditEntry.objects.select_related("dispute")
    return queue_page(request, flags, trail, "disputes/moderation.html")


@require_http_methods(["GET", "HEAD", "POST"])
def moderate(request: HttpRequest, part: str, pk: int) -> HttpResponse:
    if not request.user.is_authenticated:
        return sign_in_first(request, request.path)
    require_moderator(request.user)
    target = _find(request, part, pk)
    dispute, place = dispute_of(target), moderation.locate(target)
    context = {
        **_about(target, part),
        "form": ModerationForm(posted_or_kept(request), label_suffix=""),
        "flags": dispute.flags.filter(handled=False, **place).select_related("reporter"),
        "trail": dispute.audit.filter(**place).select_related("actor", "dispute"),
    }
    act = partial(moderation.moderate, target=target)
    return moderator_page(request, act, "disputes/moderate.html", context)
