"""Deletes finished jobs that are past their kind's time and that nothing refers to."""

from datetime import timedelta

from django.db.models import Exists, ManyToOneRel, OuterRef
from django.db.models.functions import Now

from jobs.kinds import KINDS
from jobs.models import Job


def prune() -> None:
    unused = Job.objects.all()
    for link in Job._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel):
            rows = link.field.model._base_manager.filter(**{link.field.name: OuterRef("pk")})
            unused = unused.exclude(Exists(rows))
    for kind in KINDS.values():
        if kind.keep_days is not None:
            since = Now() - timedelta(days=kind.keep_days)
            unused.filter(kind=kind.name, finished_at__lt=since).only("pk").delete()
