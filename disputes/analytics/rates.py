"""A share of simulated matches with its 95% interval. Never a count of completions."""

from dataclasses import dataclass, replace
from typing import Any, Self

from replay.analysis.questions.intervals import wilson
from replay.language.phrases import percent

FIGURES = ("share", "low", "high", "shared", "outright")


@dataclass(frozen=True)
class Rate:
    hits: int
    # Zero where the share is exact.
    runs: int
    share: float
    low: float
    high: float
    # The part of `share` in which the win was shared, which in a `duel` is a tie.
    shared: float = 0.0
    duel: bool = False

    @classmethod
    def of(cls, hits: int, runs: int, *, matches: int | None = None) -> Self:
        """Team-mates win together, so several runs from one of `matches` count as one."""
        independent = min(runs, matches or runs)
        low, high = wilson(round(hits * independent / runs), independent)
        return cls(hits, runs, hits / runs, min(low, hits / runs), max(high, hits / runs))

    @classmethod
    def of_answer(cls, odds: dict[str, Any]) -> Self:
        share, runs = odds["probability"], odds["runs"]
        shared = odds.get("shared", 0.0) if odds.get("goal_is_a_win", True) else 0.0
        # Only in a duel is a choice worth less than its chance of a win.
        duel = odds.get("duel", odds.get("value", share) < share)
        return cls(round(share * runs), runs, share, odds["low"], odds["high"], shared, duel)

    def sharing(self, shared: float, *, duel: bool) -> Self:
        return replace(self, shared=shared, duel=duel)

    @property
    def outright(self) -> float:
        return self.share - self.shared

    @property
    def ties_halved(self) -> "Rate":
        """What a position is worth. Outside a duel a shared win is a whole one."""
        if not (self.duel and self.shared):
            return self
        value = self.share - self.shared / 2
        low, high = wilson(value * self.runs, self.runs) if self.runs else (value, value)
        return Rate(round(value * self.runs), self.runs, value, low, high)

    @property
    def said(self) -> dict[str, str]:
        return {name: percent(getattr(self, name)) for name in FIGURES}

    @property
    def drawn(self) -> dict[str, str]:
        """Positions across an SVG of any width."""
        return {name: f"{getattr(self, name):.2%}" for name in FIGURES}
