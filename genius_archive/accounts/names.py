"""Which new names would mislead a reader."""

import unicodedata
from collections.abc import Iterable
from functools import cache

from genius_archive.base.text import is_blank


def hides_something(name: str) -> bool:
    return any(map(is_blank, name))


def looks_like_any(name: str, others: Iterable[str]) -> bool:
    own = _looks(name)
    return any(not own.isdisjoint(_looks(other)) for other in others)


def _looks(name: str) -> set[str]:
    """Names are alike in any case, and "I" is both a capital "i" and the twin of "l"."""
    return {spelling.translate(_shapes()).casefold() for spelling in (name, name.casefold())}


@cache
def _shapes() -> dict[int, str]:
    """For each letter, the one that stands for all of its shape (Unicode's TS 39)."""
    # Importing it reads megabytes of tables, which most processes never need.
    from confusable_homoglyphs.confusables import confusables_data

    twins = {key: [twin["c"] for twin in found] for key, found in confusables_data.items()}
    shapes = {}
    for key, found in twins.items():
        # Right-to-left letters are listed between direction marks.
        if len(letter := key.strip("\u200e")) == 1:
            # The table links each letter to its model, and the model back to them all.
            model = max(key, found[0], key=lambda each: (len(twins[each]), len(each), each))
            shapes[ord(letter)] = model.strip("\u200e")
    # An accented letter has the shape of its parts. Hangul is left whole: 악가 is not 아까.
    for code in (*range(0xC0, 0x530), *range(0x1E00, 0x2000)):
        if len(parts := unicodedata.normalize("NFD", chr(code))) > 1:
            shapes[code] = parts.translate(shapes)
    return shapes
