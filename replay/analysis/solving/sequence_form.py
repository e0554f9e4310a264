"""A zero-sum game as one linear program (Koller, Megiddo and von Stengel), solved by HiGHS.

A plan gives each of a player's sequences the probability that they make all its choices.
Importing NumPy and HiGHS takes as long as most commands do, so this module is imported only when
needed.
"""

from collections import defaultdict
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from highspy import Highs, HighsLp, HighsModelStatus
from numpy.typing import NDArray

from replay.analysis.solving.beliefs import World
from replay.analysis.solving.dominance import dominated
from replay.analysis.solving.forest import Forest
from replay.analysis.solving.tree import Unsolvable

__all__ = ["SequenceForm"]

Vector: TypeAlias = NDArray[np.float64]
OPTIONS: dict[str, Any] = {
    "output_flag": False,
    "solver": "simplex",
    "simplex_iteration_limit": 100_000,
    "threads": 1,
}
# What best responses may gain from rounding.
TOLERANCE = 1e-6
TREMBLE = 1e-3


class Cells(NamedTuple):
    """A sparse matrix."""

    rows: NDArray[np.int64]
    columns: NDArray[np.int64]
    values: Vector


def _sums(places: Any, values: Any, size: int = 0) -> Vector:
    """The total of the values at each place."""
    return np.bincount(places, values, size).astype(float)


class Side:
    """One player's sequences: those of the forest, once for each thing that they may know."""

    def __init__(self, forest: Forest, seat: int, worlds: dict[World, float]) -> None:
        self.stride = len(forest.set_of[seat])
        held: dict[int, set[int]] = defaultdict(set)
        for position, knows in {(world[0], world[1 + seat]) for world in worlds}:
            held[knows] |= forest.trees[position].sequences[seat]
        codes = sorted(knows * self.stride + own for knows in held for own in held[knows])
        self.codes = np.array(codes)
        self.size = len(codes)
        place = {code: index for index, code in enumerate(codes)}
        self.roots = [place[knows * self.stride] for knows in sorted(held)]
        # Each information set as (parent, first, past the last). Parents come first.
        self.sets = []
        for index, code in enumerate(codes):
            own = code % self.stride
            if (found := forest.set_of[seat][own]) and found.first == own:
                parent = place[code - own + found.parent]
                self.sets.append((parent, index, index + len(found.moves)))

    def place(self, knows: Any, sequence: Any) -> Any:
        return np.searchsorted(self.codes, knows * self.stride + sequence)

    def constraints(self) -> tuple[Cells, Vector]:
        """A plan starts from 1, and each set shares out what its parent has."""
        cells = [(row, root, 1.0) for row, root in enumerate(self.roots)]
        for row, (parent, first, end) in enumerate(self.sets, len(self.roots)):
            cells += [(row, parent, -1.0), *((row, own, 1.0) for own in range(first, end))]
        totals = np.concatenate([np.ones(len(self.roots)), np.zeros(len(self.sets))])
        return Cells(*map(np.array, zip(*cells, strict=True))), totals

    def later_sets(self) -> list[tuple[int, int, int]]:
        """All but the first choices, of which any may be asked about."""
        roots = set(self.roots)
        return [found for found in self.sets if found[0] not in roots]

    def as_plan(self, weights: Vector) -> Vector:
        """A true plan, whatever the weights, so that no check has to trust the solver."""
        wanted, plan = np.maximum(weights, 0).tolist(), [1.0] * self.size
        for parent, first, end in self.sets:
            total = sum(wanted[first:end])
            for own in range(first, end):
                plan[own] = plan[parent] * (wanted[own] / total if total else 1 / (end - first))
        return np.array(plan)

    def best_response(self, payoffs: Vector) -> list[float]:
        """What each sequence comes to, if the player chooses best after it."""
        values: list[float] = payoffs.tolist()
        for parent, first, end in reversed(self.sets):
            values[parent] += max(values[first:end])
        return values

    def most(self, payoffs: Vector) -> float:
        values = self.best_response(payoffs)
        return sum(values[root] for root in self.roots)


class Equilibrium(NamedTuple):
    plan: Vector
    rival_plan: Vector


