"""The kit's HTML parts: seats, zones, grids and the pieces that stand on them."""

from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext, pgettext_lazy

from archive.boards import glyphs
from archive.boards.scene import current_scene
from archive.boards.words import term
from replay.core.kinds import spell

__all__ = ["NOTHING", "PLAYER_TONES", "classes", "register", "score_of", "seat_states", "tap"]

register = template.Library()

PLAYER_TONES = ("blue", "orange", "green", "pink", "teal", "yellow", "purple", "red", "grey")
MOST_CHIPS_DRAWN = 30
NOTHING = SafeString()
_TO_MOVE, _YOU = pgettext_lazy("seat", "To move"), pgettext_lazy("whose seat it is", "You")


@register.filter
def player_tone(person: str) -> str:
    people = current_scene.get().people
    return PLAYER_TONES[people.index(person) % len(PLAYER_TONES)] if person in people else ""


def classes(*names: str, tone: str = "", **states: Any) -> str:
    toned = (f"tone-{tone}",) if tone else ()
    return " ".join(filter(None, (*names, *toned, *(name for name, on in states.items() if on))))


def score_of(person: str) -> str:
    scores = current_scene.get().values["view"]["scores"]
    if person not in scores:
        return ""
    return "?" if scores[person] is None else str(scores[person])


def seat_states(person: str, last: Any) -> dict[str, Any]:
    values = current_scene.get().values
    return {
        "last": person in values["involved"] and not values["over"] if last is None else last,
        "winner": person in values["winners"],
        "loser": person in values["losers"],
        "viewer": person == values["viewer"],
        "mover": values["movers"] == [person],
    }


def _result_labels() -> tuple[str, str]:
    scene = current_scene.get()
    wins, stakes = pgettext("seat", "Wins"), scene.narrator.stakes
    if stakes != "danger" and len(scene.values["winners"]) > 1:
        return pgettext("seat", "Tie"), ""
    return {
        "danger": (wins, pgettext("seat", "In danger")),
        "elimination": (wins, pgettext("seat", "Eliminated")),
        "title": (pgettext("seat", "Champion"), pgettext("seat", "Runner-up")),
        "plain": (wins, pgettext("seat", "Loses")),
    }[stakes]


def _wrapped(style: str, content: Any) -> SafeString:
    if content in (None, ""):
        return NOTHING
    return format_html('<span class="{}">{}</span>', style, content)


@register.simple_tag
def tap(
    verbs: str, value: Any, *, by: str = "", label: Any = "", param: str = "", adds: Any = ""
) -> SafeString:
    """The attributes that let a piece stand for `value` in a move with one of these verbs.

    They do nothing until the controls' script finds such a move on offer.
    """
    if value is None:
        return NOTHING
    given = (
        ("", verbs),
        ("-value", spell(value)),
        ("-by", by),
        ("-label", label),
        ("-param", param),
        ("-adds", adds),
    )
    return format_html_join("", ' data-tap{}="{}"', (pair for pair in given if pair[1] != ""))


@register.simple_block_tag
def keys(content: SafeString) -> SafeString:
    """Pieces that are there only to be tapped, and show only while one of them can be."""
    return format_html('<div class="pieces centred tap-keys" hidden>{}</div>', content)


@register.simple_block_tag
def seat(
    content: SafeString,
    person: str,
    *,
    score: Any = True,
    note: Any = "",
    tone: str = "",
    last: Any = None,
    out: Any = False,
    tap: str = "",
) -> SafeString:
    states = seat_states(person, last)
    won, lost = _result_labels() if states["winner"] or states["loser"] else ("", "")
    marks = (
        (states["winner"], "gold", won),
        (states["loser"], "bad", lost),
        (states["mover"], "", _TO_MOVE),
        (states["viewer"], "info", _YOU),
    )
    return format_html(
        '<div class="{}"{}><div class="seat-head"><b class="seat-name">{}</b>{}</div>'
        '<div class="seat-marks">{}{}</div><div class="pieces">{}</div></div>',
        classes("seat", tone=tone, out=out, **states),
        tap,
        term(person),
        _wrapped(
            "seat-score", score_of(person) if score is True else "" if score is False else score
        ),
        _wrapped("seat-note", note),
        format_html_join("", '<span class="badge {}">{}</span>', (m[1:] for m in marks if m[0])),
        SafeString(content.strip()),
    )


