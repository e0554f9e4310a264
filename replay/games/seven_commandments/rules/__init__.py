"""`state` is the one position: who may move, chips and wildcards, and the scores.

The verbs are in `dealing`, `voting` and `powers`. `bills` lists the bills,
and `chips` counts what a player holds.
"""
