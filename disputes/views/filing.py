from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from archive.games import has_rules
from archive.models import Match, Revision
from archive.season_filter import SeasonFilter
from archive.spoilers import guard_for, guard_page
from disputes import filing, listing
from disputes.answers.plans import planning
from disputes.describing import ClauseWords, RecordWords, steps_of, words_of
from disputes.editing import may_edit
from disputes.forms.filing import (
    DisputeForm,
    EditForm,
    RulesDisputeForm,
    RulingForm,
    WordedRulingForm,
    clauses_at,
)
from disputes.forms.suggested import Suggested
from disputes.listing import find_dispute
from disputes.models import Dispute
from disputes.views.drafts import posted_or_kept, sign_in_first
from genius_archive.base.refusals import NotAllowed, Refused, show_refusal
from replay.core.rulebook import rulebook_slugs
from replay.record import MoveLine

MOST_SIMILAR = 4


@require_safe
def choose_match(request: HttpRequest) -> HttpResponse:
    disputable = Q(current__isnull=False) | Q(game__in=rulebook_slugs())
    matches = Match.objects.filter(disputable).select_related("episode")
    season_filter = SeasonFilter.of(request)
    watched = guard_for(request).filter(season_filter.narrow(matches))
    context = {"matches": watched, "season_filter": season_filter}
    return render(request, "disputes/choose_match.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def choose_step(request: HttpRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match.objects.select_related("episode", "current"), pk=match_id)
    if not guard_for(request).allows(match.episode):
        return guard_page(request, match.episode)
    if match.current is None:
        return _file_on_rules(request, match)
    words = RecordWords(match.current)
    steps = [(step, isinstance(step, MoveLine)) for step in steps_of(words.record).values()]
    context = {"match": match, "words": words, "steps": steps}
    return render(request, "disputes/choose_step.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@planning()
def file_dispute(request: HttpRequest, match_id: str, number: int, line: int) -> HttpResponse:
    revisions = Revision.objects.select_related("match__episode")
    revision = get_object_or_404(revisions, match=match_id, number=number)
    guard, episode = guard_for(request), revision.match.episode
    if not guard.allows(episode):
        return guard_page(request, episode)
    words = RecordWords(revision)
    words.offer_only_watched(guard_for(request))
    if (step := steps_of(words.record).get(line)) is None:
        raise Http404
    suggested = Suggested.read(request.GET, words)
    form = DisputeForm(posted_or_kept(request), words=words, line=line, suggested=suggested)
    clauses = clauses_at(words.record, line)
    similar = listing.similar(revision=revision, line=line, clauses=clauses, guard=guard)
    context = {
        "match": revision.match,
        "words": words,
        "step": step,
        "step_is_move": isinstance(step, MoveLine),
        "similar": similar[:MOST_SIMILAR],
        "suggested": suggested,
    }
    return _filing(
        request, form, partial(filing.file_dispute, revision=revision, line=line), context
    )


def _file_on_rules(request: HttpRequest, match: Match) -> HttpResponse:
    if not has_rules(match.game):
        raise Http404
    words, guard = ClauseWords(match.game), guard_for(request)
    words.offer_only_watched(guard)
    form = RulesDisputeForm(posted_or_kept(request), words=words)
    similar = listing.cards(guard).filter(match=match).order_by(*listing.ORDERS["votes"])
    context = {"match": match, "similar": similar[:MOST_SIMILAR]}
    return _filing(request, form, partial(filing.file_on_rules, match=match), context)


def _filing(
    request: HttpRequest,
    form: DisputeForm | RulesDisputeForm,
    file: Callable[..., Dispute],
    context: dict[str, Any],
) -> HttpResponse:
    status = 200
    if request.method == "POST":
        if not request.user.is_authenticated:
            return sign_in_first(request, request.path, "#own")
        status, began = 400, timezone.now()
        try:
            if form.is_valid():
                dispute = file(user=request.user, **form.arguments())
                if dispute.created < began < dispute.active_at:
                    said = _("You had filed this already. It is updated with what you just sent.")
                else:
                    said = _("Your dispute is filed.")
                messages.success(request, said)
                return redirect(dispute)
        except Refused as error:
            status = show_refusal(form, error)
    context |= {"form": form, "most_an_hour": filing.FILING.count}
    return render(request, "disputes/file.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def edit_dispute(request: HttpRequest, pk: int) -> HttpResponse:
    if not request.user.is_authenticated:
        return sign_in_first(request, request.path)
    dispute = find_dispute(request, pk)
    if dispute.author_id != request.user.pk:
        raise NotAllowed("not-yours", _("Only its author can edit this."))
    if not guard_for(request).allows(dispute.match.episode):
        return guard_page(request, dispute.match.episode)
    words = words_of(dispute)
    form = EditForm(posted_or_kept(request), dispute=dispute, words=words)
    status = 400 if request.method == "POST" else 200
    try:
        if request.method == "POST" and form.is_valid():
            filing.edit_dispute(user=request.user, dispute=dispute, **form.arguments())
            messages.success(request, _("Your changes are saved."))
            return redirect(dispute)
    except Refused as error:
        status = show_refusal(form, error)
    context = {"dispute": dispute, "match": dispute.match, "words": words, "form": form}
    editable = {"may_edit": may_edit(dispute, request.user)}
    return render(request, "disputes/edit.html", context | editable, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def add_ruling(request: HttpRequest, pk: int) -> HttpResponse:
    if not request.user.is_authenticated:
        return sign_in_first(request, request.path)
    dispute = find_dispute(request, pk)
    if not guard_for(request).allows(dispute.match.episode):
        return guard_page(request, dispute.match.episode)
    words = words_of(dispute)
    words.offer_only_watched(guard_for(request))
    data = posted_or_kept(request)
    form = (
        RulingForm(data, words=words, line=dispute.pin[1], clauses=dispute.clauses, prefix="ruling")
        if isinstance(words, RecordWords)
        else WordedRulingForm(data, prefix="ruling", label_suffix="")
    )
    status = 400 if request.method == "POST" else 200
    try:
        if request.method == "POST" and form.is_valid():
            ruling = filing.add_ruling(user=request.user, dispute=dispute, proposal=form.proposal)
            return redirect(f"{dispute.get_absolute_url()}#ruling-{ruling.pk}")
    except Refused as error:
        status = show_refusal(form, error)
    context = {"dispute": dispute, "match": dispute.match, "words": words, "form": form}
    return render(request, "disputes/add_ruling.html", context, status=status)
