"""`state` has the match, from the pouches to the result. `dice` has the dice and their odds."""
