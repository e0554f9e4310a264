"""Was that the right move? The mover's choices, ranked by the odds from their own seat."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random

from replay.analysis.questions.beliefs import decision
from replay.analysis.questions.intervals import interval
from replay.analysis.questions.odds import EXACT_WORK, Odds, in_batches
from replay.analysis.questions.question import Asked, Json, Unanswerable
from replay.analysis.questions.starting_points import StartingPoints, with_new_moves
from replay.analysis.search.completion import Completion
from replay.analysis.search.matching import try_move
from replay.core import DEALER, Move, State, Text
from replay.core.sentences import say
from replay.language.phrases import cast_text, is_duel
from replay.record import MoveLine, write_move

RUNS_PER_CHOICE = 300
MOST_CHOICES = 16
# The exact values are tried for in this many parts, where random play makes them likely.
PARTS = MOST_CHOICES


def split(asked: Asked, stored: Sequence[Completion]) -> list[Json]:
    """Every batch plays all the choices from the same positions, which keeps them comparable."""
    points = StartingPoints(asked)
    count = MOST_CHOICES
    if points.completions.listed:
        with suppress(Unanswerable):
            count = len(_choices(asked, points))
    shares = min(PARTS, count) if "random" in asked.strategies else 1
    exact = [{"exact": [share, shares], "work": EXACT_WORK} for share in range(shares)]
    runs = asked.question.runs or RUNS_PER_CHOICE
    return exact + in_batches(asked, points, runs, choices=count)


def _choices(asked: Asked, points: StartingPoints) -> list[Json]:
    state = with_new_moves(asked, points.some(1)[0])[0].state
    line = _recorded_line(asked)
    mover = mover_of(asked, state)
    legal = list(islice(state.legal_moves(mover), MOST_CHOICES + 1))
    sampled = len(legal) > MOST_CHOICES
    played = line.move if line and not line.is_open and line.move.actor == mover else None
    played = try_move(state.clone(), played) if played else None
    moves = [played] if played else []
    moves += _sample(asked, state, mover) if sampled else legal
    choices = list(dict.fromkeys(decision(state, move) for move in moves))[:MOST_CHOICES]
    return [
        {
            "mover": mover,
            "move": write_move(asked.game, move),
            "played": played is not None and index == 0,
            "sampled": sampled,
        }
        for index, move in enumerate(choices)
    ]


def _recorded_line(asked: Asked) -> MoveLine | None:
    line = asked.record.lines[asked.point] if asked.point < len(asked.record.lines) else None
    if isinstance(line, MoveLine) and not line.filled and asked.question.instead is None:
        return line
    return None


def mover_of(asked: Asked, state: State) -> str:
    """The one person whose choice it is. Raises Unanswerable."""
    movers = [] if state.over else [actor for actor in state.movers() if actor != DEALER]
    if asked.seat:
        movers = [actor for actor in movers if actor == asked.seat]
    elif line := _recorded_line(asked):
        movers = [actor for actor in movers if line.actor.fits(actor)] or movers
    if len(movers) > 1:
        raise Unanswerable("several-movers", *_about(asked, "questions.several-movers", movers))
    if not movers:
        raise Unanswerable("no-mover", *say("questions.no-mover"))
    if not asked.goal and movers[0] not in state.players:
        raise Unanswerable("no-goal", *_about(asked, "questions.cannot-win", movers))
    return movers[0]


def _about(asked: Asked, key: str, people: list[str]) -> Text:
    return cast_text(asked.game, asked.record.roster, lambda n: n.say(key, who=n.term(people)))


def _sample(asked: Asked, state: State, mover: str) -> list[Move]:
    """Not from hints, which may know what the mover does not."""
    rng = Random(f"{asked.question.seed}/choices")
    sensible = (asked.lineup.move_of(state, mover, rng) for _ in range(MOST_CHOICES // 2))
    careless = (state.random_move(mover, rng) for _ in range(4 * MOST_CHOICES))
    return [*filter(None, sensible), *careless]


def answer_part(asked: Asked, part: Json, stored: Sequence[Completion]) -> Json:
    return next(answer_parts(asked, [part], stored))


def answer_parts(asked: Asked, parts: list[Json], stored: Sequence[Completion]) -> Iterator[Json]:
    points = StartingPoints(asked, stored)
    choices = _choices(asked, points)
    seated = _from_the_seat(asked, choices[0]["mover"])
    odds = Odds(seated, points)
    unsolved = {choice["move"]: odds.after(choice["move"]) for choice in choices}
    for part in parts:
        if "exact" not in part:
            tallies: dict[str, list[Json]] = {move: [] for move in unsolved}
            for number, runs in part["batches"]:
                starts = odds.starts(number, runs)
                for move, after in unsolved.items():
                    tallies[move].append(after.tally(number, starts))
            yield {"batches": tallies}
            continue
        share, shares = part["exact"]
        solved = {}
        for move in (choice["move"] for choice in choices[share::shares]):
            # A move that needs someone's hidden card may be illegal in every position.
            with suppress(Unanswerable):
                if exact := unsolved[move].solve():
                    solved[move] = exact
                    del unsolved[move]
        yield {"choices": choices, "solved": solved, "settles": not unsolved}


def _from_the_seat(asked: Asked, mover: str) -> Asked:
    goal = asked.question.goal or f"won.{mover}=yes"
    return Asked(asked.record, replace(asked.question, kind="odds", goal=goal, seat=mover))


def combine(asked: Asked, results: list[Json]) -> Json:
    choices = results[0]["choices"]
    mover = choices[0]["mover"]
    seated = _from_the_seat(asked, mover)
    odds = Odds(seated, StartingPoints(seated))
    solved = {move: exact for result in results for move, exact in result.get("solved", {}).items()}
    # Sharing a duel's win is a tie, and no better than even chances.
    tie_cost = 0.5 if is_duel(asked.record.roster) and seated.aims_to_win else 0.0
    weighed = []
    for choice in choices:
        move = choice["move"]
        batches = [batch for one in results for batch in one.get("batches", {}).get(move, ())]
        if move in solved or any(batch["runs"] for batch in batches):
            weighed.append(choice | _weigh(odds, solved.get(move), batches, tie_cost))
    ranked = sorted(weighed, key=lambda choice: (-choice["value"], choice["move"]))
    if not ranked:
        raise Unanswerable("no-choice", *say("questions.no-choice"))
    common = ("mover", "sampled", "strategies", "rests_on_filled", "goal_is_a_win", "duel")
    own = (
        *("move", "played", "probability", "shared", "low", "high", "runs", "exact", "cut_off"),
        *("value", "value_low", "value_high"),
    )
    return {key: ranked[0][key] for key in common} | {
        "goal": seated.question.goal,
        "strength": "proved" if all(choice["exact"] for choice in ranked) else "estimated",
        "choices": [{key: choice[key] for key in own} for choice in ranked],
    }


def _weigh(odds: Odds, exact: Sequence[float] | None, batches: list[Json], tie_cost: float) -> Json:
    if exact:
        summary = odds.summary(exact[0], [], exact[1])
        value = low = high = summary["probability"] - tie_cost * summary["shared"]
    else:
        summary = odds.summary(None, batches)
        value, low, high = interval(batches, lambda one: one["hits"] - tie_cost * one["shared"])
    return summary | {"value": value, "value_low": low, "value_high": high}
