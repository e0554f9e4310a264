"""Readies a site for a new question on one match, and prints what a fan needs to ask it.

Arguments: the match, and `all` or `none` of its completions to be stored beside its check's own.
"""

import json
import logging
import sys
from uuid import uuid4

import django


def main(match: str, stored: str) -> None:
    from django.conf import settings
    from django.contrib.auth import get_user_model
    from django.test import Client

    from archive.models import Match
    from archive.reports import add_completions, check_revision
    from jobs.models import Job
    from jobs.queue import cancel

    for job in Job.objects.filter(status__in=("queued", "running")):
        cancel(job=job)
    revision = Match.objects.get(pk=match).current
    assert revision
    report = check_revision(revision=revision)
    if stored == "all":
        # The release reads rows 0 to 99, and later versions rows 1 to 100.
        add_completions(report=report, numbers=range(101))
    else:
        report.completions.exclude(number=0).delete()
    # A new account, so that no quota runs out.
    client = Client()
    client.force_login(get_user_model().objects.create(username=f"fan{uuid4().hex[:8]}"))
    name = settings.SESSION_COOKIE_NAME
    print(json.dumps({name: client.cookies[name].value}))


if __name__ == "__main__":
    django.setup()
    logging.disable(logging.INFO)
    main(*sys.argv[1:])
