"""How far the odds move when everyone plays by another of the game's strategies."""

from itertools import combinations

from replay.analysis.questions.intervals import interval
from replay.analysis.questions.question import Asked, Json
from replay.language.phrases import is_duel

__all__ = ["MOST_UNFINISHED", "compare_strategies", "spread_of"]

NOTABLE = 0.10
# With more of its matches unfinished, a strategy's figure would only measure that.
MOST_UNFINISHED = 0.05


def compare_strategies(asked: Asked, played: dict[str, list[Json]]) -> Json:
    """A duel's ties are left out, as they are from the headline."""
    ties = is_duel(asked.record.roster) and asked.aims_to_win
    by_strategy = {}
    for name, batches in played.items():
        runs, cut_off = (sum(batch[key] for batch in batches) for key in ("runs", "cut_off"))
        if runs and cut_off <= MOST_UNFINISHED * runs:
            share, low, high = interval(batches, lambda one: one["hits"] - ties * one["shared"])
            by_strategy[name] = {"probability": share, "low": low, "high": high, "runs": runs}
            by_strategy[name]["ties"] = ties * sum(batch["shared"] for batch in batches) / runs
    left_out = [name for name in asked.game.strategies if played and name not in by_strategy]
    return {"by_strategy": by_strategy, "spread": spread_of(by_strategy), "not_compared": left_out}


def spread_of(by_strategy: dict[str, Json]) -> list[str] | None:
    """The strategies with the least and the greatest chance, if they differ notably.

    Their 95% intervals must not meet. Noise parts two of them less than one time in a hundred.
    """
    ranked = sorted(by_strategy, key=lambda name: by_strategy[name]["probability"])

    def gap(pair: tuple[str, str]) -> float:
        least, most = (by_strategy[name] for name in pair)
        return most["probability"] - least["probability"] if least["high"] < most["low"] else 0.0

    widest = max(combinations(ranked, 2), key=gap, default=None)
    return list(widest) if widest and gap(widest) > NOTABLE else None
