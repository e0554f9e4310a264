"""`state` plays the turns. `questions` reads a question, `wording` says it in words, and `pools`
finds the passwords of which it is true."""
