"""The closed language of questions: reading one, and putting it into words.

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

from replay.core import Malformed, Text
from replay.core.errors import quoted
from replay.language.korean import with_particle

QUANTITIES = {
    "d1": Text("the first digit", "첫째 자리"),
    "d2": Text("the second digit", "둘째 자리"),
    "d3": Text("the third digit", "셋째 자리"),
    "d4": Text("the fourth digit", "넷째 자리"),
    "low1": Text("the smallest digit", "가장 작은 숫자"),
    "low2": Text("the second smallest digit", "둘째로 작은 숫자"),
    "low3": Text("the second largest digit", "둘째로 큰 숫자"),
    "low4": Text("the largest digit", "가장 큰 숫자"),
    "number": Text("the password", "패스워드"),
    "sum": Text("the sum of the digits", "네 숫자의 합"),
    "product": Text("the product of the digits", "네 숫자의 곱"),
    "kinds": Text("the number of different digits", "서로 다른 숫자의 개수"),
}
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
        raise Malformed(
            "bad-question",
            f"The question {quoted(text)} is too long. Use ask-other, and the dealer will judge.",
            f"질문이 너무 깁니다: {quoted(text)}. 기타질문으로 적으면 딜러가 판정합니다.",
        )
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
        if not (quantity in QUANTITIES or is_number or COUNT.fullmatch(quantity)):
            raise _not_understood(quantity)
    return term


def _not_understood(part: str) -> Malformed:
    examples = "d1<5, odd(d3), d2=1/2/3, has(9/4/5), sum>=20, low1×low2"
    return Malformed(
        "bad-question",
        f"{quoted(part)} is not understood in a question. Examples: {examples}. "
        "Any other question is written with ask-other.",
        f"질문에서 알 수 없는 부분: {quoted(part)}. 예: {examples}. "
        "그 밖의 질문은 기타질문으로 적습니다.",
    )


def counted_digits(quantity: str) -> list[str]:
    """The digits of `count(9/4/5)`."""
    return list(dict.fromkeys(filter(str.isdigit, quantity)))


@lru_cache(maxsize=4096)
def topics_of(text: str) -> frozenset[str]:
    return frozenset(topic for topic, mark in TOPIC_MARKS.items() if mark.search(text))


@lru_cache(maxsize=4096)
def in_words(text: str) -> Text:
    question = parse(text)
    if question.value_of:
        term = _term_words(question.value_of)
        return Text(f"What is {term.en}?", f"{with_particle(term.ko, '은/는')} 얼마입니까?")
    tests = [_test_words(test) for test in question.tests]
    en = ", and ".join(test.en for test in tests)
    return Text(f"{en[0].upper()}{en[1:]}?", "? 그리고 ".join(test.ko for test in tests) + "?")


def _test_words(test: Test) -> Text:
    if test.op == "has":
        digits = counted_digits(test.left[0][0])
        listed = ", ".join(digits)
        subject = f"{listed} 중 하나라도" if len(digits) > 1 else with_particle(listed, "이/가")
        return Text(f"is there a {_either(digits)} in it", f"{subject} 들어 있습니까")
    left, right = _term_words(test.left), [_term_words(term) for term in test.right]
    en = _either([term.en for term in right])
    ko = ", ".join(term.ko for term in right) + " 중 하나" * (len(right) > 1)
    said = {
        "odd": Text("odd", "홀수입니까"),
        "even": Text("even", "짝수입니까"),
        "=": Text(en, f"{ko}입니까"),
        "!=": Text(f"other than {en}", f"{with_particle(ko, '이/가')} 아닙니까"),
        "<": Text(f"less than {en}", f"{ko}보다 작습니까"),
        ">": Text(f"more than {en}", f"{ko}보다 큽니까"),
        "<=": Text(f"at most {en}", f"{ko} 이하입니까"),
        ">=": Text(f"at least {en}", f"{ko} 이상입니까"),
    }[test.op]
    return Text(f"is {left.en} {said.en}", f"{with_particle(left.ko, '이/가')} {said.ko}")


def _term_words(term: Term) -> Text:
    products = [[_quantity_words(quantity) for quantity in product] for product in term]
    return Text(
        " plus ".join(" times ".join(words.en for words in product) for product in products),
        " 더하기 ".join(" 곱하기 ".join(words.ko for words in product) for product in products),
    )


def _quantity_words(quantity: str) -> Text:
    if quantity.startswith("count"):
        digits = counted_digits(quantity)
        return Text(
            f"the count of digits that are {_either(digits)}", f"{', '.join(digits)}의 개수"
        )
    return QUANTITIES.get(quantity, Text(quantity, quantity))


def _either(words: list[str]) -> str:
    return f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else "".join(words)
