"""Disputes, the engine's stored answers, the lab and analytics."""

from replay.old_names import install

install(__name__)
