"""What a process remembers of replays, bounded in bytes.

Django's cache is no use here: it pickles every value, and counts entries instead of bytes.
"""

import gc
from collections.abc import Callable, Hashable, Iterable, Sequence
from hashlib import blake2b
from sys import getsizeof
from threading import Condition
from types import FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache, cached

from replay.core import Fact, Game

P = ParamSpec("P")
R = TypeVar("R")

MEGABYTE = 1024 * 1024
# A key, and the cache's own notes on it.
ENTRY_BYTES = 400
# These last as long as the process, whatever is cached.
SHARED = (type, FunctionType, ModuleType, Game, Fact)


def weigh(value: object) -> int:
    """The bytes of a value and of all that it keeps alive."""
    seen: set[int] = set()
    total, level = ENTRY_BYTES, [value]
    while level:
        # A long match has a million references, so each is looked at as little as it can be.
        found = dict(zip(map(id, level), level, strict=True))
        shared = {kind for kind in set(map(type, found.values())) if issubclass(kind, SHARED)}
        new = [one for key, one in found.items() if key not in seen and type(one) not in shared]
        seen.update(found)
        total += sum(map(getsizeof, new))
        level = gc.get_referents(*new)
    return total


TIMELINES: LRUCache[Hashable, Any] = LRUCache(96 * MEGABYTE, weigh)
RENDERED: LRUCache[Hashable, Any] = LRUCache(64 * MEGABYTE, weigh)
# Most are seen once, so among the parts above they would only push out what every step needs.
DRAWN_STEPS: LRUCache[Hashable, Any] = LRUCache(8 * MEGABYTE, weigh)
_turn = Condition()


def kept_in(cache: LRUCache[Hashable, Any]) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Arguments are told apart by a digest of their `repr`, so that a key keeps nothing alive.

    Threads that want the same value wait for the first to make it.
    """

    def keep(function: Callable[P, R]) -> Callable[P, R]:
        def key(*args: Any, **kwargs: Any) -> bytes:
            return _digest((function.__module__, function.__qualname__, args, kwargs))

        return cached(cache, key, condition=_turn)(function)

    return keep


def kept_each(
    cache: LRUCache[Hashable, Any],
    common: object,
    keys: Sequence[Hashable],
    make: Callable[[Sequence[int]], Iterable[tuple[int, R]]],
) -> list[R]:
    """A value for each key. `make` gets the indexes of those missing, and yields (index, value)."""
    prefix = _digest(common)
    with _turn:
        values: list[Any] = [cache.get((prefix, key)) for key in keys]
    missing = [index for index, value in enumerate(values) if value is None]
    for index, value in make(missing) if missing else ():
        values[index] = value
        with _turn:
            cache[prefix, keys[index]] = value
    return values


def _digest(value: object) -> bytes:
    return blake2b(repr(value).encode(), digest_size=20).digest()
