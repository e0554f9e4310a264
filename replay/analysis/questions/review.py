"""A duel, move by move: what each recorded decision cost, and the chances after each step.

There is a part for the position before each move or gap, and one for the end.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, reduce

from replay.analysis.questions.beliefs import decision
from replay.analysis.questions.duels import (
    COMPARED,
    Trial,
    both_chances,
    knowledge,
    lineup_for,
    rounded,
)
from replay.analysis.questions.intervals import Z95
from replay.analysis.questions.judging import Allowance, Judgement, chances, judge
from replay.analysis.questions.question import Asked, Json, Unanswerable
from replay.analysis.questions.starting_points import nothing_found, whole_matches
from replay.analysis.search.completion import Completion
from replay.analysis.solving.playouts import length_of
from replay.core import State
from replay.core.sentences import say
from replay.kit.lookahead import after
from replay.record import Gap, MoveLine, write_move

__all__ = ["answer_parts", "combine", "split"]

MOST_MOVES = 1_000
ALL_WORK = 3_000_000
# For each position, unless the match is so long that they must have less.
PART_WORK = 120_000
# The strongest strategy plays the matches out if a part can afford so many whole ones.
ENOUGH_MATCHES = 100


def split(asked: Asked, stored: Sequence[Completion]) -> list[Json]:
    lines = asked.record.lines
    points = [index for index, line in enumerate(lines) if isinstance(line, MoveLine | Gap)]
    if len(points) > MOST_MOVES:
        raise Unanswerable("too-long", *say("review.too-long", most=f"{MOST_MOVES:,}"))
    work = min(PART_WORK, ALL_WORK // (len(points) + 1))
    return [{"before": index, "work": work} for index in (*points, len(lines))]


def answer_parts(asked: Asked, parts: list[Json], stored: Sequence[Completion]) -> Iterator[Json]:
    if asked.changes_rulings:
        record, stored = replace(asked.record, rulings=asked.rulings), ()
        asked = Asked(record, replace(asked.question, rulings=()))
    match = _Match(asked, stored)
    for part in parts:
        # A part seldom needs all of both. A position costs half as much as a strategy's move.
        positions, work = part["work"] * 4 // 3, part["work"] * 2 // 3
        lineup = lineup_for(asked, match.length, work // ENOUGH_MATCHES)
        runs, is_chosen = asked.question.runs, bool(asked.question.strategies)
        yield match.look_at(part["before"], Allowance(positions, work, runs, lineup, is_chosen))


class _Match:
    def __init__(self, asked: Asked, stored: Sequence[Completion]) -> None:
        self.asked, self.record = asked, asked.record
        self.completions = whole_matches(asked, stored)
        if not (first := self.completions.get(0)):
            raise nothing_found()
        self.first = first
        self._states: dict[int, list[State]] = {}

    @cached_property
    def length(self) -> int:
        return length_of(self.first.setup.start())

    def _state(self, number: int, index: int) -> State | None:
        """Before the line with this index, in the completion with this number."""
        if not (completion := self.completions.get(number)):
            return None
        states = self._states.setdefault(number, [completion.setup.start()])
        while len(states) <= index:
            states.append(reduce(after, completion.moves[len(states) - 1], states[-1]))
        return states[index]

    def _origin(self, state: State, index: int, viewer: str | None) -> str:
        """As for `solve`: whether the record says what the viewer knew there."""
        past = replace(self.record, lines=self.record.lines[:index], origin=None)
        if past.has_filled:
            return "filled"
        if not past.has_unknowns:
            return "recorded"
        known, count = knowledge(state, viewer), len(self.completions.listed or ()) or COMPARED
        others = (self._state(number, index) for number in range(1, count))
        is_agreed = all(other and knowledge(other, viewer) == known for other in others)
        return "agreed" if is_agreed else "filled"

    def look_at(self, index: int, allowance: Allowance) -> Json:
        state, seed = self._state(0, index), self.asked.question.seed
        assert state
        line = self.record.lines[index] if index < len(self.record.lines) else None
        step = sum(map(len, self.first.moves[:index]))
        result: Json = {
            "step": step,
            "line": line.number if line else None,
            "strategies": {one: allowance.lineup.name_of(one) for one in state.players},
            "positions": allowance.positions,
        }
        found, player, has_secrets = None, state.players[0], self.record.game.has_secrets
        if isinstance(line, MoveLine) and self.first.moves[index][0].actor in state.players:
            judged, entry = self._decide(state, index, line, allowance)
            entry |= {"line": line.number, "step": step + 1}
            result["decision" if judged else "unjudged"] = entry
            if judged and not has_secrets:
                found, player = judged, entry["mover"]
        origin = self._origin(state, index, None)
        if not found and origin != "filled":
            # With secrets the chart is an onlooker's, so that it has one point of view throughout.
            found = chances(Trial(state, None, seed), allowance)
        if found:
            result["chances"] = {
                "value": both_chances(state, player, found.value),
                "strength": found.strength,
                "margin": rounded(Z95 * found.error),
                "position": origin,
            }
        return result

    def _decide(
        self, state: State, index: int, line: MoveLine, allowance: Allowance
    ) -> tuple[Judgement | None, Json]:
        game, (move,) = self.record.game, self.first.moves[index]
        entry: Json = {"mover": None if line.actor.is_open else move.actor}
        if line.has_filled:
            return None, entry | {"why": "filled"}
        if line.is_open:
            return None, entry | {"why": "unknown-part"}
        if not game.verb_named[move.verb].regular:
            return None, entry | {"why": "irregular"}
        if (origin := self._origin(state, index, move.actor)) == "filled":
            return None, entry | {"why": "unknown-position"}
        played = decision(state, move)
        found = judge(Trial(state, move.actor, self.asked.question.seed), played, allowance)
        if not found or not found.best:
            return None, entry | {"why": "past-the-budget"}
        return found, entry | {
            "round": state.round + 1 if game.has_rounds else None,
            "played": write_move(game, played),
            "best": write_move(game, found.best),
            "loss": rounded(found.loss),
            "strength": "solved" if found.verdict == "only-move" else found.strength,
            "verdict": found.verdict,
            "value": rounded(found.value),
            "played_value": rounded(found.value - found.loss),
            "margin": rounded(Z95 * found.error),
            "method": found.method,
            "runs": found.runs,
            "position": origin,
            "assumes_beliefs": found.assumes_beliefs,
            "meets_overtime": found.meets_overtime,
        }


def combine(asked: Asked, results: list[Json]) -> Json:
    decisions = [result["decision"] for result in results if "decision" in result]
    lines = {result["step"] + 1: result["line"] for result in results}
    known = {result["step"]: result["chances"] for result in results if "chances" in result}
    unknown = {"value": None, "strength": None, "margin": None, "position": "filled"}
    chart, line = [], None
    for step in range(results[-1]["step"] + 1):
        line = lines.get(step, line)
        chart.append({"step": step, "line": line} | known.get(step, unknown))
    is_solved = all(one["strength"] == "solved" for one in decisions)
    return {
        "strength": "none" if not decisions else "solved" if is_solved else "searched",
        "decisions": decisions,
        "unjudged": [result["unjudged"] for result in results if "unjudged" in result],
        "chances": chart,
        "rests_on_filled": asked.record.has_unknowns or asked.record.has_filled,
        "strategies": results[0]["strategies"],
        "budget": {
            "positions": results[0]["positions"],
            "runs": max((one["runs"] for one in decisions), default=0),
        },
    }
