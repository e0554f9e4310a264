"""The public bills and the personal ones, as data. Their wording is in the rulebook's terms."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

from replay.core import Word

SLUG = "seven-commandments"
COLOURS = ("red", "yellow", "green", "blue")
HOLDINGS = ("single", "rainbow", "wildcard")
NUMBERS = range(1, 10)
KOREAN_BLANKS = {
    "red": "빨강", "yellow": "노랑", "green": "초록", "blue": "파랑",
    "single": "단색", "rainbow": "사색", "wildcard": "와일드카드",
}  # fmt: skip


class Template(NamedTuple):
    """One of the clauses that a card offers, and what its blanks may hold."""

    card: int
    effect: str
    korean: str
    subjects: tuple[str, ...] = ()
    numbers: Sequence[int] = ()


TEMPLATES = (
    Template(1, "return", "반납", COLOURS),
    Template(1, "return-wildcard", "반납-와일드카드"),
    Template(2, "quorum", "정족수", numbers=NUMBERS),
    Template(3, "ban-absolute", "절대투표금지"),
    Template(3, "choose-colour", "색선택"),
    Template(3, "share-wildcards", "와일드카드양도"),
    Template(4, "reward-passing", "보상-통과"),
    Template(4, "reward-wildcard", "보상-와일드카드"),
    Template(4, "reward-empty", "보상-소진"),
    Template(5, "dividend-passed", "배당-가결"),
    Template(5, "dividend-rejected", "배당-부결"),
    Template(6, "relay", "전달", COLOURS),
    Template(7, "exchange", "교환", numbers=NUMBERS[1:]),
    Template(7, "exchange-wildcard", "교환-와일드카드"),
    Template(8, "relief", "구제", numbers=NUMBERS),
    Template(9, "bonus", "가산", HOLDINGS, numbers=NUMBERS),
    Template(9, "penalty", "감점", HOLDINGS, numbers=NUMBERS),
    Template(10, "raise", "인상", COLOURS, numbers=NUMBERS),
    Template(10, "lower", "인하", COLOURS, numbers=NUMBERS),
)


class Bill(NamedTuple):
    """A template with its blanks filled in. A blank that it lacks is empty or 0."""

    card: int
    effect: str
    subject: str
    number: int
    korean: str


def _joined(*parts: str | int) -> str:
    return "-".join(str(part) for part in parts if part)


def _filled_in(template: Template) -> Iterator[tuple[str, Bill]]:
    card, effect, korean, subjects, numbers = template
    for subject, number in product(subjects or ("",), numbers or (0,)):
        name = _joined(korean, KOREAN_BLANKS.get(subject, ""), number)
        yield _joined(effect, subject, number), Bill(card, effect, subject, number, name)


# By the word that a record uses, such as `raise-red-2`.
BILLS = dict(pair for template in TEMPLATES for pair in _filled_in(template))
ON_CARD = {card: dict(bills) for card, bills in groupby(BILLS.items(), lambda pair: pair[1].card)}
PERMANENT = tuple(sorted(ON_CARD[3]))


COLOUR = Word({colour: KOREAN_BLANKS[colour] for colour in COLOURS})

ROLE = Word({
    "heir": "상속인", "donor": "기부자", "taxman": "징세관", "ascetic": "무소유",
    "collector": "수집가", "booster": "증폭가", "alchemist": "연금술사", "unknown": "미상",
})  # fmt: skip
PERSONAL_DECK = (*ROLE.words, "unknown")
NAMES_A_COLOUR = ("collector", "booster", "alchemist")


def has_holding(holding: str, chips: tuple[str, ...], wildcards: int) -> bool:
    if holding == "wildcard":
        return wildcards > 0
    return len(set(chips)) == (1 if holding == "single" else len(COLOURS))
