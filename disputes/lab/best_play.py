"""A solved position and a match review, ready for an answer's page."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.text import capfirst

from disputes.analytics.rates import Rate
from disputes.answers.models import Answer
from disputes.answers.subjects import Subject
from replay.language.best_play import is_too_uncertain, roughly
from replay.language.phrases import percent
from replay.language.review import Review

__all__ = ["MatchReview", "review_of", "valued_moves"]

MOST_MOVES = 24
FAULTS = ("inaccuracy", "mistake", "blunder")
_TONES = {"best": "good", "inaccuracy": "info", "mistake": "warn", "blunder": "bad"}


class ValuedMove(NamedTuple):
    move: str
    played: bool
    rate: Rate
    chance: str
    margin: str
    how_often: str


class Decision(NamedTuple):
    """One that could not be judged has no verdict."""

    step: int
    line: int
    move: str
    comment: str
    verdict: str = ""
    tone: str = ""
    is_solved: bool = False
    cost: str = ""


class Point(NamedTuple):
    step: int
    chance: float | None
    said: str


class Mark(NamedTuple):
    x: str
    y: str
    tone: str


@dataclass(frozen=True)
class MatchReview:
    """Chances are those of the first of `names`."""

    names: list[str]
    decisions: tuple[Decision, ...]
    points: list[Point]
    # For each player: their name, their decisions judged, and the count of each of `FAULTS`.
    tallies: list[tuple[str, list[int]]]
    costliest: int

    @property
    def last(self) -> int:
        return max(1, self.points[-1].step)

    @property
    def stretches(self) -> list[str]:
        """The chart's lines, which break off where the record does."""
        runs = groupby(self.points, lambda point: point.chance is not None)
        return [
            " ".join(f"{point.step},{1 - (point.chance or 0):.3f}" for point in run)
            for is_known, run in runs
            if is_known
        ]

    @property
    def marks(self) -> list[Mark]:
        tones = {one.step: one.tone for one in self.decisions if one.cost}
        return [
            Mark(f"{step / self.last:.2%}", f"{1 - chance:.2%}", tones.get(step, ""))
            for step, chance, _ in self.points
            if chance is not None
        ]


def valued_moves(result: dict[str, Any], subject: Subject) -> dict[str, Any] | None:
    if not result.get("moves") or is_too_uncertain(result):
        return None
    is_mixed = result["method"] == "sequence-form"
    shown = [
        move
        for place, move in enumerate(result["moves"])
        if place < MOST_MOVES or move["played"] or move["probability"]
    ]
    return {
        "rows": [_valued(move, result, subject) for move in shown],
        "is_mixed": is_mixed,
        "is_solved": result["strength"] == "solved",
        "unlisted": len(result["moves"]) - len(shown),
        "mover": subject.words.term(result["mover"]),
    }


def _valued(move: dict[str, Any], result: dict[str, Any], subject: Subject) -> ValuedMove:
    value, margin, runs = move["value"], move["margin"], result["budget"]["runs"]
    return ValuedMove(
        subject.words.moves(move["move"])[0],
        move["played"],
        Rate(round(value * runs), runs, value, max(0, value - margin), min(1, value + margin)),
        roughly(value) if runs else percent(value),
        f"±{100 * margin:.1f}" if runs else "",
        percent(move["probability"]) if move["probability"] else "",
    )


def review_of(answer: Answer, subject: Subject) -> MatchReview | None:
    """Its steps are those of the subject's replay, whose gaps may be filled in otherwise."""
    if not (answer.result and subject.timeline):
        return None
    result, words, step_at = answer.result, subject.words, subject.timeline.step_at_line
    speaker = Review(answer.asked, result, words.narrator, subject.record)
    players = subject.record.roster.players

    def decision(entry: dict[str, Any]) -> Decision:
        line = entry["line"]
        said = step_at(line), line, capfirst(words.line(subject.lines[line]))
        if "why" in entry:
            return Decision(*said, speaker.why_unjudged(entry))
        is_solved = entry["strength"] == "solved"
        # An estimate's cost is the difference of the two rounded figures beside it.
        rough = round(100 * entry["value"]) - round(100 * entry["played_value"])
        exact = f"{100 * entry['loss']:.1f}"
        cost = (exact if is_solved else str(rough)) if entry["loss"] else ""
        tone = _TONES.get(entry["verdict"], "")
        return Decision(
            *said, speaker.comment(entry), speaker.verdict(entry), tone, is_solved, cost
        )

    def tally(player: str) -> list[int]:
        verdicts = [one["verdict"] for one in result["decisions"] if one["mover"] == player]
        return [len(verdicts), *map(verdicts.count, FAULTS)]

    worst = max(result["decisions"], key=lambda entry: entry["loss"], default=None)
    return MatchReview(
        names=[words.term(player) for player in players],
        decisions=tuple(sorted(map(decision, result["decisions"] + result["unjudged"]))),
        points=_points(result["chances"], subject),
        tallies=[(words.term(player), tally(player)) for player in players],
        costliest=step_at(worst["line"]) if worst else 0,
    )


def _points(chances: list[dict[str, Any]], subject: Subject) -> list[Point]:
    """One for each step of the replay. Of a gap, only its end can have a figure."""
    assert subject.timeline
    player = subject.record.roster.players[0]
    after_line = {entry["line"]: entry for entry in chances}
    lines = [line and line.number for line in subject.timeline.steps.lines]
    points = []
    for step, line in enumerate(lines):
        entry = after_line.get(line, {}) if lines[step + 1 : step + 2] != [line] else {}
        chance = entry["value"][player] if entry.get("value") else None
        say = percent if entry.get("strength") == "solved" else roughly
        points.append(Point(step, chance, "" if chance is None else say(chance)))
    return points
