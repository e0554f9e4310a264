"""Telling what an editor changed from what was changed elsewhere while their tab stood open.

A version is a digest of each text as the editor was shown it, so texts are merged one by one.
"""

import hashlib
from collections.abc import Sequence
from itertools import zip_longest

__all__ = ["merge", "version_of"]


def version_of(*texts: str) -> str:
    return "-".join(hashlib.sha256(text.encode()).hexdigest()[:10] for text in texts)


def merge(stored: Sequence[str], sent: Sequence[str | None], seen: str | None) -> list[str | None]:
    """Each text as it should now be, or None where both sides changed it, and differently.

    A text that was not `sent` stays. With no version `seen`, whatever was sent wins.
    """
    digests = (version_of(*stored) if seen is None else seen).split("-")[: len(stored)]
    merged: list[str | None] = []
    for now, wanted, shown in zip_longest(stored, sent, digests):
        if wanted is None or wanted == now or version_of(wanted) == shown:
            merged.append(now)
        else:
            merged.append(wanted if version_of(now) == shown else None)
    return merged
