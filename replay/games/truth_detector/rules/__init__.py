"""`state` plays the turns, `questions` reads one question, and `pools` finds where it is true."""
