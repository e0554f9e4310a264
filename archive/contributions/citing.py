"""Keeps every line with the source that its author meant, when two edits are joined."""

import re
from collections.abc import Container
from itertools import count

from replay.record.header import as_header
from replay.record.words import COMMENT_MARK, fold, tidy, without_step_number

_CITED = re.compile(r"(?<=[@＠])[^\s@＠:：*~]+")
_FIRST_SOURCE = re.compile(r" @[^#＃~*]+$")


def declared(line: str) -> tuple[str, str] | None:
    """The name and address, if the line declares a source."""
    header = as_header(without_step_number(tidy(line)), 0)
    return (header.key, header.value) if header and header.name == "source" else None


def with_own_names(
    base: list[str], mine: list[str], theirs: list[str]
) -> tuple[list[str], dict[str, str]]:
    """`mine`, with a new name for each source whose name means something else in `theirs`."""
    before, own, other = _sources(base), _sources(mine), _sources(theirs)
    old = set(base)
    i_cite, they_cite = _newly_cited(mine, old), _newly_cited(theirs, old)
    taken = {*before, *own, *other}
    changed: dict[str, str] = {}
    inherited: dict[str, str] = {}
    for key, address in own.items():
        if other.get(key) == address:
            continue
        if address == before.get(key):
            # They gave the name another address, or removed it. Only my new lines need the old.
            names = inherited if key in i_cite else None
        elif key in other and (other[key] != before.get(key) or key in they_cite):
            names = changed
        else:
            names = None
        if names is not None:
            names[key] = free_name(key, taken)
            taken.add(names[key])
    renamed = changed | inherited
    if not renamed:
        return mine, {}
    lines = []
    for line in mine:
        if not (source := declared(line)):
            lines.append(_recited(line, changed if line in old else renamed))
        elif (key := source[0]) in renamed:
            lines += [f"source {key}: {before[key]}"] if key in before else []
            lines.append(f"source {renamed[key]}: {own[key]}")
        else:
            lines.append(line)
    return lines, renamed


def free_name(key: str, taken: Container[str]) -> str:
    names = (f"{key}-{number}" if number > 1 else key for number in count(1))
    return next(name for name in names if name not in taken)


def cited_by_both(mine: str, theirs: str) -> str | None:
    """One line with the sources of both, if the two differ in nothing else."""
    if mine == theirs:
        return theirs
    one, other = _FIRST_SOURCE.search(mine), _FIRST_SOURCE.search(theirs)
    if not (one and other) or COMMENT_MARK.search(mine) or declared(mine):
        return None
    if mine[: one.start()] != theirs[: other.start()]:
        return None
    return " ".join([mine[: one.start()], *dict.fromkeys(other[0].split() + one[0].split())])


def _sources(lines: list[str]) -> dict[str, str]:
    # Only a line that holds the word is worth the reader's time.
    likely = (line for line in lines if "source" in (word := fold(line[:40])) or "출처" in word)
    return dict(filter(None, map(declared, likely)))


def _newly_cited(lines: list[str], old: set[str]) -> set[str]:
    new = (_parted(line)[0] for line in set(lines) - old)
    return {fold(key) for body in new for key in _CITED.findall(body)}


def _recited(line: str, names: dict[str, str]) -> str:
    body, comment = _parted(line)
    return _CITED.sub(lambda key: names.get(fold(key[0]), key[0]), body) + comment


def _parted(line: str) -> tuple[str, str]:
    mark = COMMENT_MARK.search(line)
    return (line[: mark.start()], line[mark.start() :]) if mark else (line, "")
