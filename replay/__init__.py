"""The replay engine: games, match records and questions about them. Plain Python, no Django."""

from replay.old_names import install

install(__name__)
