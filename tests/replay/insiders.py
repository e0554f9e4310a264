"""Who knows of a secret move, given the position before it. For `test_secrets.py`."""


def alone(state, move):
    return {move.actor}


def with_the_other(state, move):
    return {move.actor, move.args[0]}


def until_all_have_chosen(state, move):
    """The last sealed choice opens them all."""
    return {move.actor} if len(state.movers()) > 1 else set(state.setup.roster.people)
