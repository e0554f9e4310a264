"""How far the odds move when everyone plays by another of the game's strategies."""

from itertools import combinations

from replay.analysis.questions.question import Json

__all__ = ["spread_of"]

NOTABLE = 0.10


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
