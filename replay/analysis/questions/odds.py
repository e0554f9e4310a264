"""How likely is it, under named strategies? Exact where small, else by seeded playouts."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from math import inf, prod
from random import Random

from replay.analysis.play import play_out
from replay.analysis.questions.beliefs import Redrawer, Tip, every_position, likelihood
from replay.analysis.questions.effort import (
    MOST_WORK,
    PART_WORK,
    SEARCH_WORK,
    in_a_part,
    nodes_to_spend,
    playout_work,
    relative_cost,
)
from replay.analysis.questions.exact_odds import Chances, RandomPlay, mean
from replay.analysis.questions.intervals import interval
from replay.analysis.questions.question import Asked, Json, Unanswerable
from replay.analysis.questions.rerun import Rerun, play_supposed
from replay.analysis.questions.spread import MOST_UNFINISHED, compare_strategies
from replay.analysis.questions.starting_points import StartingPoints, nothing_found
from replay.analysis.search.completion import Completion
from replay.analysis.search.exact import Budget, OverBudget
from replay.core import Game, State
from replay.core.sentences import say
from replay.language.phrases import is_duel

USUAL_RUNS = 1000
# Runs that share a starting point. Where those differ, the interval is taken over these batches.
BATCH = 50
MOST_BATCHES = 200
PARTS = 4
MOST_BATCHES_IN_A_PART = 20
EXACT_BUDGET = 60_000
EXACT_WORK = PART_WORK
BELIEF_BUDGET = 20_000
MOST_PASTS = 200
SOME_ENDINGS = 4
STEPS_BETWEEN_RUNS = 2
# Each other strategy gets this share of the usual one's work, and at most that of its runs.
# Of the usual 1,000, that measures it to six points, which is enough to show a notable spread.
COMPARING_SHARE = 0.25
FEWEST_COMPARED, MOST_COMPARED = 40, 500
# To reach the fewest, it may cost this many times what the usual one does.
COMPARING_COST = 2


class Odds:
    def __init__(self, asked: Asked, pasts: StartingPoints) -> None:
        self.asked = asked
        self.points = pasts

    def played_by(self, strategy: str) -> "Odds":
        """The same starting positions, with everyone playing by this strategy."""
        odds = Odds(_played_by(self.asked, strategy), self.points)
        odds.positions = self.positions
        return odds

    def after(self, move: str) -> "Odds":
        """The same starting positions, with one more move supposed in each."""
        asked = copy(self.asked)
        asked.suppose_also(move)
        odds = Odds(asked, self.points)
        odds.positions = self.positions
        return odds

    @cached_property
    def positions(self) -> list[tuple[State, float]] | None:
        """Every starting position with its weight, or None if they are too many."""
        if not self.points.completions.listed:
            return None
        reruns, exhaustive = self.points.some(MOST_PASTS)
        if not exhaustive:
            return None
        weights = [_chance_of(rerun) if len(reruns) > 1 else 1.0 for rerun in reruns]
        budget = Budget(BELIEF_BUDGET)
        try:
            return [
                (state, weight * share)
                for rerun, weight in zip(reruns, weights, strict=True)
                for state, share in self._from_the_seat(rerun, budget)
            ]
        except OverBudget:
            return None

    def _from_the_seat(self, rerun: Rerun, budget: Budget) -> list[tuple[State, float]]:
        if self.asked.seat is None:
            return [(rerun.state, 1.0)]
        tip = Tip(len(rerun.moves), self._fits(rerun))
        return every_position(rerun.state.setup, rerun.moves, (self.asked.seat,), budget, tip)

    def _fits(self, rerun: Rerun) -> Callable[[State], bool]:
        return self.asked.as_assumed(rerun.state)

    def exact(self) -> float | None:
        solved = self.solve()
        return solved.goal if solved else None

    def solve(self) -> Chances | None:
        if self.positions is None or any(line.is_open for line in self.asked.new_moves):
            return None
        # The exact count knows neither a fixed draw nor a player who looks ahead.
        if self.asked.lineup is not self.asked.plain_lineup:
            return None
        nodes = nodes_to_spend(EXACT_BUDGET, self.positions[0][0], self.asked.goal)
        solver = RandomPlay(self.asked, nodes)
        starts = self._with_new_moves(iter(self.positions), Random(0))
        with suppress(OverBudget):
            return mean([(solver.value(state), weight) for state, weight in starts])
        return None

    def _with_new_moves(
        self, positions: Iterator[tuple[State, float]], rng: Random
    ) -> Iterator[tuple[State, float]]:
        """Passes over positions in which they are illegal, and raises if that is all of them."""
        error, any_legal = None, False
        for position, weight in positions:
            state = position.clone()
            try:
                for line in self.asked.new_moves:
                    play_supposed(state, line, rng)
            except Unanswerable as illegal:
                error = illegal
                continue
            any_legal = True
            yield state, weight
        if error and not any_legal:
            raise error

    def batch(self, number: int, runs: int, most_cut_off: float = inf) -> Json:
        return self.tally(number, self.starts(number, runs), most_cut_off)

    def starts(self, number: int, runs: int) -> list[State]:
        """None at all if the search finds no past of this number."""
        draw = self._drawer(number, Random(f"{self.asked.question.seed}/starts/{number}"))
        return [draw() for _ in range(runs)] if draw else []

    def tally(self, number: int, starts: list[State], most_cut_off: float = inf) -> Json:
        """Plays each position out, until too many are cut off. Those have no result to count."""
        asked, rng = self.asked, Random(f"{self.asked.question.seed}/odds/{number}")
        tally: Json = {"hits": 0, "shared": 0, "runs": 0, "cut_off": 0, "played": False}
        tally["independent"] = self.positions is not None
        # With no goal, every player's result is wanted.
        results: Counter[str] = Counter()
        error = None if starts else nothing_found()
        try:
            for state, _ in self._with_new_moves(((start, 1.0) for start in starts), rng):
                tally["played"] |= not state.over
                play_out(state, asked.lineup, rng)
                if asked.draws.are_broken(state):
                    error = Unanswerable("never-drawn", *say("questions.never-drawn"))
                    continue
                hit = state.over and all(condition.holds(state) for condition in asked.goal)
                tally["runs"] += 1
                tally["cut_off"] += not state.over
                tally["hits"] += hit
                tally["shared"] += hit and len(state.winners) > 1
                if not asked.goal:
                    results.update(results_of(state))
                if tally["cut_off"] > most_cut_off:
                    break
        except Unanswerable as illegal:
            error = illegal
        if error:
            tally["error"] = [error.code, *error.text]
        return tally | {"results": results} if results else tally

    def _drawer(self, number: int, rng: Random) -> Callable[[], State] | None:
        if self.positions:
            states, weights = zip(*self.positions, strict=True)
            return lambda: rng.choices(states, weights)[0]
        rerun = self.points.get(number)
        if rerun is None:
            return None
        if self.asked.seat is None:
            return lambda: rerun.state
        redrawer = Redrawer(rerun.state.setup, rerun.moves, self.asked.seat, rng, self._fits(rerun))
        redrawer.walk(8 * len(redrawer.hidden))
        return lambda: redrawer.walk(STEPS_BETWEEN_RUNS)

    def _has_secrets(self) -> bool:
        """Whether anything has happened that not every player was told of."""
        if (past := self.points.get(0)) is None:
            return False
        state = past.state.setup.start()
        return any(event.audience is not None for m in past.moves for event in state.narrate(m))

    def summary(self, exact: float | None, batches: list[Json], shared: float = 0.0) -> Json:
        """`shared` goes with an exact value."""
        asked = self.asked
        people = asked.record.roster.people
        result: Json = {
            "strategies": {person: asked.lineup.name_of(person) for person in people},
            "rests_on_filled": self.points.rest_on_filled,
            "sees_secrets": asked.seat is None and self._has_secrets(),
            "goal_is_a_win": asked.aims_to_win,
            "duel": is_duel(asked.record.roster),
            "exact": exact is not None,
        }
        if exact is not None:
            result |= dict.fromkeys(("probability", "low", "high"), min(1.0, exact))
            result |= {"shared": min(1.0, shared), "strength": "proved"}
            return result | {"runs": 0, "cut_off": 0}
        runs, cut_off, joint = (
            sum(b[key] for b in batches) for key in ("runs", "cut_off", "shared")
        )
        if not runs:
            raise Unanswerable(*batches[0]["error"])
        probability, low, high = interval(batches, lambda batch: batch["hits"])
        result |= {"strength": "estimated", "runs": runs, "cut_off": cut_off}
        result["outright"] = list(interval(batches, lambda one: one["hits"] - one["shared"]))
        return result | {
            "probability": probability,
            "shared": joint / runs,
            "low": low,
            "high": high,
        }


def results_of(state: State) -> Iterator[str]:
    """`won.P`, `shared.P` and `lost.P`, for each that holds. An unfinished match has none."""
    for player in state.winners:
        yield f"won.{player}"
        if len(state.winners) > 1:
            yield f"shared.{player}"
    yield from (f"lost.{player}" for player in state.losers)


def _chance_of(rerun: Rerun) -> float:
    state = rerun.state.setup.start()

    def shares() -> Iterator[float]:
        for move in rerun.moves:
            yield likelihood(state, move)
            state.apply(move)

    return prod(shares())


def batch_sizes(runs: int, most: int | None = None) -> list[int]:
    size = min(most or runs, max(BATCH, -(-runs // MOST_BATCHES)))
    return [min(size, runs - start) for start in range(0, runs, size)]


def in_batches(asked: Asked, points: StartingPoints, runs: int, *, choices: int = 1) -> list[Json]:
    """Parts of numbered batches, in which each run is played out once for each choice."""
    # Redrawing what a seat cannot see replays the past, which is no longer than a match.
    redraws = asked.seat is not None or asked.question.kind == "advise"
    run_work = asked.playout_work * choices + redraws * playout_work(asked.game, ["random"], {})
    past_work = asked.point + SEARCH_WORK * (redraws or not points.completions.listed)
    sizes = batch_sizes(runs, in_a_part(run_work))
    batch_work = past_work + sizes[0] * run_work
    if asked.most_work:
        del sizes[max(1, asked.most_work // batch_work) :]
    batches = list(enumerate(sizes))
    size = min(in_a_part(batch_work), -(-len(batches) // PARTS), MOST_BATCHES_IN_A_PART)
    parts = (batches[start : start + size] for start in range(0, len(batches), size))
    return [
        {"batches": part, "work": sum(past_work + count * run_work for _, count in part)}
        for part in parts
    ]


def split(asked: Asked, stored: Sequence[Completion]) -> list[Json]:
    """The first part tries for the exact value, which then makes the others needless."""
    points, runs = StartingPoints(asked), asked.question.runs or USUAL_RUNS
    comparing = list(_comparing(asked, points, runs))
    usual = copy(asked)
    usual.most_work = asked.most_work and asked.most_work - sum(p["work"] for p in comparing)
    return [{"batches": [], "work": EXACT_WORK}, *in_batches(usual, points, runs), *comparing]


def _other_strategies(asked: Asked) -> list[str]:
    """None for a question that says how people play, or that asks for only a rough figure."""
    question, game = asked.question, asked.game
    is_rough = (question.runs or USUAL_RUNS) // 2 < FEWEST_COMPARED
    if question.strategies or question.then in game.strategies or is_rough:
        return []
    return [name for name in game.strategies if name != game.default_strategy]


def _played_by(asked: Asked, strategy: str, most_work: int | None = None) -> Asked:
    return Asked(asked.record, replace(asked.question, strategies=(strategy,)), most_work)


def _first_named(game: Game, name: str) -> str:
    """One strategy may have two names, as where `strong` is the default."""
    return next(one for one, play in game.strategies.items() if play is game.strategies[name])


def _comparing(asked: Asked, points: StartingPoints, runs: int) -> Iterator[Json]:
    """Parts in which everyone plays by another strategy. A costly one gets fewer runs, or none."""
    game = asked.game
    others = [name for name in _other_strategies(asked) if _first_named(game, name) == name]
    if not others:
        return
    allowed = MOST_WORK // 2 // len(others)
    for name in others:
        cost = relative_cost(game, name, asked.rulings)
        if FEWEST_COMPARED * cost > COMPARING_COST * runs:
            continue
        share = max(FEWEST_COMPARED, int(COMPARING_SHARE * runs / max(1, cost)))
        parts = in_batches(_played_by(asked, name, allowed), points, min(share, MOST_COMPARED))
        planned = sum(count for part in parts for _, count in part["batches"])
        if planned >= FEWEST_COMPARED:
            # With more unfinished the strategy is left out, whatever its other runs would give.
            most = MOST_UNFINISHED * planned
            yield from (part | {"strategy": name, "most_cut_off": most} for part in parts)


def _refuse_counting_completions(odds: Odds) -> None:
    """If the match is over at the point, the odds would only count the engine's own guesses."""
    first = odds.points.get(0) if odds.points.rest_on_filled else None
    if first and first.state.over:
        reruns, _ = odds.points.some(SOME_ENDINGS)
        results = {all(c.holds(rerun.state) for c in odds.asked.goal) for rerun in reruns}
        if len(results) > 1:
            raise _only_guesses()


