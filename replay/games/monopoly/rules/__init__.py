"""`state` has the match. `cards` has the deck, and lists the trades that hands allow."""
