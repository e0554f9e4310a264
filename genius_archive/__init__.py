"""The project: settings, addresses, accounts, and the launcher for one machine."""

from replay.old_names import install

install(__name__)