def _only_guesses() -> Unanswerable:
    return Unanswerable("already-over", *say("questions.already-over"))


def answer_part(asked: Asked, part: Json, stored: Sequence[Completion]) -> Json:
    return next(answer_parts(asked, [part], stored))


def answer_parts(asked: Asked, parts: list[Json], stored: Sequence[Completion]) -> Iterator[Json]:
    odds = Odds(asked, StartingPoints(asked, stored))
    for part in parts:
        if name := part.get("strategy"):
            other, most = odds.played_by(name), part.get("most_cut_off", inf)
            batches = [other.batch(number, runs, most) for number, runs in part["batches"]]
            yield {"strategy": name, "batches": batches}
            continue
        if not part["batches"]:
            _refuse_counting_completions(odds)
            if exact := odds.solve():
                yield {"exact": exact.goal, "shared": exact.shared, "batches": [], "settles": True}
                continue
        yield {"exact": None, "batches": [odds.batch(*batch) for batch in part["batches"]]}


def combine(asked: Asked, results: list[Json]) -> Json:
    exact = results[0]["exact"]
    usual = asked.plain_lineup.common
    played: dict[str, list[Json]] = {usual: []}
    for result in results if exact is None else ():
        played.setdefault(result.get("strategy", usual), []).extend(result["batches"])
    batches = played[usual]
    summary = Odds(asked, StartingPoints(asked)).summary(
        exact, batches, results[0].get("shared", 0.0)
    )
    was_over = batches and not asked.new_moves and not any(batch["played"] for batch in batches)
    if was_over and summary["rests_on_filled"] and 0 < summary["probability"] < 1:
        raise _only_guesses()
    is_compared = any(batch["played"] for batch in batches) and _other_strategies(asked)
    named = {name: played.get(_first_named(asked.game, name), []) for name in asked.game.strategies}
    return summary | compare_strategies(asked, named if is_compared else {})
