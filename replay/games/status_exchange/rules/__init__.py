"""`state` has the announced rules, and `irregular` what they leave open."""
