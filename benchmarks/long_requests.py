"""The processor time of each request at the limits, and of the costliest questions."""

import signal
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median
from time import perf_counter, process_time, sleep
from traceback import walk_stack
from types import FrameType
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client

from api import tokens
from archive.contributions import own_records, proposals, verdicts
from archive.contributions.models import OwnRecord
from archive.models import Match, matches
from archive.reports import check_revision
from archive.viewer import caches
from benchmarks import long_records, long_tables
from benchmarks.viewing import GAMES, long_match
from disputes.answers import plans
from disputes.describing import steps_of
from disputes.filing import MOST_RULINGS
from genius_archive.accounts.models import User
from genius_archive.base.limits import Allowance
from jobs.models import UNFINISHED, Job
from replay.analysis.verify import verify
from replay.core.rulebook import rulebook
from replay.record import MoveLine, read_text, reader

__all__ = ["request_times"]

ROUNDS = 3
JSON = "application/json"
SAMPLE_SECONDS = 0.01
Requests = Iterator[tuple[str, Callable[[], Any]]]


def request_times() -> dict[str, dict[str, float]]:
    """By request: its CPU seconds in `all`, in the `engine`, and of those on a `table`'s cells.

    And its seconds by the `clock`, which include any wait for a worker.
    """
    user = User.objects.create_user("transcriber", "transcriber@example.org", is_staff=True)
    secret = tokens.make_token(user=user, name="Benchmark")
    client = Client(headers={"host": "127.0.0.1", "authorization": f"Bearer {secret}"})
    client.force_login(user)
    groups = [_other_shapes(client, user), _shipped_questions(client)]
    groups += [_life_of_a_record(client, user, slug) for slug in GAMES]
    found = {
        name: _medians(partial(_upload, client, user, send)) for name, send in _uploads(client)
    }
    for name, request in (one for group in groups for one in group):
        found[name] = _medians(partial(_taken_back, request))
    return found


def _medians(measure: Callable[[], dict[str, float]]) -> dict[str, float]:
    rounds = [measure() for _ in range(ROUNDS)]
    return {p: median(one[p] for one in rounds) for p in ("all", "table", "engine", "clock")}


@contextmanager
def _sampled() -> Iterator[dict[str, float]]:
    """A profiler would slow the engine's small calls more than the rest, so this samples."""
    spent: dict[str, float] = defaultdict(float)
    start = last = process_time()
    began = perf_counter()

    def sample(_: int, frame: FrameType | None) -> None:
        nonlocal last
        modules = {one.f_globals.get("__name__", "") for one, _ in walk_stack(frame)}
        if "replay.record.tables" in modules:
            spent["table"] += process_time() - last
        if any(module.startswith("replay.") for module in modules):
            spent["engine"] += process_time() - last
        last = process_time()

    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, SAMPLE_SECONDS, SAMPLE_SECONDS)
    try:
        yield spent
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        spent["all"], spent["clock"] = process_time() - start, perf_counter() - began


def _first_time(request: Callable[[], Any]) -> dict[str, float]:
    """In a process that remembers nothing of the record."""
    caches.TIMELINES.clear()
    caches.RENDERED.clear()
    matches._read.cache_clear()
    reader.LATELY_READ.clear()
    for remembered in (plans.parts_of, plans.work_of, plans._fault):
        remembered.cache_clear()
    with _sampled() as taken:
        response = request()
    # A question can turn out, once it is planned, to cost more than an hour's allowance.
    if response.status_code >= 400 and response.status_code != 429:
        raise SystemExit(f"{response.request['PATH_INFO']} answered {response.status_code}.")
    return taken


@transaction.atomic
def _taken_back(request: Callable[[], Any]) -> dict[str, float]:
    taken = _first_time(request)
    transaction.set_rollback(True)
    return taken


def _upload(client: Client, user: User, send: Callable[[], Any]) -> dict[str, float]:
    """Committed, for a worker to see. Where a page takes two requests, this is the slower one."""
    taken = [_first_time(send)]
    if upload := user.uploads.first():
        while Job.objects.filter(pk=upload.job_id, status__in=UNFINISHED).exists():
            sleep(0.1)
        taken.append(_first_time(partial(client.post, "/check/", {"upload": upload.key})))
    if not (user.own_records.exists() or user.proposals.exists()):
        raise SystemExit("An upload was not stored.")
    own_records.erase(user.own_records.all())
    verdicts.drop_jobs(user.proposals.all())
    user.proposals.all().delete()
    Allowance.objects.all().delete()
    return max(taken, key=lambda one: one["engine"])


def _uploads(client: Client) -> Requests:
    def send(path: str, data: bytes, **fields: Any) -> Any:
        return client.post(path, {"file": SimpleUploadedFile("record", data), **fields})

    files = {
        **{kind: make() for kind, make in long_tables.FILES.items()},
        "text": long_records.varied(20_000).encode(),
        "JSON": long_records.as_json(20_000).encode(),
    }
    for kind, data in files.items():
        yield f"Checking {kind} on the site", partial(send, "/check/", data)
        yield f"Checking {kind} in the API", partial(send, "/api/v1/verify/", data)
    propose = f"/api/v1/matches/{_match('black-and-white').pk}/proposals/"
    yield "Proposing a workbook in the API", partial(send, propose, files["a workbook"], base=1)


