"""A case as plain text, which survives any forum's editor."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from archive.records.comments import say_source_title
from disputes.cases.listing import episodes_of
from disputes.cases.models import Case
from disputes.cases.table import Entry, Row

__all__ = ["as_text"]


def as_text(case: Case, entries: list[Entry], *, link: str) -> str:
    """Out of the site's sight it needs its own spoiler warning, and its own caveats."""
    episodes = "; ".join(one.label for one in episodes_of([entry.point for entry in entries]))
    warning = _("Spoilers: %(episode)s") % {"episode": episodes}
    ending = [
        *(f"{say_source_title(one['title'])}: {one['url']}" for one in case.sources),
        "" if case.author_id else _("Model-written from the sources it cites"),
        _("The outcomes were worked out by the engine, and are not reports of what anyone did."),
        _("What each assumes: %(link)s") % {"link": link},
    ]
    blocks = [
        f"[{warning}] {case.title}" if episodes else case.title,
        case.introduction,
        *("\n".join(_lines(entry)) for entry in entries),
        "\n".join(filter(None, ending)),
    ]
    return "\n\n".join(filter(None, blocks))


def _lines(entry: Entry) -> Iterator[str]:
    yield f"{entry.point.position}. {entry.point.words}".rstrip()
    marks = [_("Simulated match")] * entry.simulated
    marks += [_("Hypothetical: nobody did this")] * entry.hypothetical
    if entry.rows and (marks or entry.act):
        act = [*(f"[{mark}]" for mark in marks), " / ".join(entry.act)]
        yield _labelled(pgettext("case table", "Act"), " ".join(act))
    for row in entry.rows:
        if row.name:
            details = f" ({' '.join(row.details)})" if row.details else ""
            yield _labelled(_("Ruling"), row.name + details)
        yield f"  → {_outcome(row)}"
    if entry.missing:
        yield f"· {entry.missing} {entry.point.unanswered}".rstrip()
    elif entry.point.unanswered:
        yield _labelled(_("Beyond the engine"), entry.point.unanswered)


def _labelled(label: str, text: str) -> str:
    return f"· {label}: {text}"


def _outcome(row: Row) -> str:
    wording = row.outcome.wording
    said = f"{wording.sentence} [{wording.strength}]" if wording else ""
    return f"{said} {row.outcome.note}".strip()
