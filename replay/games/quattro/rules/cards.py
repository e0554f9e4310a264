"""The 41 cards, season 4's 26, and what makes a quattro."""

from collections.abc import Sequence

from replay.core import Value, Word

ZERO = "zero"
COLOURS = {"red": "빨강", "blue": "파랑", "green": "초록", "yellow": "노랑"}
# The zero has a colour of its own, so it clashes with nothing.
FACES = {f"{c}{n}": (c, n) for c in COLOURS for n in range(1, 11)} | {ZERO: (ZERO, 0)}
DECK = tuple(FACES)
SMALL_DECK = (*(card for card in DECK if FACES[card][1] <= 6), ZERO)
HAND, ONLOOKERS_HAND = 4, 3
DUMMIES = (1, 2, 3, 4, 5, 6)


def _groups() -> dict[str, tuple[Value, ...]]:
    """A record may give only a card's colour, or only its number."""
    groups: dict[str, tuple[Value, ...]] = {"0": (ZERO,)}
    for card in DECK[:-1]:
        colour, face = FACES[card]
        for word in (colour, COLOURS[colour], str(face)):
            groups[word] = (*groups.get(word, ()), card)
    return groups


CARD = Word(
    {card: f"{COLOURS[c]} {n}" if n else "제로" for card, (c, n) in FACES.items()}, _groups()
)


def number(card: str) -> int:
    return FACES[card][1]


def total(cards: Sequence[str]) -> int:
    return sum(map(number, cards))


def all_differ(cards: Sequence[str]) -> bool:
    """In colour and in number."""
    return len({look for card in cards for look in FACES[card]}) == 2 * len(cards)
