"""How far a share of simulated matches may be from the true chance, 19 times in 20."""

from collections.abc import Callable
from math import sqrt

from replay.analysis.questions.question import Json

__all__ = ["Z95", "interval", "wilson"]

# Standard errors in half a 95% interval.
Z95 = 1.96


def wilson(hits: float, runs: int) -> tuple[float, float]:
    """The 95% interval of a proportion, which stays honest at none and at all."""
    centre = (hits + Z95**2 / 2) / (runs + Z95**2)
    spread = Z95 * sqrt(hits * (runs - hits) / runs + Z95**2 / 4) / (runs + Z95**2)
    return (centre - spread if hits else 0.0), (centre + spread if hits < runs else 1.0)


def interval(batches: list[Json], count: Callable[[Json], float]) -> tuple[float, float, float]:
    """A share of all runs, and its 95% bounds: wider if each batch had a past of its own."""
    played = [batch for batch in batches if batch["runs"]]
    hits, runs = sum(map(count, played)), sum(batch["runs"] for batch in played)
    share, (low, high) = hits / runs, wilson(hits, runs)
    if not played[0]["independent"] and len(played) > 1:
        squares = sum((count(batch) - batch["runs"] * share) ** 2 for batch in played)
        spread = Z95 * sqrt(squares * len(played) / (len(played) - 1)) / runs
        low, high = min(low, max(0.0, share - spread)), max(high, min(1.0, share + spread))
    return share, low, high
