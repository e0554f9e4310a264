"""An answer's permanent page, whether it is about a real match or a simulated one."""

from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from archive.games import game_name
from archive.spoilers import guard_for, guard_page
from archive.viewer.player import Viewer
from archive.viewer.story import names_for
from disputes import listing
from disputes.lab import showing
from disputes.lab.forms import KINDS
from disputes.lab.models import AnyAnswer, FanQuestion, SampleAnswer
from disputes.lab.renewing import find_renewed, is_current, renew
from disputes.lab.subjects import Subject
from disputes.models import Answer, Ruling
from genius_archive.base.refusals import Refused
from replay.core import Unreadable

MOST_DISPUTES = 4


def _find(pk: str) -> AnyAnswer:
    answers = Answer.objects.select_related("job", "revision__match__episode").defer("job__result")
    samples = SampleAnswer.objects.select_related("job")
    return answers.filter(pk=pk).first() or get_object_or_404(samples, pk=pk)


@require_safe
def answer(request: HttpRequest, pk: str) -> HttpResponse:
    found, guard = _find(pk), guard_for(request)
    match = found.revision.match if isinstance(found, Answer) else None
    if match and not guard.allows(match.episode):
        return guard_page(request, match.episode)
    game = found.game if isinstance(found, SampleAnswer) else found.revision.match.game
    context: dict[str, Any] = {"answer": found, "match": match, "slug": game}
    context["kind"] = KINDS[found.kind][0]
    if subject := _subject_if_current(found):
        sides, names = showing.sides(found, subject), names_for(subject.record)
        viewers = [
            Viewer.for_request(request, s.timeline, name=s.name, start=s.start, names=names)
            for s in sides
        ]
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
def again(request: HttpRequest, pk: str) -> HttpResponse:
    found = _find(pk)
    if not is_current(found):
        try:
            return redirect(renew(found, user=request.user))
        except Refused as error:
            messages.error(request, str(error))
    return redirect(found)


@require_safe
@never_cache
def answer_part(request: HttpRequest, pk: str) -> HttpResponse:
    """What a waiting page asks for."""
    found = _find(pk)
    if isinstance(found, Answer) and not guard_for(request).allows(found.revision.match.episode):
        return HttpResponse(status=403)
    back = request.GET.get("next") or found.get_absolute_url()
    context = {"answer": found, "brief": "brief" in request.GET, "next": back}
    return render(request, "disputes/parts/answer.html", context)


def _subject_if_current(found: AnyAnswer) -> Subject | None:
    """Under later rules its timelines may not play, and only its stored words can be trusted."""
    try:
        return Subject.of(found) if is_current(found) else None
    except Unreadable:
        return None


def _details(found: AnyAnswer, subject: Subject) -> dict[str, Any]:
    result = found.result or {}
    return {
        "subject": subject,
        "question": showing.question_in_words(found.asked, subject),
        "estimates": showing.estimates(found, subject),
        "played_on": showing.played_on(result, subject),
        "goal": subject.describe_conditions(result.get("goal", "")),
        "differences": showing.differences(result, subject) if "baseline" in result else [],
    }


def _for_a_forum(found: AnyAnswer, context: dict[str, Any]) -> dict[str, str] | None:
    """Out of the site's sight it needs its own spoiler warning, and its own caveats."""
    if found.is_outdated or not (wording := found.wording):
        return None
    match, game = context["match"], game_name(context["slug"])
    place = _("Spoilers: %(episode)s") % {"episode": match.episode.label} if match else ""
    parts = {
        "heading": f"[{place or _('Simulated match')}] {game} · {context['kind']}",
        "question": "\n".join(f"{name}: {value}" for name, value in context.get("question", [])),
        "sentence": wording.sentence,
        "strength": wording.strength,
        "assumptions": "\n".join(f"· {assumption}" for assumption in wording.assumptions),
        "caveat": _("Worked out by the engine. It is not a report of what anyone did."),
        "link": context["link"],
    }
    return {**parts, "text": "\n".join(filter(None, parts.values()))}
