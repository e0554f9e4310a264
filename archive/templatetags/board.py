"""`{% load board %}`: the kit that every game's board is drawn with. See docs/boards.md."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from archive.boards import drawing, pieces
from archive.boards.words import register as wording

register = template.Library()
for _library in (wording, pieces.register, drawing.register):
    register.tags.update(_library.tags)
    register.filters.update(_library.filters)


@register.simple_tag
@cache
def board_css(slug: str) -> SafeString:
    """The kit's style sheet, and the game's own if it has one."""
    sheets = filter(finders.find, ("css/board.css", f"css/boards/{slug}.css"))
    return format_html_join("", '<link rel="stylesheet" href="{}">', ((static(s),) for s in sheets))


@register.filter
def get(container: Any, key: Any) -> Any:
    """An item by a variable key or index, or None."""
    if isinstance(container, Mapping):
        return container.get(key)
    if isinstance(container, Sequence) and isinstance(key, int):
        return container[key] if -len(container) <= key < len(container) else None
    return None


@register.filter
def pick(key: Any, table: str) -> str:
    """`status|pick:"noble=gold condemned=red *=grey"`"""
    choices = dict(entry.split("=") for entry in table.split())
    return choices.get(str(key), choices.get("*", ""))


@register.filter
def eq(one: Any, other: Any) -> bool:
    return bool(one == other)


@register.filter
def ne(one: Any, other: Any) -> bool:
    return bool(one != other)


@register.filter
def among(item: Any, items: Any) -> bool:
    return item in (items or ())


@register.filter
def both(one: Any, other: Any) -> bool:
    return bool(one and other)


@register.filter
def plus(one: float, other: float) -> float:
    return round(one + other, 2)


@register.filter
def minus(one: float, other: float) -> float:
    return round(one - other, 2)


@register.filter
def times(one: float, other: float) -> float:
    return round(one * other, 2)


@register.filter
def div(one: int, other: int) -> int:
    return one // other


@register.filter
def mod(one: int, other: int) -> int:
    return one % other


@register.filter
def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


@register.filter
def upto(count: int | None) -> range:
    """1, 2, … count."""
    return range(1, (count or 0) + 1)


@register.filter
def total(numbers: Iterable[float | None]) -> float:
    return sum(number or 0 for number in numbers)


@register.filter
def pairs(items: Iterable[Any]) -> list[tuple[Any, Any]]:
    """Each item with the next."""
    return list(pairwise(items))


@register.filter
def words(text: str) -> list[str]:
    return text.split()
