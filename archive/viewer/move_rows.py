"""The rows of the move list. A step is worded once for all the players who were told the same."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from django.utils.html import escape
from django.utils.translation import gettext

from archive.language import language
from archive.viewer.caches import RENDERED, kept_each, kept_in
from archive.viewer.move_list import MoveRow
from archive.viewer.parts import render_part
from archive.viewer.pins import Pin
from archive.viewer.story import round_opened, story
from archive.viewer.timeline import Timeline

__all__ = ["LISTED_REMARKS", "move_rows"]

LISTED_REMARKS = 500
LISTED_PINS = 3


class _Wording(NamedTuple):
    """It has no number and no link, since each viewpoint counts its own steps."""

    words: str
    notes: str
    remarks: tuple[str, ...]


def move_rows(
    timeline: Timeline,
    viewpoint: str | None,
    places: range,
    *,
    names: Mapping[str, str],
    step_url: str,
    pins: Mapping[int, list[Pin]],
    passed: Collection[int],
) -> Iterator[MoveRow]:
    """`places` are the steps to list, as the viewpoint counts them."""
    told, link = timeline.steps.told_to(viewpoint), escape(step_url)
    round_words = escape(gettext("Round %(number)s"))
    for place, worded in zip(places, _wordings(timeline, viewpoint, places, names), strict=True):
        mark, pinned = timeline.marks[told[place]], pins.get(place)
        opened = round_opened(timeline, told, place)
        heading = f'<span class="round">{round_words % {"number": opened}}</span>' if opened else ""
        html = (
            f'<li class="move {mark}">{heading}'
            f'<a data-step="{place}" href="{link}{place}" target="_self" rel="nofollow">'
            f'<span class="step-number">{place}</span> <span>{worded.words}</span></a>'
            f"{worded.notes}{_pins_html(pinned[:LISTED_PINS]) if pinned else ''}</li>\n"
        )
        yield MoveRow(html, place, mark == "filled" and not pinned, place in passed)
        yield from map(MoveRow, worded.remarks)


def _wordings(
    timeline: Timeline, viewpoint: str | None, places: range, names: Mapping[str, str]
) -> list[_Wording]:
    steps, told = timeline.steps, timeline.steps.told_to(viewpoint)
    # A player's words follow from which of the step's secrets they were told, and nothing else.
    keys = [
        (told[p], steps.secrets_told(told[p], viewpoint) if viewpoint else None) for p in places
    ]

    def word(missing: Sequence[int]) -> Iterator[tuple[int, _Wording]]:
        # Which remarks have room depends on those before them on the page.
        wanted = [places[index] for index in missing] if viewpoint else places
        notes: dict[Hashable, str] = {}
        for entry in story(
            timeline, viewer=viewpoint, names=names, span=wanted, most_remarks=LISTED_REMARKS
        ):
            words = render_part("passages", entry=entry)
            # Most rows cite the same few clauses and sources.
            cited = tuple(clause.slug for clause in entry.clauses)
            alike = entry.mark, entry.partly_filled, entry.time_filled, entry.sources, cited
            if alike not in notes:
                notes[alike] = render_part(
                    "move_notes", entry=entry, slug=timeline.game.slug
                ).rstrip()
            remarks = tuple(render_part("remark", remark=remark) for remark in entry.remarks)
            yield entry.number - places.start, _Wording(words, notes[alike], remarks)

    return kept_each(RENDERED, ("rows", timeline, language(), names), keys, word)


@kept_in(RENDERED)
def _pins_html(pins: list[Pin]) -> str:
    return render_part("pins", pins=pins)
