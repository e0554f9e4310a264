"""The closed language of questions: its grammar, and reading one.

    question := term | test ("&" test)*
    test     := term OP term | term ("=" | "!=") N/N… | odd(term) | even(term) | has(D/D…)
    term     := product ("+" product)*
    product  := quantity ("×" quantity)*
    quantity := d1…d4 | low1…low4 | number | sum | product | kinds | count(D/D…) | N

A lone term asks for its value. Anything else is answered yes or no.
"""

import re
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from replay.core import Malformed
from replay.core.errors import quoted
from replay.core.rulebook import fault

QUANTITY_NAMES = (
    "d1", "d2", "d3", "d4", "low1", "low2", "low3", "low4", "number", "sum", "product", "kinds",
)  # fmt: skip
SPELLINGS = {
    "min": "low1", "max": "low4", "x": "×", "첫째": "d1", "둘째": "d2", "셋째": "d3", "넷째": "d4",
    "최소": "low1", "최대": "low4", "전체": "number", "합": "sum", "곱": "product", "종류": "kinds",
    "개수": "count", "포함": "has", "홀수": "odd", "짝수": "even", "≤": "<=", "≥": ">=", "≠": "!=",
}  # fmt: skip
RESPELT = re.compile("|".join(SPELLINGS))
COMPARISON = re.compile(r"([^<>=!]+)(<=|>=|!=|=|<|>)([^<>=!]+)")
FUNCTION = re.compile(r"(odd|even|has)\((.+)\)")
COUNT = re.compile(r"count\(([0-9](?:/[0-9])*)\)")
NUMBERS = re.compile(r"[0-9]{1,5}(?:/[0-9]{1,5})*")
LONGEST, MOST_QUANTITIES = 80, 8
TOPICS = {"place": "자리", "order": "크기 순서", "sets": "숫자 묶음", "sum": "합", "product": "곱"}
TOPIC_MARKS = {
    "place": re.compile(r"d[1-4]|number"),
    "order": re.compile(r"low"),
    "sets": re.compile(r"has|count|kinds"),
    "sum": re.compile(r"sum|\+"),
    "product": re.compile(r"product|×"),
}
# The language has endless questions. These are offered wherever moves are listed.
LISTED_QUESTIONS = (
    *(f"d{place}<{digit}" for digit in (5, 3, 7, 2, 4, 6, 8, 1, 9) for place in range(1, 5)),
    *(f"odd(d{place})" for place in range(1, 5)),
    *(f"has({digit})" for digit in range(10)),
)

# A sum of products of quantities.
Term: TypeAlias = tuple[tuple[str, ...], ...]


class Test(NamedTuple):
    """`left` against any of `right` (with `!=`, none of them); or `odd`, `even` or `has`."""

    left: Term
    op: str
    right: tuple[Term, ...] = ()


class Question(NamedTuple):
    tests: tuple[Test, ...] = ()
    value_of: Term = ()


def read_question(word: str) -> str:
    """A question's one spelling."""
    spelt = RESPELT.sub(lambda found: SPELLINGS[found[0]], word)
    parse(spelt)
    return spelt


@lru_cache(maxsize=4096)
def parse(text: str) -> Question:
    if len(text) > LONGEST or len(re.findall(r"[+×&<>]|(?<![<>])=", text)) >= MOST_QUANTITIES:
        raise fault("truth-detector", "long-question", question=quoted(text))
    if COMPARISON.search(text) or FUNCTION.match(text):
        return Question(tests=tuple(map(_test, text.split("&"))))
    return Question(value_of=_term(text))


def _test(text: str) -> Test:
    if found := FUNCTION.fullmatch(text):
        if found[1] != "has":
            return Test(_term(found[2]), found[1])
        if COUNT.fullmatch(count := f"count({found[2]})"):
            return Test(_term(count), "has")
    if not (found := COMPARISON.fullmatch(text)):
        raise _not_understood(text)
    left, op, right = found.groups()
    choices = right.split("/") if op in ("=", "!=") and NUMBERS.fullmatch(right) else [right]
    return Test(_term(left), op, tuple(map(_term, choices)))


def _term(text: str) -> Term:
    term = tuple(tuple(product.split("×")) for product in text.split("+"))
    for quantity in (quantity for product in term for quantity in product):
        is_number = "/" not in quantity and NUMBERS.fullmatch(quantity)
        if not (quantity in QUANTITY_NAMES or is_number or COUNT.fullmatch(quantity)):
            raise _not_understood(quantity)
    return term


def _not_understood(part: str) -> Malformed:
    return fault("truth-detector", "bad-question", part=quoted(part))


def counted_digits(quantity: str) -> list[str]:
    """The digits of `count(9/4/5)`."""
    return list(dict.fromkeys(filter(str.isdigit, quantity)))


@lru_cache(maxsize=4096)
def topics_of(text: str) -> frozenset[str]:
    return frozenset(topic for topic, mark in TOPIC_MARKS.items() if mark.search(text))
