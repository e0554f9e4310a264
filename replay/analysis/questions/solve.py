"""What is a position in a duel worth, and what is the best move?

The first part tries to solve it. The others play matches out, in case it cannot.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from replay.analysis.play import Lineup
from replay.analysis.questions.beliefs import decision
from replay.analysis.questions.duels import (
    COMPARED,
    Trial,
    both_chances,
    is_on_record,
    knowledge,
    lineup_for,
    rounded,
)
from replay.analysis.questions.intervals import Z95
from replay.analysis.questions.question import Asked, Json, Unanswerable
from replay.analysis.questions.rerun import Rerun
from replay.analysis.questions.starting_points import StartingPoints, nothing_found, with_new_moves
from replay.analysis.search.completion import Completion
from replay.analysis.search.matching import try_move
from replay.analysis.solving import Solution, positions_to_spend, solve_exactly
from replay.analysis.solving.playouts import Estimate, Run, estimate
from replay.core import DEALER, Move
from replay.core.sentences import say
from replay.record import Gap, MoveLine, write_move

__all__ = ["answer_parts", "combine", "split"]

EXACT_BUDGET = 600_000
# A position that this solves is not played out at all.
QUICK_BUDGET = 2_000
# A costly strategy is given more than the usual work, up to the most, to reach enough runs.
USUAL_WORK, MOST_WORK = 240_000, 1_500_000
PART_WORK = 20_000
MOST_RUNS, ENOUGH_RUNS = 1_000, 100
# The strongest strategy plays the matches out if it can give each move so many.
FEWEST_RUNS = 50
MOST_TRIED = 12
MOST_VALUED = 200


class Position:
    """The position asked about. After unrecorded moves it is that of the first completion."""

    def __init__(self, asked: Asked, stored: Sequence[Completion]) -> None:
        self.asked = asked
        self.points = StartingPoints(asked, stored)
        self._others = self._reruns()
        self.rerun = next(self._others)
        self.state = self.rerun.state
        self.mover = self._mover()
        self.trial = Trial(self.state, self.mover, asked.question.seed)

    def _reruns(self) -> Iterator[Rerun]:
        """Those in which the question's own moves can be played. Raises if there are none."""
        listed, error, is_found = self.points.completions.listed, nothing_found(), False
        for rerun in filter(None, map(self.points.get, range(len(listed or ()) or COMPARED))):
            try:
                with_new_moves(self.asked, [rerun])
            except Unanswerable as refused:
                error = refused
            else:
                is_found = True
                yield rerun
        if not is_found:
            raise error

    @cached_property
    def _line(self) -> MoveLine | None:
        lines = self.asked.record.lines[self.asked.point :]
        line = next((x for x in lines if isinstance(x, MoveLine | Gap)), None)
        return line if isinstance(line, MoveLine) and self.asked.question.instead is None else None

    def _mover(self) -> str | None:
        """Of several who could move: the one asked about, the one who did, or else the first."""
        state, seat = self.state, self.asked.seat
        movers = [] if state.over else [a for a in state.movers() if a in (DEALER, *state.players)]
        if seat and seat not in movers:
            raise Unanswerable("no-mover", *say("questions.no-mover"))
        recorded = [actor for actor in movers if self._line and self._line.actor.fits(actor)]
        mover = seat or next(iter(recorded or movers), None)
        return None if mover == DEALER or self.plays_on else mover

    @property
    def plays_on(self) -> bool:
        """With `then`, a strategy makes this move too, and there is nothing to solve."""
        return self.asked.question.then in self.asked.game.strategies

    @cached_property
    def played(self) -> Move | None:
        line = self._line
        if not line or not is_on_record(line) or line.move.actor != self.mover:
            return None
        move = try_move(self.state.clone(), line.move)
        is_regular = move and self.asked.game.verb_named[move.verb].regular
        return decision(self.state, move) if move and is_regular else None

    def solution(self, budget: int) -> Solution | None:
        state, mover = self.state, self.mover
        if state.over:
            return Solution("over", state.evaluation(state.players[0]), {})
        if self.plays_on:
            return None
        moves = list(islice(state.legal_moves(mover), MOST_VALUED + 1)) if mover else []
        if mover and len(moves) > MOST_VALUED:
            moves = state.sensible_moves(mover)
        return solve_exactly(state, mover, budget, [*filter(None, [self.played]), *moves])

    def origin(self) -> str:
        """`recorded`; `agreed`, if every completion tried gives the mover this position; or
        `filled`."""
        asked, known = self.asked, knowledge(self.state, self.mover)
        if asked.with_assumptions(asked.point).has_filled or not self.rerun.is_certain:
            return "filled"
        if not self.points.rest_on_filled:
            return "recorded"
        is_agreed = all(knowledge(other.state, self.mover) == known for other in self._others)
        return "agreed" if is_agreed else "filled"

    @cached_property
    def choices(self) -> tuple[Sequence[Move | None], bool]:
        if self.mover is None:
            return [None], False
        return self.trial.choices(MOST_TRIED, self.played)


