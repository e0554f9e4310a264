"""Finds the match and the revision that an address or a form names."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from archive.models import Match, Revision

__all__ = ["match_or_404", "revision_numbered"]


def match_or_404(slug: str) -> Match:
    return get_object_or_404(Match.objects.select_related("episode", "current"), pk=slug)


def revision_numbered(match: Match, number: str) -> Revision | None:
    """The revision that a form names. An empty number means that there was none yet."""
    if not number:
        return None
    if not (number.isdecimal() and len(number) < 10):
        raise Http404
    return get_object_or_404(match.revisions, number=int(number))
