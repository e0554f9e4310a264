"""Solves a duel with secrets from a step: the game that starts from all that is public there."""

from contextlib import suppress

from replay.analysis.search.exact import Budget, OverBudget
from replay.analysis.solving.beliefs import PublicPast
from replay.analysis.solving.forest import Forest
from replay.analysis.solving.tree import Solution, Unsolvable, size_of, turn
from replay.core import DEALER, State

__all__ = ["solve"]

# A sequence makes the linear program slower by about as much as playing this many moves.
SEQUENCE_COST = 6
# With so few lines of play left, most of the past may turn out not to matter.
FEW_LINES = 4


def solve(state: State, mover: str | None, budget: Budget) -> Solution:
    """Raises OverBudget or Unsolvable."""
    size = size_of(state)
    if not size.ends or size.lines > budget.left:
        raise OverBudget
    if turn(state, mover) != (mover or DEALER):
        raise Unsolvable
    player = mover or state.players[0]
    players = (player, state.players[player == state.players[0]])
    past = PublicPast(state, players, budget)
    if size.lines > FEW_LINES and size.lines * past.count() > budget.left:
        raise OverBudget
    forest = Forest(past.positions, players, budget)
    leaves = [leaf for tree in forest.trees for leaf in tree.leaves]
    is_open = len({leaf[3] for leaf in leaves}) > 1
    remembering = [seat for seat in (0, 1) if is_open and (not seat or forest.has_a_choice(seat))]
    worlds, (position, knows, _) = past.worlds(remembering)
    budget.spend(sum(len(forest.trees[world[0]].leaves) for world in worlds))

    from replay.analysis.solving.sequence_form import SequenceForm

    form = SequenceForm(forest, worlds)
    budget.spend(SEQUENCE_COST * (form.own.size + form.rival.size))
    plans = form.solve()
    if not form.is_sound(plans):
        raise Unsolvable
    low, high = form.guarantees(plans)
    solution = Solution(
        "sequence-form",
        (low + high) / 2,
        {},
        is_proved=form.is_sound(plans, overtime=0.5),
        public_value=(low + high) / 2,
        exploitability=max(0.0, high - low),
        assumes_beliefs=is_open and len(past.positions) > 1,
        meets_overtime=any(leaf[4] for leaf in leaves),
    )
    if mover is None:
        return solution
    opening = forest.opening(position)
    first = int(form.own.place(knows, opening.first))
    choices = range(first, first + len(opening.moves))
    if any(plans.plan[own] == 0 for own in choices):
        # Against a move that best play never makes, the rival need only do enough to deter it,
        # and it may then look as good as any. A rival who allows for a slip makes it pay.
        with suppress(Unsolvable):
            sterner = plans._replace(rival_plan=form.solve(choices).rival_plan)
            plans = sterner if form.is_sound(sterner) else plans
    openings = [forest.opening(number) for number in range(len(forest.trees))]
    alike = sum(
        weight
        for (number, known, _), weight in worlds.items()
        if known == knows and openings[number] == opening
    )
    values = form.against(plans.rival_plan)
    moves = {
        move: (values[own] / alike, float(plans.plan[own]))
        for move, own in zip(opening.moves, choices, strict=True)
    }
    return solution._replace(value=max(value for value, _ in moves.values()), moves=moves)
