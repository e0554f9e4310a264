"""Why a what-if ends as it does: what the change brings about in every completion.

Each completion gives a list of notes, one for each event that only the changed match has and for
each recorded move that it lacks. Those that all completions share are the reasons. They are data,
which `replay/language/reasons.py` puts into words.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from replay.analysis.questions.question import Asked, Json
from replay.analysis.questions.rerun import Dropped, Rerun
from replay.analysis.search.completion import Completion
from replay.analysis.search.matching import checked
from replay.core import Event, Move, Refusal, State, Text
from replay.record import MoveLine, Record

__all__ = ["chain_of", "notes_on", "shared_notes"]

# Of a long match, so many notes are kept from each end.
MOST_NOTES = 40
MOST_EVENTS = 2
MOST_DROPPED = 2
# The result has a sentence of its own.
_RESULT_EVENTS = ("won", "nobody-won", "lost")


def notes_on(asked: Asked, record: Record, completion: Completion, rerun: Rerun) -> list[Json]:
    """In the order of the changed match."""
    notes = list(_Comparison(asked, record, completion, rerun).notes())
    return notes if len(notes) <= 2 * MOST_NOTES else notes[:MOST_NOTES] + notes[-MOST_NOTES:]


def shared_notes(many: Iterable[list[Json]]) -> list[Json]:
    first, *rest = ({json.dumps(note, sort_keys=True): note for note in notes} for notes in many)
    return [note for key, note in first.items() if all(key in other for other in rest)]


def chain_of(notes: list[Json]) -> list[Json]:
    """The few that tell it: each change's first effect, the first moves lost, and the ending."""
    asides = {_subject(note): note for note in notes if note["kind"] == "aside"}
    chain: list[Json] = []
    events = dropped = 0
    ruled: set[str] = set()
    told = (note for note in notes if note["kind"] not in ("aside", "penalty"))
    for (kind, _, ends), group in groupby(told, lambda n: (n["kind"], n["at"], n.get("ends"))):
        found = [note | asides.get(_subject(note), {}) | {"kind": kind} for note in group]
        is_supposed = found[0]["at"][0] == "supposed"
        if kind == "dropped" and dropped < MOST_DROPPED:
            chain += found
            dropped += 1
        elif kind == "event":
            # Or the moves that a second ruling costs would seem to follow from the first.
            new = {note["ruled"] for note in found if "ruled" in note} - ruled
            if ends or new or events < (MOST_EVENTS if is_supposed else 1):
                chain += _most_telling(found)
                events, ruled = events + 1, ruled | new
    named = [note.get("event") for note in chain]
    penalties = [n for n in notes if n["kind"] == "penalty" and n["event"] not in named]
    place = next((index for index, note in enumerate(chain) if note.get("ends")), len(chain))
    return [*chain[:place], *penalties, *chain[place:]]


def _most_telling(notes: list[Json]) -> list[Json]:
    """What has passed from one person to another says most, and a list of totals least."""
    notes = [note for note in notes if not note["one_of_many"]] or notes
    best = sorted(notes, key=lambda note: "in_place_of" not in note)[:MOST_EVENTS]
    return [note for note in notes if note in best]


def _subject(note: Json) -> str:
    return json.dumps([note["at"], note.get("event")], sort_keys=True)


