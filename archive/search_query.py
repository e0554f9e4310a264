"""What a fan typed into the search box, and how well a text answers it.

Matching is by substring, since full-text and trigram search miss two-syllable Korean words.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

MAX_QUERY = 100
EXCERPT = 160
# What fans shorten, and the words that the archive uses.
SLANG = {
    "그파": "그랜드 파이널",
    "데매": "데스매치",
    "생징": "생명의 징표",
    "불징": "불멸의 징표",
    "히든룰": "숨은 규칙",
}
EXACT = 100
# In letters, or in the consonants and vowels of Hangul. Shorter words have too many neighbours.
_SHORTEST_SLIP = 5
_IGNORED = re.compile(r"[\s\-‐–·'’.,!?\"“”]")
_WORD = re.compile(r"[^\W_](?:[\-‐–·'’.”\"]*[^\W_])*")
_POSSESSIVE = re.compile(r"['’]s$")
_PARTICLE = re.compile(
    r"(?<=\w)(?:에게|한테|에서|으로|이랑|부터|까지|처럼|보다|이|[가을를의에와과랑로])?[은는도만]?$"
)
_EPISODE = re.compile(
    r"""(?<!\w)(?:
        (?:(?:s|season|시즌)\s*(?P<season>\d\d?)|(?P<season_first>\d)\s*시즌)[\s,.\-]*)?
        (?:(?:e|ep\.?|episode|에피소드)\s*(?P<number>\d\d?)|(?<!\d)(?P<counted>\d\d?)\s*(?:화|회전|회))
        [은는의]?(?!\w)
    |^(?P<code>\d{3})$""",
    re.VERBOSE,
)


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Composed and lower-case, without spaces or punctuation: `Jin-ho` is `jinho`."""
    return _IGNORED.sub("", _plain(text))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def initials(name: str) -> str:
    """ㅎㅈㅎ for 홍진호, in the form that `fold` gives such a query."""
    return "".join(_letters(syllable)[0] for syllable in name if "가" <= syllable <= "힣")


def _letters(word: str) -> str:
    return unicodedata.normalize("NFD", word)


def _stem(word: str, *, shortest: int = 2) -> str:
    """Without its particle. One syllable is too little to go on: 양도 is not 양 with 도."""
    cuts = (word[:end] for end in range(shortest, len(word)) if _PARTICLE.match(word, end))
    return next(cuts, word)


def fold_all(texts: Iterable[str]) -> str:
    """A line each, so that no word is found across two of them."""
    return "\n".join(map(fold, texts))


class Vocabulary:
    """The words of some texts, with and without their particles, to put slips right by."""

    def __init__(self, texts: Iterable[str]) -> None:
        # In the order of the texts, so that of two neighbours the more important wins.
        found = dict.fromkeys(word for text in texts for word in _WORD.findall(text))
        # Not by `fold` itself, whose cache is for texts.
        folded = map(fold.__wrapped__, found)
        stems = dict.fromkeys(stem for word in folded for stem in (word, _stem(word)))
        self._lines = "\n".join(["", *stems, ""])
        self._spelt = list(map(_letters, stems))

    def meant(self, word: str) -> str:
        """A word that is in none of the texts is put right, if one slip explains it."""
        if word in self._lines:
            return word
        if f"\n{(short := _stem(word, shortest=1))}\n" in self._lines:
            return short
        if len(_letters(word)) < _SHORTEST_SLIP:
            return word
        near = process.extractOne(_letters(word), self._spelt, scorer=OSA.distance, score_cutoff=1)
        return unicodedata.normalize("NFC", near[0]) if near else word


class EpisodeName(NamedTuple):
    season: int | None
    number: int


class Query:
    def __init__(self, text: str) -> None:
        self.text = unicodedata.normalize("NFC", " ".join(text.split()))[:MAX_QUERY]
        plain = _plain(self.text).replace("히든 룰", "히든룰")
        self._typed = [fold(_POSSESSIVE.sub("", word)) for word in _WORD.findall(plain)]
        stems = map(_stem, self._typed)
        self.words = [fold(SLANG.get(word, word)) for word in stems]
        # Fans write 401, s4e1, 6화, 시즌 2 6화 or Season 2, episode 6.
        self.episode: EpisodeName | None = None
        self.beside_episode = ""
        if named := _EPISODE.search(plain):
            season, number = named["season"] or named["season_first"], named["number"]
            if named["code"]:
                season, number = named["code"][0], named["code"][1:]
            self.episode = EpisodeName(
                int(season) if season else None, int(number or named["counted"])
            )
            self.beside_episode = f"{plain[: named.start()]} {plain[named.end() :]}"

    def matches(self, *texts: str) -> bool:
        return self.is_in(fold_all(texts))

    def is_in(self, folded: str, more: str = "") -> bool:
        """Whether each word occurs in one or the other."""
        for word in self.words:
            if word not in folded and word not in more:
                return False
        return bool(self.words)

    def score(self, names: Sequence[str], prose: Sequence[str] = ()) -> float:
        """0 unless every word occurs. A whole name beats a part of one, which beats prose."""
        return self.score_folded(fold_all(names), fold_all(prose))

    def score_folded(self, names: str, text: str) -> float:
        if not self.is_in(names, text):
            return 0
        folded = [name.strip("[]") for name in names.split("\n")]
        if {"".join(self._typed), "".join(self.words)} & set(folded):
            return EXACT

        def worth(word: str) -> float:
            shares = [len(word) / len(name) for name in folded if word in name]
            return 20 + 40 * max(shares) if shares else min(text.count(word), 10)

        return sum(map(worth, self.words)) / len(self.words)

    def corrected(self, vocabulary: Vocabulary) -> "Query":
        return Query(" ".join(map(vocabulary.meant, self.words)))

    def pattern(self) -> re.Pattern[str]:
        """Finds the words in text that has not been folded."""
        return self._pattern

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        gap = f"{_IGNORED.pattern}*"
        spelt = (gap.join(map(re.escape, word)) for word in self.words)
        return re.compile(f"({'|'.join(spelt)})", re.IGNORECASE)

    def excerpt(self, *texts: str) -> str:
        """The words around the first match, from the first text that has one."""
        pattern = self.pattern()
        for text in texts:
            if found := pattern.search(text):
                start = text.rfind(" ", 0, max(0, found.start() - EXCERPT // 3)) + 1
                return _clip(text, start)
        return _clip(texts[0], 0) if texts else ""


def _clip(text: str, start: int) -> str:
    end = start + EXCERPT
    return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"
