"""The kit's small pictures, each one filled path in a 24-unit square."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

GLYPHS = {
    "sun": "M12 7a5 5 0 1 0 0 10 5 5 0 0 0 0-10M12 0l2 5h-4zM12 24l-2-5h4zM0 12l5-2v4zM24 12l-5 2"
    "v-4zM3.5 3.5l5 2-3 3zM20.5 3.5l-2 5-3-3zM3.5 20.5l2-5 3 3zM20.5 20.5l-5-2 3-3z",
    "moon": "M22 14.5A10.3 10.3 0 1 1 9.5 2 8.9 8.9 0 0 0 22 14.5",
    "star": "m12 1 3.2 7.2 7.8.8-5.9 5.2 1.7 7.8-6.8-4-6.8 4 1.7-7.8L1 9l7.8-.8z",
    "crown": "m1 6 6 5 5-8 5 8 6-5-2.5 11.5h-17zM3.5 19h17v2.5h-17z",
    "skull": "M12 1.5c-9 0-13 10-5.5 15.5v5h3v-3h1v3h3v-3h1v3h3v-5C25 11.5 21 1.5 12 1.5"
    "M8 9a2.5 2.5 0 1 1 0 5 2.5 2.5 0 0 1 0-5m8 0a2.5 2.5 0 1 1 0 5 2.5 2.5 0 0 1 0-5",
    "person": "M12 2a5 5 0 1 0 0 10 5 5 0 0 0 0-10M2.5 22c0-11 19-11 19 0z",
    "garnet": "M7 3h10l5.5 6h-21zM1.5 10.5h21L12 22z",
    "heart": "M12 22C-6 10 5-3 12 6c7-9 18 4 0 16",
    "shield": "m12 1 9.5 3.5C22 14 19 20 12 23 5 20 2 14 2.5 4.5z",
    "circle": "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20",
    "square": "M3 3h18v18H3z",
    "triangle": "m12 2 11 19H1z",
    "diamond": "m12 1 11 11-11 11L1 12z",
    "check": "m1.5 13 3-3L9 14.5 19.5 4l3 3L9 20.5z",
    "cross": "m3 6 3-3 6 6 6-6 3 3-6 6 6 6-3 3-6-6-6 6-3-3 6-6z",
    "up": "m12 2 10 11h-6.5v9h-7v-9H2z",
    "down": "m12 22 10-11h-6.5V2h-7v9H2z",
    "left": "m2 12 11 10v-6.5h9v-7h-9V2z",
    "right": "M22 12 11 22v-6.5H2v-7h9V2z",
    "flag": "M4 2h17l-4 5.5 4 5.5H6.5v9H4z",
    "bolt": "M14 1 4 14h6.5L9 23 20 9.5h-7z",
    "lock": "M4 10h2.5C5.5-2 18.5-2 17.5 10H20v12H4zm5 0h6c.7-8.5-6.7-8.5-6 0",
    "rock": "m2 15 4-9 7-3 7 5 2 9-6 4H6z",
    "girder": "M3 3h18v4.5h-6.5v9H21V21H3v-4.5h6.5v-9H3z",
    "tree": "m12 1 6.5 8h-3l6 9H14v5h-4v-5H2.5l6-9h-3z",
    "drop": "M12 1c12 14 7 22 0 22S0 15 12 1",
    "barrel": "M4 2h16v5.5H4zm1 7h14v6H5zm-1 7.5h16V22H4z",
    "ingots": "M8.5 4h7l2 7h-11zm-6 9h7l2 7H.5zm12 0h7l2 7h-11z",
    "bowl": "M1 13h22c0 4-3 6.5-6 7.5V22H7v-1.5c-3-1-6-3.5-6-7.5m2.5-1.5C5 0 19 0 20.5 11.5z",
    "bomb": "M10 6a8.5 8.5 0 1 0 .01 0M14.5 6l2-2 1 1 3-3.5L22 3l-3 3.5 1 1-2 2z",
    "eye": "M.5 12C6 1.5 18 1.5 23.5 12 18 22.5 6 22.5.5 12M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8",
    "house": "m12 1.5 11 10.5h-3v10h-5.5v-7h-5v7H4V12H1z",
    "fish": "M1 12c4-8 11-8 16-2l6-4.5v13L17 14C12 20 5 20 1 12m6-2.5a1.4 1.4 0 1 0 .01 0",
    "key": "M12.2 10H23v8h-3v-4h-2v3h-3v-3h-2.8a6 6 0 1 1 0-4M6.5 9.7a2.3 2.3 0 1 0 .01 0",
    "bell": "M12 1.5c9 0 5 12 10 16.5H2C7 13.5 3 1.5 12 1.5M9 19.5h6a3 3 0 0 1-6 0",
    "boat": "M13 1l8 14h-8zm-2 4v10H4zM1 16.5h22L19 22H5z",
    "umbrella": "M1 13a11 11 0 0 1 22 0h-9.7v6.5a3.8 3.8 0 0 1-7.6 0h2.6a1.2 1.2 0 0 0 2.4 0V13z",
    "apple": "M12 8C26 1 23 25 12 22 1 25-2 1 12 8m0-1.5C12 3 14 1 17 1c0 3-2 5.5-5 5.5",
}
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