class _Comparison:
    """A note is `at` a recorded line, a supposed move, or somewhere among the filled moves.

    An aside adds to another note. It stands alone, so that the note outlasts it if it varies.
    """

    def __init__(self, asked: Asked, record: Record, completion: Completion, rerun: Rerun) -> None:
        self.asked, self.rerun = asked, rerun
        self.people = record.roster.people
        points, recorded = asked.game.ruling_named.values(), completion.setup
        changed = (p for p in points if rerun.state.setup.ruling(p.name) != recorded.ruling(p.name))
        self.ruled_clauses = {point.clause for point in changed}
        self.at_line: dict[int, list[Event]] = {}
        self.ending: list[Event] = []
        self.anywhere: set[str] = set()
        state = completion.setup.start()
        for line, moves in zip(record.lines, completion.moves, strict=True):
            for move in moves:
                events = state.narrate(move)
                self.anywhere.update(map(_key, events))
                if isinstance(line, MoveLine):
                    self.at_line[line.number] = events
                if state.over:
                    self.ending = events
        replaced = asked.record.lines[asked.point] if asked.replaces_line else None
        self.replaced = replaced if isinstance(replaced, MoveLine) else None

    def notes(self) -> Iterator[Json]:
        rerun, state = self.rerun, self.rerun.state.setup.start()
        lost = defaultdict(list)
        for number, dropped in rerun.dropped.items():
            lost[dropped.after].append((number, dropped))
        for index in range(len(rerun.moves) + 1):
            for number, dropped in lost[index]:
                yield from self._dropped(number, dropped, state)
            if index < len(rerun.moves):
                events = state.narrate(rerun.moves[index])
                yield from self._events(index, events, ends=state.over)

    def _dropped(self, number: int, dropped: Dropped, state: State) -> Iterator[Json]:
        at = ["line", number]
        yield {"kind": "dropped", "at": at}
        if state.over:
            yield {"kind": "aside", "at": at, "too_late": True}
        elif dropped.refused:
            try:
                state.clone().apply(checked(state, dropped.move))
            except Refusal as refusal:
                why = {"code": refusal.code, "details": _as_json(refusal.details)}
                yield {"kind": "aside", "at": at, "refusal": why}

    def _events(self, index: int, events: list[Event], *, ends: bool) -> Iterator[Json]:
        move, line = self.rerun.moves[index], self.rerun.lines[index]
        supposed = self.rerun.supposed.get(index)
        if supposed and self.replaced and _is_same(supposed, self.replaced):
            line, supposed = self.replaced, None
        at: list[Any]
        if supposed:
            at, usual = ["supposed", list(self.rerun.supposed).index(index)], []
            new = self._beyond_the_move(move, events)
        elif line and not line.filled:
            at, usual = ["line", line.number], self.at_line[line.number]
            new = events
        else:
            at, usual = ["filled"], []
            new = [event for event in events if _key(event) not in self.anywhere]
        usual = usual + self.ending * ends
        old, counts = set(map(_key, usual)), Counter(event.key for event in events)
        # An event of a move that is even partly filled may name what was filled in.
        source = supposed or line
        is_filled = source is None or _is_partly_filled(source)
        for event in new:
            if event.key in _RESULT_EVENTS or _key(event) in old:
                continue
            note = {"at": at, "event": {"key": event.key, "details": _as_json(event.details)}}
            is_common = counts[event.key] > 1
            marks = {"ends": ends, "filled": is_filled, "one_of_many": is_common}
            ruled = {"ruled": event.clause} if event.clause in self.ruled_clauses else {}
            yield {"kind": "event", **note, **marks, **ruled}
            if event.key == "placed-last" and not supposed:
                # It decides the result, even if completions differ on the move that earned it.
                yield {"kind": "penalty", **note, "at": ["filled"], "ends": False, "filled": False}
            if ends and not is_common and (person := self._in_place_of(event)):
                yield {"kind": "aside", **note, "in_place_of": person}

    def _beyond_the_move(self, move: Move, events: list[Event]) -> list[Event]:
        """A supposed move is quoted, so the events that only say it again are left out."""
        game = self.asked.game
        ruled = {game.ruling_named[name].clause for name in self.asked.rulings}
        ruled.discard(game.verb_named[move.verb].clause)
        if events and events[0].clause not in ruled:
            events = events[1:]

        def repeats(event: Event) -> bool:
            values = [value for value in event.details.values() if value not in self.people]
            return bool(values) and all(value in move.args for value in values)

        return [event for event in events if not repeats(event)]

    def _in_place_of(self, event: Event) -> str | None:
        """Of whom the recorded ending tells the very same."""
        alike = [old.details for old in self.ending if old.key == event.key]
        if len(alike) != 1:
            return None
        others = [value for name, value in alike[0].items() if event.details.get(name) != value]
        return others[0] if len(others) == 1 and others[0] in self.people else None


def _is_same(one: MoveLine, other: MoveLine) -> bool:
    return (one.actor, one.verb, one.args) == (other.actor, other.verb, other.args)


def _is_partly_filled(line: MoveLine) -> bool:
    return line.has_filled or line.is_open


def _key(event: Event) -> str:
    return repr((event.key, event.details))


def _as_json(value: Any) -> Any:
    """Words in two languages become a dictionary, or they would come back as a list of two."""
    if isinstance(value, Text):
        return value._asdict()
    if isinstance(value, Mapping):
        return {name: _as_json(each) for name, each in value.items()}
    is_list = isinstance(value, Sequence) and not isinstance(value, str)
    return list(map(_as_json, value)) if is_list else value
