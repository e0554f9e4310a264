"""The pages for reporting and moderating, which are the same for a dispute and a case."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from disputes.forms.taking_part import ReportForm
from disputes.views.drafts import posted_or_kept
from genius_archive.base.refusals import Refused, show_refusal

__all__ = ["moderator_page", "queue_page", "report_page"]

PAGE_SIZE = 30
Context = dict[str, Any]


def report_page(
    request: HttpRequest, send: Callable[..., object], back: str, template: str, context: Context
) -> HttpResponse:
    form = ReportForm(posted_or_kept(request), label_suffix="")
    status = 400 if request.method == "POST" else 200
    try:
        if request.method == "POST" and form.is_valid():
            send(user=request.user, **form.cleaned_data)
            messages.success(request, _("Thank you. A moderator will look at it."))
            return redirect(back)
    except Refused as error:
        status = show_refusal(form, error)
    return render(request, template, {**context, "form": form}, status=status)


def queue_page(
    request: HttpRequest, flags: QuerySet[Any], trail: QuerySet[Any], template: str
) -> HttpResponse:
    lists = {
        "flags": flags.filter(handled=False).select_related("reporter"),
        "trail": trail.select_related("actor"),
    }
    pages = {
        name: Paginator(rows, PAGE_SIZE).get_page(request.GET.get(name))
        for name, rows in lists.items()
    }
    return render(request, template, pages)


def moderator_page(
    request: HttpRequest, act: Callable[..., Any], template: str, context: Context
) -> HttpResponse:
    """`act` takes the fields of the context's `form`, and gives the audit entry if it made one."""
    form = context["form"]
    status = 400 if request.method == "POST" else 200
    try:
        if request.method == "POST" and form.is_valid():
            if entry := act(user=request.user, **form.cleaned_data):
                messages.success(request, entry.get_action_display())
            else:
                messages.warning(request, _("There was nothing to change, so nothing was noted."))
            return redirect(request.path)
    except Refused as error:
        status = show_refusal(form, error)
    return render(request, template, context, status=status)
