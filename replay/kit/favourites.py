"""Whom a record's checks name as winner and as loser, for hints that aim at that result."""

from collections.abc import Sequence

from replay.core import Condition


def favourites(wanted: Sequence[Condition]) -> tuple[str | None, str | None]:
    """One wanted winner and one wanted loser, where the checks name any."""
    named: dict[str, str] = {}
    for condition in wanted:
        name, value = condition.ref.fact.name, condition.values[0]
        if name in ("winners", "losers") and condition.op in ("=", ">="):
            if isinstance(value, tuple) and value:
                named[name] = value[0]
        elif name in ("won", "lost") and condition.accepts(True) and not condition.accepts(False):
            named["winners" if name == "won" else "losers"] = str(condition.ref.keys[0])
    return named.get("winners"), named.get("losers")
