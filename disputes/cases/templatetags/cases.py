"""What other pages show of cases."""

from typing import Any

from django import template
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.http import urlencode

from archive.models import Episode
from archive.spoilers import SpoilerGuard
from disputes.cases import listing
from disputes.cases.links import Gathered, link_to
from disputes.cases.models import Case, CaseFlag
from genius_archive.accounts.access import Visitor

register = template.Library()


@register.simple_tag
def cases_where(guard: SpoilerGuard, most: int, **point: Any) -> QuerySet[Case]:
    """The shipped ones first, then the last changed."""
    cases = listing.gathering(listing.visible(guard), **point)
    cases = cases.alias(is_fans=Q(author__isnull=False))
    return listing.cards(cases).order_by("is_fans", *listing.ORDERS["active"])[:most]


@register.simple_tag
def latest_case(user: Visitor) -> Case | None:
    """The one that a single tap adds to."""
    return listing.own_cases(user).only("key", "title_ko", "title_en").first()


@register.simple_tag
def waiting_case_reports() -> int:
    return CaseFlag.objects.filter(handled=False).count()


@register.filter
def gather_url(target: Gathered) -> str:
    return f"{reverse('cases:gather')}?{urlencode({'link': link_to(target)})}"


@register.filter
def episodes(case: Case) -> list[Episode]:
    return listing.episodes_of(list(case.points.all()))
