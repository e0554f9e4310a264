"""A match's replay and a game's sample: each as a page, an embed and a download."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.db.models import F, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_safe

from archive.freshness import stamp_of
from archive.games import say
from archive.language import language
from archive.models import Match, Report, Revision
from archive.reports import queue_check, rules_version
from archive.spoilers import guard_for, guard_page
from archive.viewer.caches import RENDERED, kept_in
from archive.viewer.loading import sample_timeline, timeline_of
from archive.viewer.pins import pins_on
from archive.viewer.player import BadAddress, Viewer, whole_number
from archive.viewer.story import names_for
from archive.viewer.timeline import Timeline
from genius_archive.base.middleware import allow_framing
from replay.analysis.verify import MEANINGS
from replay.core.registry import game_slugs
from replay.core.rulebook import rulebook
from replay.record import write_text
from replay.record.words import split_lines

REFRESH_SECONDS = 3
# The rows that a match's replay is made from. A revision never changes.
_REPLAYED = (
    "archive_match WHERE id = %(match)s",
    "archive_episode WHERE id = (SELECT episode_id FROM archive_match WHERE id = %(match)s)",
    "archive_report WHERE revision_id IN "
    "(SELECT id FROM archive_revision WHERE match_id = %(match)s)",
    "archive_person",
)
View = Callable[..., HttpResponse]


def replay_view(view: View) -> View:
    """Explains a bad address, and lets other sites frame an embed."""

    @wraps(view)
    def wrapper(request: HttpRequest, slug: str, **options: bool) -> HttpResponse:
        embed = options.get("embed", False)
        try:
            response = view(request, slug, **options)
        except BadAddress as error:
            context = {"error": error, "embed": embed}
            response = render(request, "viewer/bad_address.html", context, status=400)
        if embed:
            allow_framing(request)
            response.xframe_options_exempt = True
        return response

    return require_safe(wrapper)


@replay_view
def match(request: HttpRequest, slug: str, embed: bool = False) -> HttpResponse:
    stamp = stamp_of(*_REPLAYED, match=slug)
    match, revision, report = _find(slug, whole_number(request.GET, "rev"), stamp)
    context: dict[str, Any] = {"match": match, "slug": match.game, "embed": embed}
    if not guard_for(request).allows(match.episode):
        if embed:
            return render(request, "viewer/guarded_embed.html", {"match": match, "embed": True})
        return guard_page(request, match.episode)
    if revision is None or report is None:
        return _waiting(request, revision, context)
    context |= {"revision": revision, "report": report, "book": rulebook(match.game)}
    if timeline := timeline_of(report):
        pinned = (("rev", str(revision.number)),)
        viewer = Viewer.for_request(
            request,
            timeline,
            names=_names(timeline, language(), stamp),
            pins=() if request.GET.get("as") else pins_on(revision),
            pinned_query=() if "rev" in request.GET else pinned,
            actions="" if embed else "viewer/parts/match_actions.html",
            actions_context=(("match", match), ("revision", revision)),
        )
        if step := viewer.answer(request):
            return step
        context |= viewer_context(request, viewer, match.get_absolute_url(), dict(pinned))
        context["variant"] = context["book"].variants.get(timeline.steps[0].state.setup.variant())
    context["meaning"] = next(say(text) for v, text in MEANINGS.items() if v == report.verdict)
    context["faulty_lines"] = _faulty_lines(revision, report)
    return render(request, "viewer/match.html", context)


@replay_view
def sample(request: HttpRequest, slug: str, embed: bool = False) -> HttpResponse:
    actions = "" if embed else "viewer/parts/sample_actions.html"
    viewer = Viewer.for_request(request, sample_timeline(_known_game(slug)), actions=actions)
    if step := viewer.answer(request):
        return step
    context = {"slug": slug, "book": rulebook(slug), "embed": embed}
    context |= viewer_context(request, viewer, f"/games/{slug}/sample/", {})
    return render(request, "viewer/sample.html", context)


@replay_view
def match_record(request: HttpRequest, slug: str) -> HttpResponse:
    stamp = stamp_of(*_REPLAYED, match=slug)
    match, revision, _ = _find(slug, whole_number(request.GET, "rev"), stamp)
    if not guard_for(request).allows(match.episode):
        return guard_page(request, match.episode)
    if revision is None:
        raise Http404
    return _download(revision.text, f"{match.id}-r{revision.number}")


@replay_view
def sample_record(request: HttpRequest, slug: str) -> HttpResponse:
    return _download(write_text(sample_timeline(_known_game(slug)).record), f"{slug}-sample")


def _find(
    slug: str, number: int | None, stamp: str
) -> tuple[Match, Revision | None, Report | None]:
    """The report is the one under today's rules: an older completion may no longer play."""
    for report in _reports(slug, number, stamp):
        match = report.revision.match
        if match.game in game_slugs() and report.rules_version == rules_version(report.revision):
            return match, report.revision, report
    match = get_object_or_404(Match.objects.select_related("episode", "current"), pk=slug)
    if number is None:
        return match, match.current, None
    return match, get_object_or_404(match.revisions, number=number), None


@kept_in(RENDERED)
def _reports(slug: str, number: int | None, stamp: str) -> list[Report]:
    which = (
        Q(revision__match__current=F("revision")) if number is None else Q(revision__number=number)
    )
    reports = Report.objects.select_related("revision__match__episode")
    return list(reports.filter(which, revision__match=slug))


@kept_in(RENDERED)
def _names(timeline: Timeline, language: str, stamp: str) -> dict[str, str]:
    return names_for(timeline.record)


def _known_game(slug: str) -> str:
    if slug not in game_slugs():
        raise Http404
    return slug


def _waiting(
    request: HttpRequest, revision: Revision | None, context: dict[str, Any]
) -> HttpResponse:
    job = queue_check(revision=revision) if revision else None
    response = render(request, "viewer/waiting.html", {**context, "revision": revision, "job": job})
    if job and not job.error:
        response["Refresh"] = REFRESH_SECONDS
    add_never_cache_headers(response)
    return response


def viewer_context(
    request: HttpRequest, viewer: Viewer, home: str, pinned: dict[str, str]
) -> dict[str, Any]:
    seen_as = {"as": viewer.viewpoint} if viewer.viewpoint else {}
    query = urlencode({**pinned, **seen_as, "step": viewer.step})
    address = request.build_absolute_uri(home)
    return {
        "viewer": viewer,
        "permanent_link": f"{address}?{query}",
        "embed_link": f"{address}embed/?{query}",
        "download_link": f"{home}record.match?{urlencode(pinned)}".rstrip("?"),
    }


def _faulty_lines(revision: Revision, report: Report) -> list[tuple[int, str]]:
    if not report.problem:
        return []
    numbers = {report.problem["line"], *report.problem["clashes_with"]}
    return [(n, line) for n, line in enumerate(split_lines(revision.text), 1) if n in numbers]


def _download(text: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}.match"'}
    return HttpResponse(text, "text/plain; charset=utf-8", headers=headers)
