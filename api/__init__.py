"""The public API: JSON over the functions that the pages call."""

from replay.old_names import install

install(__name__)
