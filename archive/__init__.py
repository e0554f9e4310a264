"""Seasons, episodes, people and matches, with their records and pages."""

from replay.old_names import install

install(__name__)
