"""The page frame's tags, and the badges that every app shares."""

import html
import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from django import template
from django.template.base import NodeList, Parser, Token
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from archive import games
from archive.ledger import LedgerLine
from archive.models import Appearance, Episode, Report, Source
from archive.records import comments
from archive.records.variants import variant_of
from archive.search import Query
from archive.spoilers import SpoilerGuard
from archive.standings import STANDINGS, standing
from replay.core.rulebook import Aired

register = template.Library()
register.filter("say", games.say)
register.filter("game_name", games.game_name)
register.filter("runs", games.runs)
register.filter("has_rules", games.has_rules)
register.filter("variant_of", variant_of)
register.filter("clause_title", games.clause_title)
register.filter("last_watched", SpoilerGuard.last_in)
register.filter("say_citation", comments.say_citation)
register.filter("say_source_title", comments.say_source_title)

STEP_MARKS = {"reported": _("Reported"), "deduced": _("Deduced"), "filled": _("Filled in")}
CLAUSE_MARKS = {
    "stated": ("stated", pgettext_lazy("clause", "Stated")),
    "reported": ("clause-reported", pgettext_lazy("clause", "Reported")),
    "assumed": ("assumed", pgettext_lazy("clause", "Assumed")),
}


def _badge(style: str, label: object) -> SafeString:
    return format_html('<span class="badge {}">{}</span>', style, label)


@register.filter
def with_titles(sources: Iterable[Source]) -> list[tuple[Source, str]]:
    """Several articles of one paper have one title, so those are numbered."""
    rows = list(sources)
    titles = [comments.say_source_title(source.title) for source in rows]
    numbered = [
        f"{title} ({titles[: place + 1].count(title)})" if titles.count(title) > 1 else title
        for place, title in enumerate(titles)
    ]
    return list(zip(rows, numbered, strict=True))


@register.simple_tag
def verdict_badge(verdict: str | None) -> SafeString:
    if not verdict:
        return _badge("pending", _("Being checked"))
    return _badge(verdict, Report.Verdict(verdict).label)


@register.simple_tag
def step_badge(mark: str) -> SafeString:
    return _badge(mark, STEP_MARKS[mark])


@register.simple_tag
def clause_badge(provenance: str) -> SafeString:
    return _badge(*CLAUSE_MARKS[provenance])


@register.simple_tag
def standing_badge(of: Appearance | str) -> SafeString:
    if of == "maybe" or (isinstance(of, Appearance) and of.may_hold_token):
        return format_html('<span class="standing maybe">{}?</span>', STANDINGS["token"])
    word = of if isinstance(of, str) else standing(of)
    return format_html('<span class="standing {}">{}</span>', word, STANDINGS[word])


@register.simple_tag
def garnets_in(line: LedgerLine) -> str:
    number = 2 if line.most is None else line.most
    if line.black:
        words = ngettext("%(amount)s black garnet", "%(amount)s black garnets", number)
    else:
        words = ngettext("%(amount)s garnet", "%(amount)s garnets", number)
    words %= {"amount": line.amount}
    return _("%(garnets)s each") % {"garnets": words} if len(line.people) > 1 else words


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("icons/sprite.svg"),
        name,
    )


@register.simple_tag(takes_context=True)
def current_section(context: template.Context, *sections: str) -> SafeString:
    request = context.get("request")
    here = request and request.path.split("/")[1] in sections
    return mark_safe(' aria-current="true"' if here else "")


@register.filter
def allows(guard: SpoilerGuard, episode: Episode) -> bool:
    return guard.allows(episode)


@register.inclusion_tag("archive/parts/aired.html")
def aired_notes(notes: Sequence[Aired]) -> dict[str, Any]:
    """What happened on the show under a rule. Take the notes from `SpoilerGuard.rules`."""
    episodes = Episode.objects.in_bulk([note.episode for note in notes])
    return {"notes": [(episodes.get(note.episode), note.text) for note in notes]}


@register.filter
def web_address(citation: str) -> str:
    """The address that a citation opens with, if it is an http(s) one."""
    found = re.match(r"https?://\S+", citation)
    return found[0] if found else ""


@register.filter
def highlight(text: str, query: Query) -> SafeString:
    pieces = [html.escape(piece) for piece in query.pattern().split(text)]
    pieces[1::2] = [f"<mark>{piece}</mark>" for piece in pieces[1::2]]
    return SafeString("".join(pieces))


@register.simple_tag(takes_context=True)
def include_if_present(context: template.Context, name: str) -> SafeString:
    """A part that another app may supply, which the archive cannot import."""
    try:
        part = template.Engine.get_default().get_template(name)
    except template.TemplateDoesNotExist:
        return SafeString()
    return part.render(context)


class CaptureNode(template.Node):
    def __init__(self, name: str, nodelist: NodeList) -> None:
        self.name = name
        self.nodelist = nodelist

    def render(self, context: template.Context) -> str:
        text = " ".join(self.nodelist.render(context).split())
        context[self.name] = mark_safe(text.replace('"', "&quot;"))
        return ""


@register.tag
def capture(parser: Parser, token: Token) -> CaptureNode:
    """Render plain text once into a variable, since a block can appear only once in a page."""
    nodelist = parser.parse(("endcapture",))
    parser.delete_first_token()
    return CaptureNode(token.split_contents()[1], nodelist)
