"""Sets of passwords. A pool is an integer whose bit N says whether password N is in it.

Answers are cached, since each is worked out for all 10,000 passwords.
"""

import operator
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial, reduce
from itertools import permutations
from math import prod

from replay.games.truth_detector.rules.questions import Term, Test, counted_digits, parse

PASSWORDS = tuple(f"{number:04}" for number in range(10_000))
EVERY = (1 << len(PASSWORDS)) - 1
DIGITS, PLACES = range(10), range(4)
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
WHOLE: dict[str, Callable[[tuple[int, ...]], int]] = {
    "sum": sum,
    "product": prod,
    "kinds": lambda digits: len(set(digits)),
}


@lru_cache(maxsize=64)
def _column(quantity: str) -> list[int]:
    """One quantity's value for every password."""
    if quantity.isdigit():
        return [int(quantity)] * len(PASSWORDS)
    if quantity == "number":
        return list(range(len(PASSWORDS)))
    if quantity.startswith("count"):
        counts = [int(str(digit) in counted_digits(quantity)) for digit in DIGITS]
        pairs = [first + second for first in counts for second in counts]
        return [first + second for first in pairs for second in pairs]
    if quantity in WHOLE:
        return list(map(WHOLE[quantity], zip(*(_column(f"d{p + 1}") for p in PLACES), strict=True)))
    place = int(quantity[-1]) - 1
    in_size_order = quantity.startswith("low")
    return [int((sorted(word) if in_size_order else word)[place]) for word in PASSWORDS]


def _values(term: Term) -> Iterable[int]:
    def fold(op: Callable[[int, int], int], columns: list[Iterable[int]]) -> Iterable[int]:
        return reduce(partial(map, op), columns)

    products = [fold(operator.mul, [_column(q) for q in product]) for product in term]
    return fold(operator.add, products)


def _pool(truths: Iterable[bool]) -> int:
    return int(bytes(truths)[::-1].translate(bytes.maketrans(b"\0\1", b"01")), 2)


def _passing(test: Test) -> int:
    left = _values(test.left)
    if test.op == "has":
        return _pool(map(bool, left))
    if test.op in ("odd", "even"):
        pool = _pool(value % 2 == 1 for value in left)
    elif len(test.right) > 1:
        wanted = {int(term[0][0]) for term in test.right}
        pool = _pool(value in wanted for value in left)
    else:
        pool = _pool(map(COMPARISONS[test.op], left, _values(test.right[0])))
    return EVERY ^ pool if test.op in ("even", "!=") else pool


@lru_cache(maxsize=4096)
def true_for(question: str, answer: str = "yes") -> int:
    """The passwords of which this answer would be true."""
    tests, value_of = parse(question)
    if bool(value_of) != answer.isdigit():
        return 0
    if value_of:
        return _pool(map(int(answer).__eq__, _values(value_of)))
    if answer == "no":
        return EVERY ^ true_for(question, "yes")
    if question.startswith("number<") and question[7:].isdigit():
        # Binary search asks thousands of different questions of this one shape.
        return (1 << min(int(question[7:]), len(PASSWORDS))) - 1
    return reduce(operator.and_, map(_passing, tests))


@lru_cache(maxsize=256)
def proper_answers(question: str) -> tuple[str, ...]:
    """Those that are true of some password. To a yes-or-no question, both are proper."""
    value_of = parse(question).value_of
    return tuple(map(str, sorted(set(_values(value_of))))) if value_of else ("yes", "no")


@lru_cache(maxsize=4096)
def is_about_password(question: str) -> bool:
    """A value that is the same for every password allows no lie, and would force a penalty."""
    tests, value_of = parse(question)
    if value_of:
        return len(proper_answers(question)) > 1
    terms = (term for test in tests for term in (test.left, *test.right))
    return not all(factor.isdigit() for term in terms for product in term for factor in product)


@lru_cache(maxsize=256)
def open_digits(pool: int) -> tuple[tuple[int, ...], ...]:
    """For each place, the digits that it could still hold."""
    return tuple(tuple(d for d in DIGITS if pool & true_for(f"d{p + 1}={d}")) for p in PLACES)


def members(pool: int) -> Iterator[str]:
    while pool:
        yield PASSWORDS[(pool & -pool).bit_length() - 1]
        pool &= pool - 1


def only_order_unknown(pool: int) -> bool:
    orders = {int("".join(order)) for order in permutations(next(members(pool)))}
    return not pool & ~sum(1 << number for number in orders)
