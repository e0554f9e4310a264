from datetime import UTC, datetime

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html

from genius_archive.base.text import tidy

register = template.Library()


@register.simple_tag
def local_time(value: datetime, date_only: bool = False) -> str:
    """A moment in UTC, which site.js rewrites in the reader's own zone."""
    moment = value.astimezone(UTC)
    return format_html(
        '<time datetime="{}" data-local="{}">{}</time>',
        moment.isoformat(timespec="seconds"),
        "date" if date_only else "time",
        date_format(moment) if date_only else f"{date_format(moment, 'DATETIME_FORMAT')} UTC",
    )


@register.filter
def isolated(text: object) -> str:
    """A fan's name or title, kept from reordering the words around it."""
    return format_html("<bdi>{}</bdi>", tidy(str(text)))
