"""`cards` has the deck, `state` the announced rules, and `irregular` what they leave open."""
