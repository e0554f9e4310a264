"""The form, for a real match, a game's sample or a fan's own record."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from archive.contributions.views.own_records import checked_record
from archive.models import Match
from archive.spoilers import guard_for, guard_page
from archive.viewer.player import draw_position, whole_number
from disputes.answers.asking import QUOTA, ask_from
from disputes.answers.models import Answer
from disputes.answers.plans import planning
from disputes.answers.subjects import Source, Subject, sample_text
from disputes.describing import mover_of
from disputes.lab.forking import choices_for
from disputes.lab.forms import QuestionForm, kinds_for
from genius_archive.base.limits import client_address, remaining
from genius_archive.base.refusals import Refused, SignInRequired, show_refusal
from replay.core import DEALER, Malformed, Unreadable
from replay.core.registry import game_slugs
from replay.record import Gap, MoveLine

page_with_form = require_http_methods(["GET", "HEAD", "POST"])


@page_with_form
@planning()
def match(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Match.objects.select_related("episode", "current"), pk=slug)
    if not guard_for(request).allows(found.episode):
        return guard_page(request, found.episode)
    fork, revision = None, found.current
    if key := _fork_key(request):
        fork = get_object_or_404(Answer, pk=key, revision__match=found)
        revision = fork.revision
    elif (number := whole_number(request.GET, "rev")) is not None:
        revision = get_object_or_404(found.revisions, number=number)
    if revision is None:
        raise Http404
    # Lines count in one revision, which must not change between showing the form and sending it.
    return _page(request, _readable(revision), fork, {"rev": revision.number})


@page_with_form
def sample(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in game_slugs():
        raise Http404
    key = _fork_key(request)
    fork = get_object_or_404(Answer.under(None), pk=key, game=slug, revision=None) if key else None
    return _page(request, _readable(fork.text if fork else sample_text(slug)), fork, {})


@never_cache
@page_with_form
def own_record(request: HttpRequest, key: UUID) -> HttpResponse:
    row, pk = checked_record(request, key), _fork_key(request)
    fork = get_object_or_404(Answer.under(row), pk=pk) if pk else None
    subject = _readable(row)
    try:
        subject.require_askable()
    except Refused as error:
        messages.error(request, str(error))
        return redirect(row)
    return _page(request, subject, fork, {"version": row.version})


def _readable(source: Source) -> Subject:
    try:
        subject = Subject(source)
        subject.record  # noqa: B018
    except Unreadable as error:
        raise Http404 from error
    return subject


def _fork_key(request: HttpRequest) -> str:
    return request.GET.get("fork", "").replace("\0", "?")


def _page(
    request: HttpRequest, subject: Subject, fork: Answer | None, pinned: dict[str, Any]
) -> HttpResponse:
    data = request.POST.copy() if request.method == "POST" else _chosen(request, subject, fork)
    data.pop("csrfmiddlewaretoken", None)
    kinds = kinds_for(subject.game)
    kind = next((name for name in kinds if name == data.get("kind")), "whatif")
    if request.GET.get("part") == "position":
        return render(request, "lab/parts/position.html", _position(subject, data))
    if fork is None:
        subject.words.offer_only_watched(guard_for(request))
    form = QuestionForm(data, subject=subject, kind=kind)
    pinned = {**pinned, **({"fork": fork.pk} if fork else {})}
    address = f"{subject.url}?{urlencode(pinned)}"
    context: dict[str, Any] = {"form": form, "subject": subject, "address": address}
    status = 200
    if request.method == "POST":
        status = 400
        try:
            if form.is_valid():
                subject.require_version(request.GET.get("version"))
                caller = client_address(request)
                return redirect(ask_from(caller, subject, form.question, user=request.user))
        except SignInRequired as error:
            status, context["refusal"] = error.status, error
            filled = [(name, value) for name, values in data.lists() for value in values if value]
            context["come_back"] = f"{address}&{urlencode([('line', ''), *filled])}"
        except Refused as error:
            status = show_refusal(form, error)
    words = subject.words
    context |= _position(subject, data) | {
        "match": subject.revision and subject.revision.match,
        "own_record": subject.own_record,
        "kinds": kinds,
        "about": kinds[kind],
        "strategies": {
            words.strategy(name): words.book.strategies[name] for name in subject.game.strategies
        },
        "quota": QUOTA.count,
        "left": remaining(QUOTA, who=request.user.pk) if request.user.pk else None,
        "failed": status != 200,
    }
    return render(request, "lab/ask.html", context, status=status)


def _chosen(request: HttpRequest, subject: Subject, fork: Answer | None) -> QueryDict:
    """What the address fills in: a fork, earlier choices, or just a kind and a step."""
    data = request.GET.copy()
    if fork and "kind" not in data and "part" not in data:
        try:
            return choices_for(fork.asked, subject)
        except Malformed:
            data["kind"] = fork.kind
    if data.get("kind") == "review":
        data.pop("line", None)
        return data
    step, timeline = whole_number(data, "step"), subject.timeline
    if step and timeline and (line := timeline.steps[min(step, timeline.last)].line):
        data["line"] = str(line.number)
    if "line" not in data and data.get("kind", "whatif") != "whatif":
        data["line"] = str(_first_choice(subject) or "")
    data.setdefault("move0-actor", mover_of(subject.lines.get(subject.line_in(data) or 0)))
    return data


def _first_choice(subject: Subject) -> int | None:
    """The first line at which a player may have had something to decide."""
    for number, line in subject.lines.items():
        if isinstance(line, Gap) or (isinstance(line, MoveLine) and line.actor.value != DEALER):
            return number
    return None


def _position(subject: Subject, data: QueryDict) -> dict[str, Any]:
    line = subject.line_in(data)
    if subject.timeline is None:
        return {"line": line}
    names = subject.short_names()
    board = draw_position(subject.timeline, subject.step_before(line), names=names)
    return {"line": line, "board": board}
