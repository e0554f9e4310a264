"""A partly known list: `ann,bo,cy?` is ann and bo, perhaps cy, and nobody else."""

from collections.abc import Sequence
from itertools import product
from typing import Any, TypeAlias

from replay.core import ListOf, Malformed, Roster, SetOf, Value
from replay.core.kinds import spell
from replay.core.sentences import say

MAX_UNSURE = 10
# Each item, and whether it is unsure.
_Items: TypeAlias = list[tuple[Value, bool]]


def read_subsets(word: str, kind: ListOf, roster: Roster) -> tuple[Value, ...]:
    """Every list that the word may mean. Raises Malformed."""
    parts = word.split(",")
    if "?" in parts or word.count("?") > MAX_UNSURE:
        raise Malformed("too-many-alternatives", *say("lines.unsure-items", most=MAX_UNSURE))
    items = [(kind.item.parse(part.removesuffix("?"), roster), part[-1:] == "?") for part in parts]
    return _expanded(sorted(items) if isinstance(kind, SetOf) else items)


def write_choices(choices: Sequence[Any]) -> str:
    """Alternatives as `a|b`, or as one partly known list where that reads back the same."""
    if len(choices) > 2 and all(isinstance(choice, tuple) for choice in choices):
        sure, items = list(choices[0]), []
        for item in choices[-1]:
            is_sure = sure[:1] == [item]
            items.append((item, not is_sure))
            del sure[:is_sure]
        if sum(unsure for _, unsure in items) <= MAX_UNSURE and _expanded(items) == tuple(choices):
            return ",".join(spell(item) + "?" * unsure for item, unsure in items)
    return "|".join(map(spell, choices))


def _expanded(items: _Items) -> tuple[Value, ...]:
    ways = product(*(((), (item,)) if unsure else ((item,),) for item, unsure in items))
    return tuple(dict.fromkeys(tuple(item for part in way for item in part) for way in ways))
