from django.contrib.sessions.backends.db import SessionStore
from django.db.models.functions import Now

from genius_archive.base.limits import Allowance


def forget_expired() -> None:
    SessionStore.clear_expired()
    Allowance.objects.filter(resets_at__lte=Now()).delete()
