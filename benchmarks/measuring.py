"""Rows of the benchmark, and measuring two things in turn so that noise falls on both."""

import tracemalloc
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import median
from time import perf_counter
from typing import Any, Literal

Measure = Callable[[], float]


@dataclass(frozen=True)
class Row:
    name: str
    value: float
    baseline: float
    unit: str
    bound: Literal["at least", "at most"]
    # None for a figure that is only reported.
    target: float | None

    @property
    def ratio(self) -> float:
        return self.value / self.baseline

    @property
    def met(self) -> bool | None:
        if self.target is None:
            return None
        return self.ratio >= self.target if self.bound == "at least" else self.ratio <= self.target

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"ratio": round(self.ratio, 3), "met": self.met}

    def __str__(self) -> str:
        verdict = {True: "met   ", False: "MISSED", None: "      "}[self.met]
        target = "no target" if self.target is None else f"{self.bound} {self.target:g}x"
        figures = f"{self.value:,.4g} against {self.baseline:,.4g} {self.unit}"
        if self.value >= 1000:
            figures = f"{self.value:,.0f} against {self.baseline:,.0f} {self.unit}"
        return f"{verdict} {self.ratio:7.2f}x ({target})  {self.name}: {figures}"


def in_turn(measures: Mapping[str, Measure], rounds: int) -> dict[str, float]:
    """The median of each over the rounds, with every measure taken once a round."""
    taken: dict[str, list[float]] = {name: [] for name in measures}
    for _ in range(rounds):
        for name, measure in measures.items():
            taken[name].append(measure())
    return {name: median(values) for name, values in taken.items()}


def pair(ours: Measure, baseline: Measure, rounds: int) -> tuple[float, float]:
    found = in_turn({"ours": ours, "baseline": baseline}, rounds)
    return found["ours"], found["baseline"]


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def peak_megabytes(work: Callable[[], object]) -> float:
    """Of Python's own allocations, above what was held before."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
