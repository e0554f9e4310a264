"""Putting a question to the engine and keeping its answer. Start at `asking.ask`."""