def split(asked: Asked, stored: Sequence[Completion]) -> list[Json]:
    position = Position(asked, stored)
    state = position.state
    budget = 0 if state.over or position.plays_on else positions_to_spend(state, EXACT_BUDGET)
    # A position costs about half as much as a strategy's move.
    exact = {"positions": budget, "work": budget // 2}
    if state.over or (not asked.game.has_secrets and position.solution(QUICK_BUDGET)):
        return [exact]
    return [exact, *_batches(position, budget // 2)]


def _batches(position: Position, spent: int) -> Iterator[Json]:
    asked, trial, mover = position.asked, position.trial, position.mover
    count = len(list(islice(position.state.legal_moves(mover), MOST_TRIED))) if mover else 1
    lineup = lineup_for(asked, count * trial.length, MOST_WORK // FEWEST_RUNS)
    each = trial.work_of_a_run(count, lineup)
    step = max(1, PART_WORK // each)
    whole = trial.work_to_begin + step * each
    usual, most = (work * step // whole for work in (USUAL_WORK, MOST_WORK))
    runs = asked.question.runs or max(1, min(MOST_RUNS, usual), min(ENOUGH_RUNS, most))
    if asked.most_work:
        runs = min(runs, max(1, (asked.most_work - spent) // whole) * step)
    for first in range(0, runs, step):
        end = min(runs, first + step)
        work = trial.work_to_begin + (end - first) * each
        yield {"runs": [first, end], "by": lineup.common, "work": work}


def _leaves_moves_out(position: Position, solution: Solution) -> bool:
    moves = position.state.legal_moves(position.mover) if position.mover else ()
    return any(move not in solution.moves for move in moves)


def answer_parts(asked: Asked, parts: list[Json], stored: Sequence[Completion]) -> Iterator[Json]:
    position = Position(asked, stored)
    for part in parts:
        if "positions" in part:
            yield _try_to_solve(position, part["positions"])
            continue
        (moves, sampled), lineup = (
            position.choices,
            Lineup(asked.game, part["by"], asked.lineup.own),
        )
        yield {
            "moves": [_move(position, move) for move in moves if move],
            "sampled": sampled,
            "rough_beliefs": position.trial.is_walked,
            "strategies": {one: lineup.name_of(one) for one in position.state.players},
            "runs": position.trial.runs(moves, lineup, range(*part["runs"])),
        }


def _move(position: Position, move: Move) -> Json:
    return {"move": write_move(position.asked.game, move), "played": move == position.played}


def _try_to_solve(position: Position, budget: int) -> Json:
    """The answer, all but what playouts must add if it is not solved."""
    state, mover, origin = position.state, position.mover, position.origin()
    has_secrets = position.asked.game.has_secrets and not state.over
    answer: Json = {
        "strength": "searched",
        "method": "playouts",
        "mover": mover,
        "value": None,
        "margin": 0.0,
        "moves": [],
        "sampled": False,
        "viewpoint": "mover" if has_secrets and mover else "everything",
        "public_value": None,
        "exploitability": None,
        "assumes_beliefs": has_secrets and bool(mover and position.rerun.moves),
        "rough_beliefs": False,
        "meets_overtime": False,
        "position": origin,
        "rests_on_filled": origin != "recorded",
        "record": position.rerun.as_text(position.asked.record) if origin == "filled" else None,
        "budget": {"positions": budget, "runs": 0},
        "strategies": {},
        "cut_off": 0,
    }
    if not (solution := position.solution(budget)):
        return {"answer": answer, "players": state.players}
    player, public = position.trial.player, solution.public_value
    moves = [
        _move(position, move) | {"value": rounded(value), "probability": rounded(p), "margin": 0.0}
        for move, (value, p) in solution.moves.items()
    ]
    answer |= {
        "strength": "solved" if solution.is_proved and origin != "filled" else "searched",
        "method": solution.method,
        "value": both_chances(state, player, solution.value),
        "moves": sorted(moves, key=lambda move: (-round(move["value"], 6), -move["probability"])),
        "sampled": _leaves_moves_out(position, solution),
        "viewpoint": "public" if has_secrets and not mover else answer["viewpoint"],
        "public_value": None if public is None else both_chances(state, player, public),
        "exploitability": solution.exploitability,
        "assumes_beliefs": solution.assumes_beliefs,
        "meets_overtime": solution.meets_overtime,
    }
    return {"answer": answer, "settles": True}


def combine(asked: Asked, results: list[Json]) -> Json:
    first, *batches = results
    answer: Json = first["answer"]
    if first.get("settles"):
        return answer
    runs = [
        [Run(*one) for batch in rows for one in batch]
        for rows in zip(*(batch["runs"] for batch in batches), strict=True)
    ]
    moves = [
        move | {"value": rounded(value), "probability": 0.0, "margin": rounded(Z95 * error)}
        for move, (value, error) in zip(batches[0]["moves"], map(estimate, runs), strict=False)
    ]
    moves.sort(key=lambda move: (-move["value"], not move["played"]))
    for move in moves[:1]:
        move["probability"] = 1.0
    # No luck went into picking the move played, and the position is worth at least as much.
    played = (own for move, own in zip(batches[0]["moves"], runs, strict=False) if move["played"])
    value, error = max([_of_the_best(runs), *map(estimate, played)])
    player = answer["mover"] or first["players"][0]
    return answer | {
        "value": {one: rounded(value if one == player else 1 - value) for one in first["players"]},
        "margin": rounded(Z95 * error),
        "moves": moves,
        "sampled": batches[0]["sampled"],
        "rough_beliefs": batches[0]["rough_beliefs"],
        "budget": answer["budget"] | {"runs": len(runs[0])},
        "strategies": batches[0]["strategies"],
        "cut_off": sum(one.is_cut_off for own in runs for one in own),
    }


def _of_the_best(runs: list[list[Run]]) -> Estimate:
    """The highest of several estimates is partly the luckiest. So each half of the matches
    picks a move, and the other half says what it is worth."""
    if len(runs[0]) < 2:
        return estimate(runs[0])
    picked = [max(runs, key=lambda own: estimate(own[half::2]).value) for half in (0, 1)]
    return estimate(picked[0][1::2] + picked[1][::2])
