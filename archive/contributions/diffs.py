"""The difference between two texts, and the merge of two edits of one text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple, TypeAlias

from rapidfuzz.distance import LCSseq, MatchingBlock

from archive.contributions import citing
from archive.contributions.inputs import lines_of

CONTEXT = 3
MINE, DIVIDER, THEIRS = "<<<<<<< yours", "=======", ">>>>>>> current"
MARKERS = (MINE, DIVIDER, THEIRS)
# With `both`, the lines that are already in the record come first.
Side: TypeAlias = Literal["mine", "theirs", "both", "mine-first"]


class DiffRow(NamedTuple):
    """`number` is in the new text, or for a removed line in the old one."""

    kind: Literal["same", "added", "removed", "skipped"]
    number: int = 0
    text: str = ""


@dataclass(frozen=True)
class Difference:
    rows: list[DiffRow]

    @property
    def added(self) -> int:
        return sum(row.kind == "added" for row in self.rows)

    @property
    def removed(self) -> int:
        return sum(row.kind == "removed" for row in self.rows)


class Clash(NamedTuple):
    mine: list[str]
    theirs: list[str]


@dataclass(frozen=True)
class Merge:
    """Where a clash is unsettled, `text` holds both sides between markers, and is not for fans."""

    text: str
    clashes: list[Clash]
    # The new names of my sources, where the other edit used the old ones for something else.
    renamed: dict[str, str] = field(default_factory=dict)


def compare(old_text: str, new_text: str) -> Difference:
    old, new = lines_of(old_text), lines_of(new_text)
    rows: list[DiffRow] = []
    at = new_at = 0
    for start, moved, size in common_runs(old, new):
        rows += (DiffRow("removed", n + 1, old[n]) for n in range(at, start))
        rows += (DiffRow("added", n + 1, new[n]) for n in range(new_at, moved))
        at, new_at = start + size, moved + size
        is_last = (at, new_at) == (len(old), len(new))
        if is_last and not rows:
            break
        head, tail = CONTEXT * bool(rows), CONTEXT * (not is_last)
        same = range(moved, new_at)
        if size > head + tail:
            rows += (DiffRow("same", n + 1, new[n]) for n in same[:head])
            rows.append(DiffRow("skipped"))
            same = same[size - tail :]
        rows += (DiffRow("same", n + 1, new[n]) for n in same)
    return Difference(rows)


def merge(base: str, mine: str, theirs: str, *, keep: Sequence[Side] = ()) -> Merge:
    """`keep` settles the clashes, in their order."""
    old, current = lines_of(base), lines_of(theirs)
    own, renamed = citing.with_own_names(old, lines_of(mine), current)
    lines: list[str] = []
    clashes: list[Clash] = []
    for before, ours, other in _stretches(old, own, current):
        if ours not in (before, other) and other != before:
            agreed, before, ours, other = _agreed_start(before, ours, other)
            lines += agreed
        if ours in (before, other):
            lines += other
        elif other == before:
            lines += ours
        else:
            side = keep[len(clashes)] if len(clashes) < len(keep) else None
            clashes.append(Clash(ours, other))
            lines += _kept_side(side, ours, other)
    return Merge("\n".join(lines) + "\n", clashes, renamed)


def settle_first_clash(text: str, *, keep_mine: bool, keep_theirs: bool) -> str:
    lines = lines_of(text)
    try:
        start = lines.index(MINE)
        middle = lines.index(DIVIDER, start)
        end = lines.index(THEIRS, middle)
    except ValueError:
        return text
    theirs, mine = lines[middle + 1 : end], lines[start + 1 : middle]
    lines[start : end + 1] = theirs * keep_theirs + mine * keep_mine
    return "\n".join(lines) + "\n"


def _kept_side(side: Side | None, mine: list[str], theirs: list[str]) -> list[str]:
    sides = {"mine": mine, "theirs": theirs, "both": theirs + mine, "mine-first": mine + theirs}
    return sides[side] if side else [MINE, *mine, DIVIDER, *theirs, THEIRS]


def common_runs(old: list[str], new: list[str]) -> list[MatchingBlock]:
    """The runs of lines in both, then an empty one. difflib takes minutes on repeated lines."""
    numbers = {line: number for number, line in enumerate(set(old) & set(new), start=2)}
    ones, others = [numbers.get(line, 0) for line in old], [numbers.get(line, 1) for line in new]
    return LCSseq.editops(ones, others).as_matching_blocks()


def _stretches(
    base: list[str], mine: list[str], theirs: list[str]
) -> Iterator[tuple[list[str], list[str], list[str]]]:
    """The three texts side by side, cut at each line that both edits left alone."""
    in_mine, in_theirs = _kept(base, mine), _kept(base, theirs)
    at = my_at = their_at = 0
    for index in sorted(in_mine.keys() & in_theirs.keys()):
        yield base[at:index], mine[my_at : in_mine[index]], theirs[their_at : in_theirs[index]]
        yield [base[index]], [base[index]], [base[index]]
        at, my_at, their_at = index + 1, in_mine[index] + 1, in_theirs[index] + 1
    yield base[at:], mine[my_at:], theirs[their_at:]


def _kept(old: list[str], new: list[str]) -> dict[int, int]:
    return {
        start + n: moved + n for start, moved, size in common_runs(old, new) for n in range(size)
    }


def _agreed_start(
    before: list[str], mine: list[str], theirs: list[str]
) -> tuple[list[str], list[str], list[str], list[str]]:
    """Takes from the front what is no clash: each side's sources, then moves that both wrote."""
    was, own, other = map(_leading_sources, (before, mine, theirs))
    agreed: list[str] = []
    if _can_join(was, own, other):
        dropped = set(was) - (set(own) & set(other))
        agreed += (line for line in dict.fromkeys(other + own) if line not in dropped)
        before, mine, theirs = before[len(was) :], mine[len(own) :], theirs[len(other) :]
    if mine == before or theirs == before:
        return agreed, before, mine, theirs
    joined = list(takewhile(lambda line: line is not None, map(citing.cited_by_both, mine, theirs)))
    if not before or len(joined) == len(mine) == len(theirs):
        agreed += map(str, joined)
        mine, theirs = mine[len(joined) :], theirs[len(joined) :]
    return agreed, before, mine, theirs


def _leading_sources(lines: list[str]) -> list[str]:
    return list(takewhile(citing.declared, lines))


def _can_join(before: list[str], mine: list[str], theirs: list[str]) -> bool:
    """Nearly every edit declares a source, at the same place. That alone is no clash."""
    new = list(filter(None, map(citing.declared, {*mine, *theirs} - set(before))))
    return len(dict(new)) == len(new)
