"""`cards` has the deck, `state` plays the duel, and `facts` reads what a record may check."""
