def assumed(rules, moves, **header):
    """The names of the clauses and options that the verdict on these moves lists as assumed."""
    verdict = rules.verdict(moves, **header)
    assert verdict.problem is None, verdict.problem
    return {assumption.name for assumption in verdict.assumptions()}
