"""An answer's permanent page, whatever its subject."""

from typing import Any
from urllib.parse import quote
from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from archive.contributions.views.own_records import checked_record
from archive.games import game_name
from archive.spoilers import guard_for, guard_page
from archive.viewer.player import Viewer
from disputes import listing
from disputes.answers.asking import want
from disputes.answers.models import Answer
from disputes.answers.renewal import find_renewed, is_current, renew
from disputes.answers.subjects import Subject
from disputes.lab import answer_page, best_play
from disputes.lab.forms import KINDS
from disputes.lab.models import FanQuestion
from disputes.lab.nomination import nomination_after
from disputes.models import Ruling
from genius_archive.base.readers import is_from_a_person
from genius_archive.base.refusals import Refused
from replay.core import Unreadable

MOST_DISPUTES = 4


def _find(request: HttpRequest, pk: str, key: UUID | None) -> Answer:
    """One about a fan's record is found only through that record, by whoever may read it."""
    return get_object_or_404(Answer.under(checked_record(request, key) if key else None), pk=pk)


@require_safe
def answer(request: HttpRequest, pk: str, key: UUID | None = None) -> HttpResponse:
    found, guard = _find(request, pk, key), guard_for(request)
    match = found.revision.match if found.revision else None
    if match and not guard.allows(match.episode):
        return guard_page(request, match.episode)
    want([found], background=not is_from_a_person(request))
    context: dict[str, Any] = {"answer": found, "match": match, "slug": found.game}
    context["own_record"] = found.own_record
    context["kind"] = KINDS[found.kind][0]
    if subject := _subject_if_current(found):
        context["witness"] = witness = _witness(request, found)
        sides, names = answer_page.sides(found, subject, witness), subject.short_names()
        viewers = [_side_viewer(request, found, side, names, witness) for side in sides]
        if found.kind == "review" and (review := best_play.review_of(found, subject)):
            replay = _review_viewer(request, subject, review)
            if step := replay.answer(request):
                return step
            context |= {"review": review, "review_viewer": replay}
        for viewer in viewers:
            if step := viewer.answer(request):
                return step
        context |= _details(found, subject) | {"sides": list(zip(sides, viewers, strict=True))}
    else:
        context["renewed"] = find_renewed(found)
    if match:
        rulings = Ruling.objects.filter(Q(answer=pk) | Q(recomputed=pk))
        disputes = listing.cards(guard).filter(pk__in=rulings.values("dispute"))
        context["disputes"] = disputes.order_by(*listing.ORDERS["votes"])[:MOST_DISPUTES]
    asked = FanQuestion.objects.filter(checks__in=found.fan_checks.all())
    context["asked"] = guard.filter(asked, "match__episode").first()
    context["link"] = request.build_absolute_uri(found.get_absolute_url())
    context["copy"] = _for_a_forum(found, context)
    return render(request, "lab/answer.html", context)


@require_POST
def again(request: HttpRequest, pk: str, key: UUID | None = None) -> HttpResponse:
    found = _find(request, pk, key)
    if not is_current(found):
        try:
            return redirect(renew(found, user=request.user))
        except Refused as error:
            messages.error(request, str(error))
    return redirect(found)


@require_safe
@never_cache
def answer_part(request: HttpRequest, pk: str, key: UUID | None = None) -> HttpResponse:
    """What a waiting page asks for."""
    found = _find(request, pk, key)
    if found.revision and not guard_for(request).allows(found.revision.match.episode):
        return HttpResponse(status=403)
    want([found], background=False)
    back = request.GET.get("next") or found.get_absolute_url()
    context = {"answer": found, "brief": "brief" in request.GET, "next": back}
    return render(request, "disputes/parts/answer.html", context)


def _witness(request: HttpRequest, found: Answer) -> str | None:
    """The player whose win is to be shown in place of the two timelines."""
    player = request.GET.get("witness")
    if player is not None and player not in (found.result or {}).get("witnesses", ()):
        raise Http404
    return player


def _side_viewer(
    request: HttpRequest,
    found: Answer,
    side: answer_page.Side,
    names: dict[str, str],
    witness: str | None,
) -> Viewer:
    if key := found.own_record_id:
        board = reverse("analysis:record-what-if", args=[key, found.pk, side.name])
    else:
        board = reverse("analysis:what-if", args=[found.pk, side.name])
    return Viewer.for_request(
        request,
        side.timeline,
        name=side.name,
        start=side.start,
        names=names,
        actions="analysis_board/for_step.html",
        actions_context=(("path", f"{board}?witness={quote(witness)}" if witness else board),),
    )


def _review_viewer(request: HttpRequest, subject: Subject, review: best_play.MatchReview) -> Viewer:
    assert subject.timeline
    return Viewer.for_request(
        request,
        subject.timeline,
        names=subject.short_names(),
        start=review.costliest,
        actions="lab/parts/decision.html",
        actions_context=(("decisions", review.decisions),),
    )


def _subject_if_current(found: Answer) -> Subject | None:
    """Under later rules its timelines may not play, and only its stored words can be trusted."""
    try:
        subject = Subject.of(found) if is_current(found) else None
        return subject if subject and subject.record else None
    except Unreadable:
        return None


def _details(found: Answer, subject: Subject) -> dict[str, Any]:
    result = found.result or {}
    return {
        "subject": subject,
        "question": answer_page.question_in_words(found.asked, subject),
        "nomination": nomination_after(found),
        "estimates": answer_page.estimates(found, subject),
        "valued": best_play.valued_moves(result, subject),
        "played_on": answer_page.played_on(result, subject),
        "goal": subject.describe_conditions(result.get("goal", "")),
        "differences": answer_page.differences(result, subject) if "baseline" in result else [],
        "ranges": answer_page.ranges(result, subject),
    }


def _for_a_forum(found: Answer, context: dict[str, Any]) -> dict[str, str] | None:
    """Out of the site's sight it needs its own spoiler warning, and its own caveats."""
    if found.is_outdated or not (wording := found.wording):
        return None
    match, game = context["match"], game_name(context["slug"])
    place = _("Spoilers: %(episode)s") % {"episode": match.episode.label} if match else ""
    if not match:
        place = found.own_record.label if found.own_record else _("Simulated match")
    parts = {
        "heading": f"[{place}] {game} · {context['kind']}",
        "question": "\n".join(f"{name}: {value}" for name, value in context.get("question", [])),
        "sentence": wording.sentence,
        "strength": wording.strength,
        "why": "\n".join(f"{number}. {reason}" for number, reason in enumerate(found.why, 1)),
        "winners": found.could_win["sentence"] if found.could_win else "",
        "assumptions": "\n".join(f"· {assumption}" for assumption in wording.assumptions),
        "caveat": _("Worked out by the engine. It is not a report of what anyone did."),
        "link": context["link"],
    }
    return {**parts, "text": "\n".join(filter(None, parts.values()))}
