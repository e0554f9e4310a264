"""The scores over a match, as lines. Across is counted in steps, and down in pixels."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle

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


def score_chart(timeline: Timeline, viewer: str | None, until: int) -> Chart | None:
    """None when no score changes, or when scores are only 0 or 1: a yes or no is not a curve."""
    told = timeline.steps.told_to(viewer)
    points = {
        place: scores for place, scores in _scores(timeline, viewer).items() if place <= until
    }
    lines = {
        player: {place: scores.get(player) for place, scores in points.items()}
        for player in timeline.roster.players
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
    doubt = timeline.first_doubt
    split = until + 1 if doubt is None else bisect_left(told, doubt)
    joint = max((place for place in points if place < split), default=0)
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


@kept_in(RENDERED)
def _scores(timeline: Timeline, viewer: str | None) -> dict[int, dict[str, int | None]]:
    """By step, as the viewer counts them."""
    told = timeline.steps.told_to(viewer)
    interval = 1 if len(told) < MOST_POINTS else len(told) // SAMPLED_POINTS
    places = sorted({*range(0, len(told), interval), len(told) - 1})
    steps = timeline.steps.at(told[place] for place in places)
    return {at: step.state.view(viewer)["scores"] for at, step in zip(places, steps, strict=True)}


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
