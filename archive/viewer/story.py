"""A timeline in words: for each step its narration, clauses, sources and the facts on record."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from math import inf
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext

from archive.language import language
from archive.names import display_names
from archive.records.comments import say_citation, say_comment
from archive.templatetags.archive import web_address
from archive.viewer.sentences import Passage, passages
from archive.viewer.timeline import ON_RECORD, Mark, Timeline, has_filled_part
from replay.analysis.steps import Step
from replay.core.rulebook import Clause
from replay.language.narration import Narrator
from replay.record import Check, Line, MoveLine, Record, write_line
from replay.record.model import UNKNOWN, Citation

VIDEO_HOSTS = ("youtube.com", "www.youtube.com", "m.youtube.com", "youtu.be")
EVERY_STEP = slice(None)


@dataclass(frozen=True, slots=True)
class SourceLink:
    key: str
    citation: str
    url: str
    time: str | None


@dataclass(frozen=True, slots=True)
class Remark:
    """A check or a comment that stands between two moves."""

    mark: str
    facts: list[str]
    comment: str
    sources: list[SourceLink]


@dataclass(frozen=True, slots=True)
class Entry:
    """From a viewpoint it holds nothing of the record's own line, which could tell a secret."""

    number: int
    mark: Mark
    partly_filled: bool
    # The round that this step opens.
    opens_round: int | None
    passages: list[Passage]
    clauses: list[Clause]
    notation: str = ""
    comment: str = ""
    sources: tuple[SourceLink, ...] = ()
    remarks: tuple[Remark, ...] = ()
    # A check reports the move, but not when it was made.
    time_filled: bool = False
    # What the record gives of a move that is partly filled, in words.
    known_part: str = ""

    @property
    def text(self) -> str:
        return " ".join(passage.text for passage in self.passages)


def names_for(record: Record) -> dict[str, str]:
    """Short names in the active language. A simulated cast is numbered."""
    people = record.roster.people
    if record.origin == "simulated" and all(re.fullmatch(r"[ph]\d+", p) for p in people):
        kinds = {"p": gettext("Player %(number)s"), "h": gettext("Guest %(number)s")}
        return {person: kinds[person[0]] % {"number": person[1:]} for person in people}
    return display_names(people, short=True)


def story(
    timeline: Timeline,
    *,
    viewer: str | None = None,
    names: Mapping[str, str] | None = None,
    span: slice | Sequence[int] = EVERY_STEP,
    most_remarks: float = inf,
) -> list[Entry]:
    """One entry a step, in the active language. An entry tells nothing of later steps.

    A `viewer` has only the steps that they were told of, numbered without holes. Checks and
    notes past `most_remarks` in all are only counted. Each condition of a check counts as one.
    """
    told = timeline.steps.told_to(viewer)
    places = range(len(told))[span] if isinstance(span, slice) else span
    narrator = Narrator(timeline.game, language(), names, stakes=timeline.stakes)
    entries = []
    for place, step in zip(places, timeline.steps.at(told[p] for p in places), strict=True):
        mark, line = timeline.marks[step.number], timeline.line_of(step.number)
        cited = dict.fromkeys(event.clause for event in step.events if event.seen_by(viewer))
        on_record = line if mark in ON_RECORD else None
        shown = on_record if viewer is None else None
        written = timeline.written_line(step.number) if shown else None
        partly_filled = bool(on_record and has_filled_part(on_record))
        after = [] if viewer else _remarked(timeline, step)
        sizes = list(
            accumulate(len(one.conditions) if isinstance(one, Check) else 1 for one in after)
        )
        listed = bisect_right(sizes, most_remarks)
        most_remarks -= sizes[listed - 1] if listed else 0
        entries.append(
            Entry(
                place,
                mark,
                partly_filled,
                round_opened(timeline, told, place),
                passages(timeline, step, narrator, viewer) or [_silence(place)],
                [narrator.book.clauses[slug] for slug in cited],
                notation=_notation(timeline, written) if written else "",
                comment=say_comment(shown.comment) if shown else "",
                sources=tuple(_sources(timeline.record, shown)) if shown else (),
                remarks=_remarks(timeline, after, listed, narrator),
                time_filled=bool(on_record) and step.number in timeline.vouched,
                known_part=_in_words(timeline, step, narrator) if written and partly_filled else "",
            )
        )
    return entries


def round_opened(timeline: Timeline, told: Sequence[int], place: int) -> int | None:
    """The round that one of a viewpoint's steps is the first of."""
    if not (place and timeline.game.has_rounds):
        return None
    rounds = timeline.steps.rounds
    during = rounds[told[place] - 1]
    return None if place > 1 and during == rounds[told[place - 1] - 1] else during + 1


def _silence(number: int) -> Passage:
    return Passage(gettext("Nothing changes.") if number else gettext("The opening position."))


def _notation(timeline: Timeline, line: Line) -> str:
    return write_line(timeline.game, line).partition(" #")[0]


def _in_words(timeline: Timeline, step: Step, narrator: Narrator) -> str:
    written = timeline.written_line(step.number)
    if not isinstance(written, MoveLine):
        return capfirst(narrator.condition(timeline.vouched[step.number].condition))
    actor, *args = (UNKNOWN if part.filled else part for part in (written.actor, *written.args))
    return capfirst(narrator.move(replace(written, actor=actor, args=tuple(args))))


def _remarked(timeline: Timeline, step: Step) -> list[Line]:
    if timeline.simulated or timeline.is_changed(step.number):
        return []
    if timeline.from_table:
        # Its notes are for the downloaded file. The page says the same in the reader's language.
        return [line for line in step.after if isinstance(line, Check)]
    return step.after


def _remarks(
    timeline: Timeline, lines: list[Line], listed: int, narrator: Narrator
) -> tuple[Remark, ...]:
    remarks = [
        Remark(
            timeline.evidence(line),
            [capfirst(narrator.condition(c)) for c in line.conditions]
            if isinstance(line, Check)
            else [],
            say_comment(line.comment),
            _sources(timeline.record, line),
        )
        for line in lines[:listed]
    ]
    if count := len(lines) - listed:
        words = ngettext(
            "%(count)d check or note is not listed here. It is in the record’s file.",
            "%(count)d checks or notes are not listed here. They are in the record’s file.",
            count,
        )
        remarks.append(Remark("typed", [], words % {"count": count}, []))
    return tuple(remarks)


def _sources(record: Record, line: Line) -> list[SourceLink]:
    return [_source(record.sources.get(cited.key, ""), cited) for cited in line.citations]


def _source(citation: str, cited: Citation) -> SourceLink:
    url = web_address(citation)
    if cited.seconds is not None and url.split("/")[2:3] in ([host] for host in VIDEO_HOSTS):
        parts = urlsplit(url)
        query = urlencode({**dict(parse_qsl(parts.query)), "t": f"{cited.seconds}s"})
        url = parts._replace(query=query).geturl()
    return SourceLink(cited.key, say_citation(citation), url, cited.time)
