"""The rows that come from episodes' results and ledgers, one person to a row."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from api.export.batches import EPISODES, in_batches
from api.export.play import Scope
from archive.ledger import (
    CANDIDACIES,
    CANDIDATE,
    IMMORTALITY_FOUND,
    IMMORTALITY_GIVEN,
    Event,
    LedgerLine,
    ledger,
    with_ledgers,
)
from archive.models import Episode, Person, Source
from archive.standings import result_rows

Row = dict[str, Any]

TOKENS = {
    IMMORTALITY_FOUND: "immortality",
    IMMORTALITY_GIVEN: "immortality",
    Event.FAKE_GIVEN: "fake",
}


def results(scope: Scope) -> Iterator[Row]:
    for episode in _episodes(scope):
        for row in result_rows(episode):
            person = row.person and row.person.id
            yield {
                "id": f"{episode.id}-{row.part}-{person or 'unknown'}",
                "episode": episode.id,
                "part": row.part,
                "person": person,
                "evidence": row.evidence,
                "sources": _addresses(episode.sources.all() if person else ()),
                "note_ko": row.note.note_ko if row.note else "",
                "note_en": row.note.note_en if row.note else "",
            }


def nominations(scope: Scope) -> Iterator[Row]:
    for line, row in _rows(scope, "nomination"):
        yield row | {"role": CANDIDATE if line.event in CANDIDACIES else line.event}


def tokens(scope: Scope) -> Iterator[Row]:
    for line, row in _rows(scope, "token"):
        yield row | {"token": TOKENS.get(line.event, "life")}


def garnets(scope: Scope) -> Iterator[Row]:
    for line, row in _rows(scope, "garnets"):
        yield row | {"black": line.black, "least": line.least, "most": line.most}


def _episodes(scope: Scope) -> Iterable[Episode]:
    return in_batches(with_ledgers(Episode.objects.filter(**scope.only("matches"))), EPISODES)


def _addresses(sources: Iterable[Source]) -> list[str]:
    return list(dict.fromkeys(source.url or source.title for source in sources))


def _rows(scope: Scope, kind: str) -> Iterator[tuple[LedgerLine, Row]]:
    for episode in _episodes(scope):
        yield from _numbered(line for line in ledger(episode) if line.kind == kind)


def _numbered(lines: Iterable[LedgerLine]) -> Iterator[tuple[LedgerLine, Row]]:
    seen: Counter[str] = Counter()
    for line in lines:
        for person in _keys(line.people) or [None]:
            key = f"{line.episode.id}-{line.event}-{person or 'unknown'}"
            seen[key] += 1
            row = {
                "id": f"{key}-{seen[key]}",
                "episode": line.episode.id,
                "person": person,
                "event": line.event,
                "by": _keys(line.by),
                "evidence": line.evidence,
                "sources": _addresses(line.sources),
                "note_ko": line.note_ko,
                "note_en": line.note_en,
            }
            yield line, row


def _keys(people: Iterable[Person]) -> list[Any]:
    return sorted(person.id for person in people)
