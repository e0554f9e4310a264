"""Judges one decision: was there a better move, for all that the mover knew?"""

from itertools import islice
from typing import NamedTuple

from replay.analysis.play import Lineup
from replay.analysis.questions.duels import Trial, strongest
from replay.analysis.solving import positions_to_spend, solve_exactly
from replay.analysis.solving.playouts import estimate, gain
from replay.core import DEALER, Move

__all__ = ["Allowance", "Judgement", "chances", "judge"]

MOST_TRIED = 8
FEWEST_RUNS, MOST_RUNS = 8, 400
# The share of the work that goes to picking a challenger. The rest measures it afresh, since the
# highest of several estimates is partly the luckiest.
PICKING = 1 / 3
# The share for a position's chances alone.
CHART = 1 / 3
# A move is faulted only if another did better by so many standard errors, and by this much.
SURE, LEAST_LOSS = 3, 0.02
EQUAL = 1e-6
# An estimate with a larger standard error says nothing.
MOST_ERROR = 0.2
# The least loss that earns each name.
VERDICTS = ((0.2, "blunder"), (0.1, "mistake"), (0.0, "inaccuracy"))


class Allowance(NamedTuple):
    positions: int
    work: int
    most_runs: int | None
    lineup: Lineup
    # Whether the question named the strategies.
    is_chosen: bool

    def runs(self, trial: Trial, moves: int, share: float) -> int:
        """How many matches each of so many moves can be given, from this share of the work."""
        work = int(self.work * share) - trial.work_to_begin
        return min(self.most_runs or MOST_RUNS, work // trial.work_of_a_run(moves, self.lineup))

    def is_too_few(self, runs: int) -> bool:
        return runs < min(FEWEST_RUNS, self.most_runs or FEWEST_RUNS)


class Judgement(NamedTuple):
    """`value` is the position's, to the trial's player, and `error` one standard error of it."""

    value: float
    strength: str
    method: str
    error: float = 0.0
    runs: int = 0
    best: Move | None = None
    loss: float = 0.0
    verdict: str = ""
    assumes_beliefs: bool = False
    meets_overtime: bool = False


def chances(trial: Trial, allowance: Allowance) -> Judgement | None:
    """The position's value, with no move judged. None if the allowance is too small."""
    state = trial.state
    if state.over:
        return Judgement(state.evaluation(trial.player), "solved", "over")
    if not trial.game.has_secrets:
        actor = state.movers()[0]
        mover = None if actor == DEALER else actor
        if found := solve_exactly(state, mover, positions_to_spend(state, allowance.positions)):
            is_own = (mover or state.players[0]) == trial.player
            return Judgement(found.value if is_own else 1 - found.value, "solved", found.method)
    if allowance.is_too_few(count := allowance.runs(trial, 1, CHART)):
        return None
    value, error = estimate(trial.runs([None], allowance.lineup, range(count))[0])
    return Judgement(value, "searched", "playouts", error, count) if error <= MOST_ERROR else None


def judge(trial: Trial, played: Move, allowance: Allowance) -> Judgement | None:
    """None if the allowance is too small to tell anything."""
    state, mover = trial.state, trial.player
    is_listed = not trial.game.verb_named[played.verb].open_ended
    if is_listed and len(list(islice(state.legal_moves(mover), 2))) == 1:
        found = chances(trial, allowance)
        return found and found._replace(best=played, verdict="only-move")
    budget = positions_to_spend(state, allowance.positions)
    solution = solve_exactly(state, mover, budget, [played])
    if not solution:
        return _by_playouts(trial, played, allowance, None)
    # Of equally good moves, the one that best play makes most often.
    top = max(solution.moves, key=lambda move: solution.moves[move][1])
    if played not in solution.moves:
        return _by_playouts(trial, played, allowance, top)
    loss = solution.value - solution.moves[played][0]
    found = Judgement(
        solution.value,
        "solved" if solution.is_proved else "searched",
        solution.method,
        best=played,
        verdict="sound" if not solution.is_proved else "best" if solution.value > EQUAL else "lost",
        assumes_beliefs=solution.assumes_beliefs,
        meets_overtime=solution.meets_overtime,
    )
    is_worse = loss > (EQUAL if solution.is_proved else LEAST_LOSS)
    return found._replace(best=top, loss=loss, verdict=_verdict(loss)) if is_worse else found


def _by_playouts(
    trial: Trial, played: Move, allowance: Allowance, solved: Move | None
) -> Judgement | None:
    lineup = allowance.lineup
    (_, *others), _ = trial.choices(MOST_TRIED, played)
    # The first of a long list is the strongest strategy's, and is always measured.
    rivals = [solved] if solved else others[:1]
    picking = allowance.runs(trial, max(1, len(others)), PICKING)
    if not solved and len(others) > 1 and not allowance.is_too_few(picking):
        tried = trial.runs(others, lineup, range(-picking, 0))
        values = dict(zip(others, (estimate(own).value for own in tried), strict=True))
        rivals = list(dict.fromkeys([max(others, key=values.__getitem__), *rivals]))
    count = allowance.runs(trial, 1 + len(rivals), 1 - PICKING)
    if allowance.is_too_few(count):
        return None
    own, *theirs = trial.runs([played, *rivals], lineup, range(count))
    value, error = estimate(own)
    if error > MOST_ERROR:
        return None
    found = Judgement(
        value,
        "searched",
        "playouts",
        error,
        count,
        best=played,
        verdict="sound",
        assumes_beliefs=trial.game.has_secrets and bool(trial.state.moves_played()),
    )
    for rival, runs in zip(rivals, theirs, strict=True):
        lead = gain(runs, own)
        loss = min(lead.value, 1 - value)
        is_clear = loss >= max(LEAST_LOSS, SURE * lead.error, found.loss)
        if is_clear and (rival == solved or _is_seconded(trial, played, rival, allowance)):
            verdict = _verdict(loss)
            found = found._replace(value=value + loss, best=rival, loss=loss, verdict=verdict)
    return found


def _is_seconded(trial: Trial, played: Move, rival: Move, allowance: Allowance) -> bool:
    """A move may only have preyed on a weak strategy's habits. So where such a strategy played
    the matches out, the strongest must agree, if it can play enough of them to have a view."""
    strong = Lineup(trial.game, strongest(trial.game))
    count = allowance._replace(lineup=strong).runs(trial, 2, 1)
    if allowance.is_chosen or allowance.lineup.common == strong.common or count < FEWEST_RUNS:
        return True
    lead = gain(*trial.runs([rival, played], strong, range(MOST_RUNS, MOST_RUNS + count)))
    return lead.value > lead.error


def _verdict(loss: float) -> str:
    return next(name for least, name in VERDICTS if loss >= least - EQUAL)