def _other_shapes(client: Client, user: User) -> Requests:
    editor = f"/matches/{_match('black-and-white').pk}/edit/"
    for shape in ("varied lines", "lines with short gaps", "checks", "gaps and checks"):
        text = long_records.SHAPES[shape](20_000)
        own = _checked(user, text)
        steps = f"/api/v1/records/{own.key}/steps/?page_size=200"
        tap = {"text": text, "base": 1, "cursor": 99999, "do": "up"}
        yield f"A first view, {shape}", partial(client.get, own.get_absolute_url())
        yield f"200 steps in the API, {shape}", partial(client.get, steps)
        yield f"A tap in the editor, {shape}", partial(client.post, editor, tap)


def _shipped_questions(client: Client) -> Requests:
    """Those that search longest before they can be queued."""
    for match in Match.objects.filter(pk__in=["s2e12-game3", "s3e04-death"]).order_by("pk"):
        path = f"/api/v1/matches/{match.pk}/questions/"
        body = {"kind": "solve", "line": _last_step(match)}
        yield f"Asking for best play, {match.pk}", partial(client.post, path, body, JSON)
    for match in Match.objects.filter(pk__in=["s2e01-main", "s2e02-main"]).order_by("pk"):
        yield f"Filing a dispute, {match.pk}", _filing(client, match)


def _last_step(match: Match) -> int:
    """Its last move, so that all before it must be played."""
    assert match.current
    return max(
        n for n, step in steps_of(match.current.record).items() if isinstance(step, MoveLine)
    )


def _filing(client: Client, match: Match) -> Callable[[], Any]:
    assert match.current
    rulings = [
        {"breach": True, "remedy": "last", "last": [player], "plays_on": plays_on}
        for plays_on in (True, False)
        for player in match.current.record.roster.players
    ]
    dispute = {
        "match": match.pk,
        "line": _last_step(match),
        "clauses": list(rulebook(match.game).clauses)[:1],
        "title": "Was it fair?",
        "rulings": rulings[:MOST_RULINGS],
    }
    return partial(client.post, "/api/v1/disputes/", dispute, JSON)


def _checked(user: User, text: str) -> OwnRecord:
    record = read_text(text)
    findings = verdicts.findings(verify(record), record.game.slug)
    return OwnRecord.objects.create(owner=user, game=record.game.slug, text=text, findings=findings)


def _life_of_a_record(client: Client, user: User, slug: str) -> Requests:
    """It is a fan's own, then an edit, a proposal and at last a match's record."""
    header, body = long_match(slug, GAMES[slug])[0].split("\n\n")
    text = f"{header}\nsource tv: A made-up video\n" + body.replace("\n", " @tv\n")
    own, match = _checked(user, text), _match(slug)

    def get(what: str, path: str) -> tuple[str, Callable[[], Any]]:
        return f"{what}, {slug}", partial(client.get, path)

    def post(what: str, path: str, **form: Any) -> tuple[str, Callable[[], Any]]:
        return f"{what}, {slug}", partial(client.post, path, form)

    api, page = f"/api/v1/records/{own.key}/", own.get_absolute_url()
    yield get("A first view", f"{page}?step=99999&as=p1")
    yield get("The record in the API", api)
    yield get("200 steps in the API", f"{api}steps/?page_size=200&page=50")
    yield get("The analysis board", f"/analysis/records/{own.key}/?step=99999")
    yield get("Downloading", f"{page}record.match")
    correct = partial(client.put, f"{api}text/", {"text": text}, JSON)
    yield f"Correcting in the API, {slug}", correct

    editor = f"/matches/{match.pk}/edit/"
    yield post("A tap in the editor", editor, text=text, base=1, cursor=99999, do="up")
    yield post("Proposing in the editor", editor, text=text, base=1, do="propose")
    proposal = proposals.propose(user=user, match=match, base=match.current, text=text)
    proposal.findings = own.findings
    proposal.save()
    yield get("Opening the editor", editor)
    yield get("A proposal's page", proposal.get_absolute_url())
    yield post("Accepting", proposal.get_absolute_url(), do="accept", reason="It is long.")

    proposals.accept(user=user, proposal=proposal, reason="It is long.")
    check_revision(revision=match.revisions.get(number=2))
    yield get("A first view of the match", f"{match.get_absolute_url()}?step=99999")
    yield get("A first embed", f"{match.get_absolute_url()}embed/?step=99999")
    match.refresh_from_db()
    yield get("Choosing a step to dispute", f"/disputes/new/{match.pk}/")
    yield f"Filing a dispute, {slug}", _filing(client, match)
    line, lab = _last_step(match), f"/lab/matches/{match.pk}/"
    form = {"title": "Was it fair?", "ruling1-breach": "no", "ruling2-breach": "yes"}
    form["clauses"] = next(iter(rulebook(slug).clauses))
    yield post("Filing a dispute on the site", f"/disputes/new/{match.pk}/2/{line}/", **form)
    yield get("Opening the lab", f"{lab}?step=99999")
    odds = {"kind": "odds", "line": line, "runs": 100}
    yield post("Asking for odds in the lab", lab, **odds, **{"written-goal": "won.p1=yes"})
    questions = f"/api/v1/matches/{match.pk}/questions/"
    ask = partial(client.post, questions, odds | {"goal": "won.p1=yes"}, JSON)
    yield f"Asking for odds in the API, {slug}", ask


def _match(slug: str) -> Match:
    return Match.objects.filter(game=slug, current__number=1).earliest("pk")
