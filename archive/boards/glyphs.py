"""Small pictures, read from the `pictures.yaml` of the kit and of each game's board."""

from pathlib import Path

import yaml
from django.core.exceptions import ImproperlyConfigured
from django.utils.html import format_html
from django.utils.safestring import SafeString

from archive.boards.files import BOARDS

__all__ = ["GLYPHS", "PIPS", "glyph", "pips", "read_pictures"]


def read_pictures(boards: Path) -> dict[str, str]:
    """The SVG path of every picture in the folders of `boards`, by its name."""
    pictures: dict[str, str] = {}
    for file in sorted(boards.glob("*/pictures.yaml")):
        own = yaml.load(file.read_text(encoding="utf-8"), yaml.BaseLoader) or {}
        if taken := sorted(own.keys() & pictures.keys()):
            raise ImproperlyConfigured(f"{file}: another board has a picture named {taken[0]}.")
        pictures |= own
    return pictures


GLYPHS = read_pictures(BOARDS)
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def glyph(name: str, x: float = 0, y: float = 0, size: float = 0) -> SafeString:
    """In text it is as large as a letter. Given a size, it is centred on (x, y) of a drawing."""
    return _picture(GLYPHS[name], x, y, size)


def pips(number: int) -> SafeString:
    """One face of a die. Its nine places are numbered in reading order."""
    places = (divmod(int(place), 3) for place in PIPS[number])
    dots = (f"M{4 + 8 * column} {1 + 8 * row}a3 3 0 1 0 .01 0" for row, column in places)
    return _picture("".join(dots), 0, 0, 0)


def _picture(path: str, x: float, y: float, size: float) -> SafeString:
    if not size:
        return format_html(
            '<svg class="glyph" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', path
        )
    place = f"translate({x - size / 2:g} {y - size / 2:g}) scale({size / 24:.3f})"
    return format_html('<path class="glyph" transform="{}" d="{}"/>', place, path)
