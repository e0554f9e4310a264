"""The examples in the docs run as they are written, against a real server and worker."""

import os
import re
import subprocess
import sys

from django.conf import settings
from django.core.management import call_command

from api.resources.account import LIMITS
from archive.models import Match
from archive.reports import check_revision
from disputes.lab.models import FanQuestion
from jobs import queue
from jobs.models import Job
from tests.api.support import Api
from tests.archive.factories import store_completions

DOCS = settings.BASE_DIR / "docs"
# An example, and the block after it: text that it must print, with … for whatever is left out.
EXAMPLE = re.compile(r"```(sh|python)\n(.*?)```\n\n```text\n(.*?)```", re.DOTALL)
RUNNERS = {"sh": ["sh", "-ec"], "python": [sys.executable, "-c"]}


def test_every_example_prints_what_the_docs_say(
    live_server, start_worker, fan, tmp_path, exchange_completions
):
    call_command("load_content")
    for job in Job.objects.all():
        queue.cancel(job=job)
    duel, exchange = (Match.objects.get(pk=pk).current for pk in ("s2e02-death", "s4e01-main"))
    check_revision(revision=duel)
    store_completions(check_revision(revision=exchange), exchange_completions)
    assert Api().read("fan-questions/")["count"] == FanQuestion.objects.count() > 0
    assert all(Api().rows(name) for name in ("errata/", "disputes/", "people/"))
    start_worker()
    variables = {"SITE": live_server.url, "TOKEN": Api(fan).secret, "no_proxy": "*"}
    pages = "".join((DOCS / name).read_text() for name in ("api.md", "export.md"))
    examples = EXAMPLE.findall(pages)
    assert len(examples) == len(re.findall("```(?:sh|python)", pages)) > 5
    for language, code, printed in examples:
        run = subprocess.run(
            [*RUNNERS[language], code],
            cwd=tmp_path,
            env=os.environ | variables,
            capture_output=True,
            text=True,
            timeout=180,
        )
        pattern = ".*".join(map(re.escape, printed.strip().split("…")))
        assert re.fullmatch(pattern, run.stdout.strip(), re.DOTALL), (code, run.stdout, run.stderr)


def test_the_published_limits_are_the_real_ones():
    page = "".join((DOCS / name).read_text() for name in ("api.md", "cases.md"))
    for per, limits in LIMITS.items():
        for limit in limits:
            assert limit.seconds == 3600
            assert f"| {limit.name} | {limit.count} | {per} |" in page