@register.simple_block_tag
def zone(
    content: SafeString,
    title: Any = "",
    *,
    note: Any = "",
    tone: str = "",
    last: Any = False,
    tap: str = "",
) -> SafeString:
    return format_html(
        '<div class="{}"{}><div class="zone-head">{}{}</div><div class="pieces">{}</div></div>',
        classes("zone", tone=tone, last=last),
        tap,
        _wrapped("zone-title", title),
        _wrapped("zone-note", note),
        content,
    )


@register.simple_block_tag
def grid(content: SafeString, columns: int) -> SafeString:
    return format_html('<div class="cells columns-{}">{}</div>', int(columns), content)


def piece(
    shape: str,
    value: Any,
    *,
    glyph: str = "",
    note: Any = "",
    label: Any = "",
    tone: str = "",
    size: str = "",
    last: Any = False,
    dim: Any = False,
    tap: str = "",
) -> SafeString:
    """With None for its value it lies face down."""
    hidden = value is None
    if hidden:
        face = _wrapped("face", "?")
    elif shape == "die" and value in glyphs.PIPS:
        face, label = glyphs.pips(value), label or value
    else:
        picture = glyphs.glyph(glyph) if glyph else NOTHING
        words = "" if value == "" else term(value)
        face = picture + _wrapped("face long" if len(words) > 3 else "face", words)
    return format_html(
        '<span class="{}"{}>{}{}{}</span>',
        classes("piece", f"is-{shape}", size, tone=tone, down=hidden, last=last, dim=dim),
        tap,
        face,
        _wrapped("piece-note", note),
        _wrapped("visually-hidden", label),
    )


for _shape in ("card", "tile", "chip", "die", "slot"):
    register.simple_tag(name=_shape)(
        lambda value="", *, _of=_shape, **looks: piece(_of, value, **looks)
    )


@register.simple_tag
def pawn(
    person: str, *, tone: str = "", note: Any = "", last: Any = None, out: Any = False
) -> SafeString:
    """A person as a small name tag, to stand in a zone or on a track."""
    return format_html(
        '<span class="{}">{}{}</span>',
        classes("pawn", tone=tone, out=out, **seat_states(person, last)),
        term(person),
        _wrapped("pawn-note", note),
    )


@register.simple_tag
def stack(
    count: int | None, *, tone: str = "gold", glyph: str = "", last: Any = False
) -> SafeString:
    """A number of chips: drawn in piles of ten, or as a glyph, beside the figure."""
    drawn = min(count or 0, MOST_CHIPS_DRAWN)
    chips = (divmod(index, 10) for index in range(max(drawn, 0)))
    piles = format_html(
        '<svg class="piles" viewBox="0 0 {0} 32" width="{0}" height="32" aria-hidden="true">'
        '<path d="{1}"/></svg>',
        18 * ((drawn + 9) // 10),
        "".join(f"M{2 + 18 * pile} {30 - 3 * level}h13" for pile, level in chips),
    )
    return format_html(
        '<span class="{}">{}<b>{}</b></span>',
        classes("chip-stack", tone=tone, last=last),
        glyphs.glyph(glyph) if glyph else piles if drawn > 0 else "",
        "?" if count is None else count,
    )


@register.simple_tag
def meter(value: float | None, most: float, *, tone: str = "garnet") -> SafeString:
    """A bar. It is decoration: put the figure beside it."""
    share = min(max((value or 0) / most, 0), 1) if most else 0
    return format_html(
        '<svg class="{}" aria-hidden="true"><rect width="{}%" height="100%"/></svg>',
        classes("meter", tone=tone),
        round(100 * share, 1),
    )


@register.simple_tag
def assumed(option: str = "") -> SafeString:
    """Marks what no source gives. With an option's name: only if the record left it alone."""
    if option and option not in current_scene.get().values["assumed"]:
        return NOTHING
    return format_html(
        '<span class="badge assumed" title="{}">{}</span>',
        gettext("No source gives this. It is the archive’s own choice."),
        pgettext("clause", "Assumed"),
    )


register.simple_tag(glyphs.glyph)
