"""`state` has the rules. `trades` only lists and draws the moves that they allow."""
