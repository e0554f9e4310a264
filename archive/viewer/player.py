"""The viewer, for any timeline at any address. See docs/replays.md."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any, Self

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext

from archive.boards.scene import draw_board
from archive.language import language
from archive.viewer.caches import DRAWN_STEPS, RENDERED, kept_in
from archive.viewer.chart import Chart, score_chart
from archive.viewer.dealing import dealing_runs
from archive.viewer.move_list import MoveRow, move_list
from archive.viewer.move_rows import LISTED_REMARKS, move_rows
from archive.viewer.parts import render_part
from archive.viewer.pins import Pin
from archive.viewer.story import names_for, story
from archive.viewer.timeline import ON_RECORD, Timeline
from genius_archive.base.refusals import Invalid
from replay.core import Text
from replay.core.rulebook import rulebook

OWN_PARAMETERS = ("step", "line", "as", "from", "part")
# A longer match lists its steps a page at a time.
LISTED_STEPS = 500
Pairs = tuple[tuple[str, str], ...]


class BadAddress(Invalid, BadRequest):
    """The address names a step or a viewpoint that the replay does not have."""

    def __init__(self, message: str = "") -> None:
        super().__init__("bad-address", message)


@dataclass(frozen=True)
class Viewer:
    """All that its HTML depends on, so that equal viewers share one rendering."""

    timeline: Timeline
    # Counted among the steps that the viewpoint was told of.
    step: int
    viewpoint: str | None
    names: Pairs
    path: str
    # The page's own query, which every link keeps.
    query: Pairs = ()
    # Added when a script fetches a step, so that the record cannot change in mid-replay.
    pinned_query: Pairs = ()
    pins: tuple[Pin, ...] = ()
    # Tells apart the viewers of one page.
    name: str = "replay"
    # A template to show under the step, and what it needs. It is cached, so it has no user.
    actions: str = ""
    actions_context: tuple[tuple[str, Any], ...] = ()
    language: str = field(default_factory=language)
    past_the_end: bool = field(default=False, compare=False, repr=False)

    @classmethod
    def for_request(
        cls,
        request: HttpRequest,
        timeline: Timeline,
        *,
        names: Mapping[str, str] | None = None,
        path: str | None = None,
        start: int = 0,
        pins: Iterable[Pin] = (),
        **more: Any,
    ) -> Self:
        """Reads `step` or `line`, `as` and `from`. With a `path`, steps are served from there."""
        query = request.GET
        step, line = whole_number(query, "step"), whole_number(query, "line")
        viewpoint = _person(timeline, query.get("as"))
        told = timeline.steps.told_to(viewpoint)
        if step is None:
            step = bisect_right(told, start if line is None else timeline.step_at_line(line)) - 1
        elif "from" in query:
            counted = timeline.steps.told_to(_person(timeline, query["from"]))
            step = bisect_right(told, counted[min(step, len(counted) - 1)]) - 1
        kept = [(k, v) for k in query if k not in OWN_PARAMETERS for v in query.getlist(k)]
        return cls(
            timeline,
            min(step, len(told) - 1),
            viewpoint,
            tuple((names_for(timeline.record) if names is None else names).items()),
            path or request.path,
            () if path else tuple(kept),
            pins=() if viewpoint else tuple(pins),
            past_the_end=step >= len(told),
            **more,
        )

    def answer(self, request: HttpRequest) -> HttpResponse | None:
        """The step alone, if the viewer's script asks for it, or a new viewpoint's own address."""
        if "from" in request.GET:
            return HttpResponseRedirect(f"{self.step_url}{self.step}")
        if request.GET.get("part") != self.name:
            return None
        html = _step_html(self)
        return HttpResponse(_with_moves(self, html) if self.sends_moves else html)

    @property
    def html(self) -> SafeString:
        return _with_moves(self, _viewer_html(self))

    @cached_property
    def told(self) -> Sequence[int]:
        """For each of this viewer's steps, its number in the timeline."""
        return self.timeline.steps.told_to(self.viewpoint)

    @property
    def last(self) -> int:
        return len(self.told) - 1

    @cached_property
    def pinned(self) -> dict[int, list[Pin]]:
        by_step = defaultdict(list)
        for pin in self.pins:
            step = (pin.step or 0) if pin.line is None else self.timeline.step_at_line(pin.line)
            by_step[min(step, self.timeline.last)].append(pin)
        return dict(by_step)

    @cached_property
    def dealing(self) -> list[range]:
        """The steps that Next, Back and autoplay pass."""
        return dealing_runs(self.timeline, self.viewpoint, sorted(self.pinned))

    def passed_at(self, step: int) -> range | None:
        return next((run for run in self.dealing if step in run), None)

    @property
    def goal(self) -> Text:
        return rulebook(self.timeline.game.slug).goal

    @property
    def horizon(self) -> int:
        """The last step that may be told. Later ones tell what a player did not yet know."""
        return self.step if self.viewpoint else self.last

    @property
    def sends_moves(self) -> bool:
        """Whether the move list changes from step to step."""
        return bool(self.viewpoint) or self.last >= LISTED_STEPS

    @cached_property
    def step_url(self) -> str:
        """Wants only a step's number at its end."""
        return f"{self.path}?{self._query(self.query)}step="

    @property
    def fetch_url(self) -> str:
        query = self._query((*self.query, *self.pinned_query, ("part", self.name)))
        return f"{self.path}?{query}step="

    def _query(self, pairs: Pairs) -> str:
        query = QueryDict(mutable=True)
        for key, value in (*pairs, *([("as", self.viewpoint)] if self.viewpoint else [])):
            query.appendlist(key, value)
        return f"{query.urlencode()}&" if query else ""


