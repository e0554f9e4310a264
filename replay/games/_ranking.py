"""The end of a game in which the top score wins and the bottom one is in danger."""

from replay.core import State


def first_and_last(state: State) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A winner is never last. The game's rulebook has the clause and event `tie-for-last`."""
    first, last = state.best(state.players), state.worst(state.players)
    if len(last) > 1 and not state.placed_last:
        state.tell("tie-for-last", "tie-for-last")
    return first, tuple(player for player in last if player not in first)
