from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from genius_archive.accounts.access import moderator_required
from genius_archive.base.refusals import NotAllowed
from jobs import broker, queue
from jobs.models import Job, Status

PAGE_SIZE = 50


@require_safe
@moderator_required
def overview(request: HttpRequest) -> HttpResponse:
    # Payloads stay out: they may hold a fan's private record, or a result.
    jobs = Job.objects.defer("payload", "result").select_related("requested_by")
    status = request.GET.get("status", "")
    if status in Status.values:
        jobs = jobs.filter(status=status)
    counts = dict(Job.objects.values_list("status").annotate(Count("pk")))
    broker_answers = broker.waiting_messages() is not None
    pages = Paginator(jobs.order_by("-created_at", "pk"), PAGE_SIZE)
    context = {
        "page": pages.get_page(request.GET.get("page")),
        "status": status if status in Status.values else "",
        "statuses": [(value, label, counts.get(value, 0)) for value, label in Status.choices],
        "broker_answers": broker_answers,
        "worker_answers": broker_answers and broker.worker_answers(),
    }
    return render(request, "jobs/queue.html", context)


@require_POST
@login_required
def cancel(request: HttpRequest, job_id: UUID) -> HttpResponse:
    job = get_object_or_404(Job, pk=job_id)
    if queue.may_cancel(job=job, user=request.user):
        queue.cancel(job=job)
    elif job.requested_by_id != request.user.pk and not request.user.is_staff:
        raise NotAllowed("not-yours", _("Somebody else asked for this job."))
    elif not job.is_finished:
        messages.info(request, _("Somebody else is waiting for this answer too, so it goes on."))
    return go_back(request)


@require_POST
@moderator_required
def retry(request: HttpRequest, job_id: UUID) -> HttpResponse:
    queue.retry(job=get_object_or_404(Job, pk=job_id))
    return go_back(request)


def go_back(request: HttpRequest) -> HttpResponse:
    target = request.POST.get("next", "")
    is_ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, None)
    return redirect(target if is_ours else "/")