class SequenceForm:
    """Seat 0 wants the value high, and seat 1 wants it low."""

    def __init__(self, forest: Forest, worlds: dict[World, float]) -> None:
        self.own, self.rival = Side(forest, 0, worlds), Side(forest, 1, worlds)
        by_position = defaultdict(list)
        for (position, *knowledge), likelihood in worlds.items():
            by_position[position].append((*knowledge, likelihood))
        blocks = []
        for position, found in by_position.items():
            one, other, weight = (np.array(part)[:, None] for part in zip(*found, strict=True))
            leaves = forest.trees[position].leaves
            own, rivals, share, value, is_overtime = map(np.array, zip(*leaves, strict=True))
            places = self.own.place(one, own), self.rival.place(other, rivals)
            blocks.append((*places, weight * share * value, weight * share * is_overtime))
        rows, columns, values, overtime = (
            np.concatenate([block.ravel() for block in part]) for part in zip(*blocks, strict=True)
        )
        cells, merged = np.unique(rows * self.rival.size + columns, return_inverse=True)
        self.payoffs = Cells(*np.divmod(cells, self.rival.size), _sums(merged, values))
        self.overtime = _sums(merged, overtime)

    def _needless(self) -> tuple[list[int], list[int]]:
        """Each side's dominated sequences. A second pass would find few more."""
        cells = zip(*(part.tolist() for part in self.payoffs), strict=True)
        own, left = dominated(self.own.later_sets(), cells)
        return own, dominated(self.rival.later_sets(), left)[0]

    @cached_property
    def _program(self) -> Highs:
        """The unknowns are seat 0's plan, then what it guarantees in each of the rival's sets.
        There is a row for each of the rival's sequences, then those that make it a plan."""
        (own, own_totals), (rival, rival_totals) = self.own.constraints(), self.rival.constraints()
        plans, replies, payoffs = self.own.size, self.rival.size, self.payoffs
        # The solver's tolerances are absolute, and one world of thousands weighs very little.
        scale = 1 / (payoffs.values.max() or 1)
        blocks = (
            Cells(payoffs.columns, payoffs.rows, -scale * payoffs.values),
            Cells(rival.columns, plans + rival.rows, rival.values),
            Cells(replies + own.rows, own.columns, own.values),
        )
        rows, columns, values = map(np.concatenate, zip(*blocks, strict=True))
        program = HighsLp()
        width, height = plans + len(rival_totals), replies + len(own_totals)
        program.num_col_, program.num_row_ = width, height
        program.col_cost_ = np.concatenate([np.zeros(plans), -rival_totals])
        program.col_lower_ = np.where(np.arange(width) < plans, 0, -np.inf)
        program.row_lower_ = np.concatenate([np.full(replies, -np.inf), own_totals])
        most, row_most = np.full(width, np.inf), np.concatenate([np.zeros(replies), own_totals])
        never, never_replied = self._needless()
        most[never], row_most[never_replied] = 0, np.inf
        program.col_upper_, program.row_upper_ = most, row_most
        # HiGHS takes the cells column by column.
        order, matrix = np.lexsort((rows, columns)), program.a_matrix_
        matrix.start_ = np.searchsorted(columns[order], np.arange(width + 1))
        matrix.index_, matrix.value_ = rows[order].tolist(), values[order].tolist()
        solver = Highs()  # type: ignore[no-untyped-call]
        for name, value in OPTIONS.items():
            solver.setOptionValue(name, value)
        solver.passModel(program)
        return solver

    def solve(self, trembling: range = range(0)) -> Equilibrium:
        """Seat 0 must make each of the `trembling` sequences now and then. A second call starts
        from the first one's solution, and so costs little."""
        solver = self._program
        for own in trembling:
            solver.changeColBounds(own, TREMBLE / len(trembling), np.inf)
        solver.run()
        status, found = solver.getModelStatus(), solver.getSolution()
        plan, rival_plan = np.array(found.col_value), -np.array(found.row_dual)
        for own in trembling:
            solver.changeColBounds(own, 0, np.inf)
        if status != HighsModelStatus.kOptimal:
            raise Unsolvable
        return Equilibrium(self.own.as_plan(plan), self.rival.as_plan(rival_plan))

    def guarantees(self, plans: Equilibrium, overtime: float = 0.0) -> tuple[float, float]:
        """The least that seat 0's plan gets and the most that the rival's allows, against best
        responses. Overtime counts for a half, and this much more against whoever is tested."""
        rows, columns, values = self.payoffs
        worst = (values - overtime * self.overtime) * plans.plan[rows]
        least = -self.rival.most(-_sums(columns, worst, self.rival.size))
        return least, self.own.most(self._payoffs(plans.rival_plan, overtime))

    def _payoffs(self, rival_plan: Vector, overtime: float = 0.0) -> Vector:
        """Of each of seat 0's sequences, in the lines of play where it is the last."""
        rows, columns, values = self.payoffs
        weights = (values + overtime * self.overtime) * rival_plan[columns]
        return _sums(rows, weights, self.own.size)

    def is_sound(self, plans: Equilibrium, overtime: float = 0.0) -> bool:
        low, high = self.guarantees(plans, overtime)
        return high - low < TOLERANCE

    def against(self, rival_plan: Vector) -> list[float]:
        """What each of seat 0's sequences comes to, with best play after it."""
        return self.own.best_response(self._payoffs(rival_plan))