def _person(timeline: Timeline, name: str | None) -> str | None:
    if name and name not in timeline.roster.people:
        message = gettext("Nobody called “%(name)s” takes part in this match.")
        raise BadAddress(message % {"name": Truncator(name).chars(40)})
    return name or None


def whole_number(query: QueryDict, name: str) -> int | None:
    value = query.get(name)
    if not value:
        return None
    if not (value.isascii() and value.isdigit() and len(value) < 10):
        message = gettext("“%(name)s” must be a whole number, not “%(value)s”.")
        raise BadAddress(message % {"name": name, "value": Truncator(value).chars(40)})
    return int(value)


def draw_position(
    timeline: Timeline,
    number: int,
    *,
    viewer: str | None = None,
    names: Mapping[str, str] | None = None,
) -> SafeString:
    """The board alone, under the line that says how far it can be trusted."""
    step = timeline.steps[number]
    before = timeline.steps[number - 1].state if number else None
    board = draw_board(
        step.state,
        viewer=viewer,
        events=step.events,
        before=before,
        names=names,
        stakes=timeline.stakes,
    )
    options = rulebook(timeline.game.slug).options
    return render_part(
        "board",
        board=board,
        timeline=timeline,
        changed=timeline.is_changed(number),
        filled=timeline.rests_on_filling(number),
        filled_play=timeline.rests_on_filled_play(number),
        filled_deal=timeline.rests_on_the_deal_alone(number),
        assumed=[options[name] for name in timeline.assumed_behind(step, viewer)],
        step=number,
    )


@kept_in(DRAWN_STEPS)
def _viewer_html(viewer: Viewer) -> SafeString:
    step, marks = viewer.step, viewer.timeline.marks
    on_record = [place for place, number in enumerate(viewer.told) if marks[number] in ON_RECORD]
    behind, ahead = viewer.passed_at(step - 1), viewer.passed_at(step + 1)
    return render_part(
        "viewer",
        **_step_context(viewer),
        chart=_chart(viewer),
        back=behind.start - 1 if behind else max(step - 1, 0),
        next=ahead.stop if ahead else min(step + 1, viewer.last),
        dealing=" ".join(f"{run.start}-{run.stop}" for run in viewer.dealing),
        on_record=" ".join(map(str, on_record)) if len(on_record) < viewer.last else "",
        next_on_record=next((place for place in on_record if place > step), step),
        track=_track(viewer.timeline, viewer.viewpoint, list(viewer.pinned)),
    )


@kept_in(DRAWN_STEPS)
def _step_html(viewer: Viewer) -> SafeString:
    chart = _chart(viewer) if viewer.viewpoint else None
    return render_part("step", **_step_context(viewer), chart=chart)


def _step_context(viewer: Viewer) -> dict[str, Any]:
    timeline, step, viewpoint = viewer.timeline, viewer.step, viewer.viewpoint
    number, names = viewer.told[step], dict(viewer.names)
    (entry,) = story(
        timeline, viewer=viewpoint, names=names, span=[step], most_remarks=LISTED_REMARKS
    )
    played = timeline.steps.lines[number]
    return {
        **dict(viewer.actions_context),
        "viewer": viewer,
        "timeline": timeline,
        "entry": entry,
        "names": names,
        "board": draw_position(timeline, number, viewer=viewpoint, names=names),
        "pins": viewer.pinned.get(step, []),
        "dealt": next((run for run in viewer.dealing if run.stop == step), None),
        "stops_short": step == viewer.last and not timeline.steps[-1].state.over,
        "step": step,
        "last": viewer.last,
        "line": played.number if played and not viewpoint else None,
        "filled": entry.mark == "filled",
    }


def _with_moves(viewer: Viewer, html: str) -> SafeString:
    """A long list would fill the caches if every step kept its own copy."""
    first = viewer.step - viewer.step % LISTED_STEPS
    listed = move_rows(
        viewer.timeline,
        viewer.viewpoint,
        range(first, min(first + LISTED_STEPS, viewer.horizon + 1)),
        names=dict(viewer.names),
        step_url=viewer.step_url,
        pins=viewer.pinned,
        passed={step for run in viewer.dealing for step in run},
    )
    rows = list(listed)
    if first:
        rows.insert(0, _more(viewer, first - 1, gettext("Earlier steps")))
    if first + LISTED_STEPS <= viewer.horizon:
        rows.append(_more(viewer, first + LISTED_STEPS, gettext("Later steps")))
    return SafeString(html.replace("<!--moves-->", move_list(rows, viewer.step)))


def _more(viewer: Viewer, step: int, label: str) -> MoveRow:
    return MoveRow(render_part("more", step_url=viewer.step_url, step=step, label=label))


def _chart(viewer: Viewer) -> Chart | None:
    return score_chart(viewer.timeline, viewer.viewpoint, viewer.horizon)


@kept_in(RENDERED)
def _track(timeline: Timeline, viewpoint: str | None, pinned: list[int]) -> SafeString:
    """For each mark, one outline that covers all its runs of steps."""
    told = timeline.steps.told_to(viewpoint)
    outlines: dict[str, list[str]] = defaultdict(list)
    start = 0
    for mark, run in groupby(timeline.marks[number] for number in told[1:]):
        end = start + len(list(run))
        if mark in ON_RECORD:
            outlines[mark].append(f"M{start} 10V{6.5 if mark == 'deduced' else 5}H{end}V10z")
        start = end
    marks = [(mark, "".join(runs)) for mark, runs in outlines.items()]
    return render_part("track", last=len(told) - 1, marks=marks, pinned=pinned)
