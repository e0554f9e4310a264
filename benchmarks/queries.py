"""What fans type into the search box: a seeded list, drawn from the archive's own words."""

import re
from collections.abc import Callable
from random import Random

from archive.games import all_rulebooks
from archive.models import Episode, Person
from benchmarks.addresses import LANGUAGES
from disputes.models import Dispute

# Shorter words are articles and particles, which nobody searches for.
WORDS = {"en": re.compile(r"[A-Za-z]{4,}"), "ko": re.compile(r"[가-힣]{2,}")}


def search_queries(count: int) -> list[tuple[str, str]]:
    """Different queries, each with its language: names, words, phrases, episodes and slips."""
    rng = Random(0)
    kinds = [(kind, language) for language in LANGUAGES for kind in _kinds(language, rng)]
    drawn: dict[tuple[str, str], None] = {}
    while len(drawn) < count:
        kind, language = rng.choice(kinds)
        drawn[kind(), language] = None
    return rng.sample(list(drawn), count)


def _kinds(language: str, rng: Random) -> list[Callable[[], str]]:
    books = all_rulebooks().values()
    names: list[str] = list(Person.objects.values_list(f"name_{language}", flat=True))
    names += [book.name.in_language(language) for book in books]
    texts = [c.text.in_language(language) for book in books for c in book.clauses.values()]
    texts += Episode.objects.values_list(f"story_{language}", flat=True)
    texts += Dispute.objects.exclude(key="").values_list(f"context_{language}", flat=True)
    # In the order of the texts, so a common word is drawn more often, and neighbours make a phrase.
    words = WORDS[language].findall(" ".join(texts))
    code = "s{}e{}" if language == "en" else "시즌 {} {}화"

    def phrase(length: int) -> str:
        start = rng.randrange(len(words) - length)
        return " ".join(words[start : start + length])

    def slip() -> str:
        name = rng.choice(names)
        place = rng.randrange(len(name) - 1)
        return f"{name[:place]}{name[place + 1]}{name[place]}{name[place + 2 :]}"

    return [
        lambda: rng.choice(names),
        lambda: phrase(1),
        lambda: phrase(1),
        lambda: phrase(2),
        lambda: f"{rng.choice(names)} {phrase(1)}",
        lambda: code.format(rng.randint(1, 4), rng.randint(1, 12)),
        slip,
    ]
