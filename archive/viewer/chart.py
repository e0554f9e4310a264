"""The scores over a match, as lines. Across is counted in steps, and down in pixels."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import NamedTuple

from archive.boards.pieces import PLAYER_TONES
from archive.viewer.caches import RENDERED, kept_in
from archive.viewer.timeline import Timeline

LEAST_HEIGHT = 130
LABEL_HEIGHT = 15
# About one for each pixel across.
MOST_POINTS = 500
# A longer match is sampled at even intervals, and more thinly, since its views are costly.
SAMPLED_POINTS = 125


@dataclass(frozen=True, slots=True)
class Series:
    player: str
    tone: str
    known: str
    # The part of the line that rests on filled moves.
    supposed: str
    end: int
    label: int
    # Keeps level players' lines from covering one another.
    nudge: float


@dataclass(frozen=True, slots=True)
class Chart:
    height: int
    low: int
    high: int
    series: list[Series]
    has_supposed: bool


class _Scores(NamedTuple):
    """Each player's score, in the roster's order, at the steps where any of them changes."""

    places: list[int]
    scores: list[tuple[int | None, ...]]

    def at(self, place: int) -> tuple[int | None, ...]:
        return self.scores[bisect_right(self.places, place) - 1]


def score_chart(timeline: Timeline, viewer: str | None, until: int) -> Chart | None:
    """None when no score changes, or when scores are only 0 or 1: a yes or no is not a curve."""
    told = timeline.steps.told_to(viewer)
    sampled, changes = _sampled(len(told)), _scores(timeline, viewer)
    doubt = timeline.first_doubt
    split = until + 1 if doubt is None else bisect_left(told, doubt)

    def sampled_before(place: int) -> int:
        return sampled[max(bisect_left(sampled, min(place, until + 1)) - 1, 0)]

    # A line needs only its corners, and the ends of its known and supposed parts.
    joint, changed = sampled_before(split), changes.places[: bisect_right(changes.places, until)]
    corners = sorted({*changed, *map(sampled_before, changed), joint, sampled_before(until + 1)})
    by_player = zip(*map(changes.at, corners), strict=True)
    lines = {
        player: dict(zip(corners, scores, strict=True))
        for player, scores in zip(timeline.roster.players, by_player, strict=True)
    }
    known = {p: [s for s in line.values() if s is not None] for p, line in lines.items()}
    known = {player: scores for player, scores in known.items() if scores}
    if all(len(set(scores)) == 1 for scores in known.values()):
        return None
    every: list[int] = [score for scores in known.values() for score in scores]
    low, high = min(every), max(every)
    if (low, high) == (0, 1):
        return None
    height = max(LEAST_HEIGHT, LABEL_HEIGHT * len(known))

    def down(score: int) -> int:
        return round(height * (high - score) / (high - low))

    ends = {player: down(scores[-1]) for player, scores in known.items()}
    labels = _spread(ends, height)
    series: list[Series] = []
    spacing = min(2, height / (high - low) / (3 * len(known)))
    for (player, line), tone in zip(lines.items(), cycle(PLAYER_TONES)):
        if player in known:
            heights = {at: None if score is None else down(score) for at, score in line.items()}
            paths = (
                _path({at: height for at, height in heights.items() if at < split}),
                _path({at: height for at, height in heights.items() if at >= joint}),
            )
            nudge = round(spacing * (list(labels).index(player) - (len(known) - 1) / 2), 1)
            series.append(Series(player, tone, *paths, ends[player], labels[player], nudge))
    return Chart(height, low, high, series, has_supposed=split <= until)


def _sampled(steps: int) -> Sequence[int]:
    if steps < MOST_POINTS:
        return range(steps)
    return [*range(0, steps - 1, steps // SAMPLED_POINTS), steps - 1]


@kept_in(RENDERED)
def _scores(timeline: Timeline, viewer: str | None) -> _Scores:
    """By step, as the viewer counts them."""
    told, changes = timeline.steps.told_to(viewer), _Scores([], [])
    places = _sampled(len(told))
    states = timeline.steps.positions(told[place] for place in places)
    for place, state in zip(places, states, strict=True):
        scores = tuple(map(state.view(viewer)["scores"].get, timeline.roster.players))
        if [scores] != changes.scores[-1:]:
            changes.places.append(place)
            changes.scores.append(scores)
    return changes


def _path(heights: Mapping[int, int | None]) -> str:
    """A staircase, since scores jump. It breaks off where the score is hidden."""
    path, before, previous, last = [], None, 0, max(heights, default=0)
    for step, height in heights.items():
        if before is None and height is not None:
            path.append(f"M{step} {height}")
        elif before is not None and height is None:
            path.append(f"H{previous}")
        elif before is not None and (height != before or step == last):
            path.append(f"H{step}V{height}")
        before, previous = height, step
    return "".join(path)


def _spread(ends: dict[str, int], height: int) -> dict[str, int]:
    """Each name as near the end of its line as its neighbours allow."""
    order = sorted(ends, key=ends.__getitem__)
    labels, floor = {}, 0
    for place, player in enumerate(order):
        ceiling = height - LABEL_HEIGHT * (len(order) - 1 - place)
        labels[player] = min(max(ends[player], floor), ceiling)
        floor = labels[player] + LABEL_HEIGHT
    return labels
