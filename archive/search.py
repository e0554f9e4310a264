"""One search over everything, best first. Each word of the query must occur in a result."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from types import ModuleType
from typing import Any

from cachetools import LRUCache
from django.urls import reverse
from django.utils.translation import gettext as _

from archive.freshness import content_stamp
from archive.games import all_rulebooks, game_name, game_names, say
from archive.hooks import other_apps
from archive.language import language
from archive.models import Episode, Erratum, FormatRule
from archive.records.comments import source_titles
from archive.search_query import (
    EXACT,
    EXCERPT,
    MAX_QUERY,
    SLANG,
    EpisodeName,
    Query,
    Vocabulary,
    fold,
    fold_all,
    initials,
)
from archive.spoilers import SpoilerGuard
from archive.viewer.caches import MEGABYTE, kept_in, weigh
from replay.core import Text
from replay.core.registry import get_game
from replay.core.rulebook import Aired, Rulebook

__all__ = [
    "EXCERPT",
    "INDEXES",
    "MAX_QUERY",
    "SLANG",
    "Entry",
    "Hit",
    "Query",
    "Section",
    "find",
    "fold",
    "hits_among",
    "search",
]

# What can be found, folded in advance, for each language and spoiler setting in use.
INDEXES: LRUCache[Hashable, Any] = LRUCache(48 * MEGABYTE, weigh)


@dataclass(frozen=True)
class Hit:
    title: str
    url: str
    context: str = ""
    excerpt: str = ""
    score: float = 0


@dataclass(frozen=True)
class Section:
    title: str
    hits: list[Hit] = field(default_factory=list)


@dataclass(slots=True)
class Entry:
    """Something to find. Its `prose` is quoted in a hit; its `keywords` are only searched."""

    title: str
    url: str
    context: str
    names: list[str]
    prose: list[str]
    keywords: Sequence[str] = ()
    # It narrows a search, but alone would match every clause of a game.
    within: Sequence[str] = ()
    episode: EpisodeName | None = None
    by_initials: bool = True
    _names: str = field(init=False)
    _text: str = field(init=False)
    _within: str = field(init=False)

    def __post_init__(self) -> None:
        short = filter(None, map(initials, self.names)) if self.by_initials else ()
        self._names, self._within = fold_all([*self.names, *short]), fold_all(self.within)
        self._text = fold_all([*self.prose, *self.keywords, *self.within])

    def score(self, query: Query) -> float:
        if self.episode and self._is_named(query, self.episode):
            return EXACT + 1
        if not query.is_in(self._names, self._text):
            return 0
        text = self._text.removesuffix(self._within) if query.is_in(self._within) else self._text
        return query.score_folded(self._names, text)

    def _is_named(self, query: Query, episode: EpisodeName) -> bool:
        if query.episode not in (episode, (None, episode.number)):
            return False
        rest = Query(query.beside_episode)
        return not rest.words or rest.is_in(self._names, self._text)


def search(query: Query, guard: SpoilerGuard) -> list[Section]:
    return find(query, guard)[1]


def find(query: Query, guard: SpoilerGuard) -> tuple[Query, list[Section]]:
    """The sections, and the query that found them: a corrected one if the typed one found nothing.

    Hidden text is not searched or corrected to: that it matches would itself be a spoiler.
    """
    if not query.words:
        return query, []
    # Whether it was chosen changes nothing here, so both share one index.
    guard = replace(guard, chosen=True)
    key = guard, language(), content_stamp()
    groups = _index(*key)
    if sections := _sections(query, guard, groups):
        return query, sections
    meant = query.corrected(_vocabulary(*key))
    sections = _sections(meant, guard, groups) if meant.words != query.words else []
    return meant if sections else query, sections


@kept_in(INDEXES)
def _index(guard: SpoilerGuard, language: str, stamp: str) -> dict[str, list[Entry]]:
    return {
        _("People"): list(_people(guard)),
        _("Games"): list(_games()),
        _("Episodes"): list(_episodes(guard)),
        _("Season formats"): list(_formats(guard)),
        _("Rules"): list(_rules(guard)),
        _("Errata"): list(_errata(guard)),
    }


@kept_in(INDEXES)
def _vocabulary(guard: SpoilerGuard, language: str, stamp: str) -> Vocabulary:
    entries = [entry for group in _index(guard, language, stamp).values() for entry in group]
    names = [name for entry in entries for name in entry.names]
    return Vocabulary([*names, *(text for e in entries for text in (*e.prose, *e.keywords))])


@cache
def _searching_apps() -> list[ModuleType]:
    return other_apps("search")


def _sections(query: Query, guard: SpoilerGuard, groups: dict[str, list[Entry]]) -> list[Section]:
    sections = [Section(title, hits_among(entries, query)) for title, entries in groups.items()]
    sections[3:3] = [module.search_section(query, guard) for module in _searching_apps()]
    if query.episode and not Query(query.beside_episode).words:
        # The rest matched only stray digits.
        named = [hit for section in sections for hit in section.hits if hit.score > EXACT]
        sections = [Section(_("Episodes"), named)] if named else sections
    return sorted((one for one in sections if one.hits), key=lambda one: -one.hits[0].score)


def hits_among(entries: Iterable[Entry], query: Query, most: int | None = None) -> list[Hit]:
    scored = [(score, entry) for entry in entries if (score := entry.score(query))]
    return [
        Hit(entry.title, entry.url, entry.context, query.excerpt(*entry.prose), score)
        for score, entry in sorted(scored, key=lambda pair: -pair[0])[:most]
    ]


def _both(row: object, *names: str) -> list[str]:
    """Each field in the reader's language first, and then in both."""
    texts = (getattr(row, name + suffix) for suffix in ("", "_ko", "_en") for name in names)
    return list(dict.fromkeys(texts))


def _said(*texts: Text) -> list[str]:
    return list(dict.fromkeys([*map(say, texts), *(words for text in texts for words in text)]))


def _people(guard: SpoilerGuard) -> Iterator[Entry]:
    for person in guard.people():
        names = [person.id, *_both(person, "name", "short_name"), *person.spellings]
        url, prose = person.get_absolute_url(), _both(person, "occupation")
        yield Entry(person.name, url, person.other_name, names + person.nicknames, prose)


def _games() -> Iterator[Entry]:
    for slug, book in all_rulebooks().items():
        url = reverse("archive:game", args=[slug])
        yield Entry(say(book.name), url, "", list(game_names(slug)), _said(book.summary))
        for key, variant in book.variants.items():
            # Fans type a numeral as a digit.
            names = [*variant.name, *(n.replace(" II", " 2") for n in variant.name if " II" in n)]
            address, prose = f"{url}#variant-{key}", _said(variant.summary)
            yield Entry(say(variant.name), address, say(book.name), names, prose)


def _episodes(guard: SpoilerGuard) -> Iterator[Entry]:
    episodes = Episode.objects.select_related("season")
    for episode in episodes.prefetch_related("matches", "findings", "sources"):
        prose, number = _both(episode, "summary"), episode.season_id
        keywords = [f"season {number}", f"시즌 {number}"]
        if guard.allows(episode):
            prose = _both(episode, "summary", "story")
            prose += [text for one in episode.findings.all() for text in _both(one, "text")]
            keywords += [text for one in episode.sources.all() for text in source_titles(one.title)]
        names = [episode.id, *_both(episode, "title"), *_both(episode.season, "title")]
        # Naming a final's games would tell how long it ran.
        listed = (
            m for m in episode.matches.all() if guard.allows(episode) or m.kind != m.Kind.GAME
        )
        names += [name for match in listed for name in game_names(match.game)]
        url = episode.get_absolute_url()
        name = EpisodeName(number, episode.number)
        yield Entry(episode.title, url, episode.label, names, prose, keywords, episode=name)


def _formats(guard: SpoilerGuard) -> Iterator[Entry]:
    for rule in FormatRule.objects.select_related("season", "revealed"):
        if not rule.revealed or guard.allows(rule.revealed):
            names, prose, season = _both(rule, "title"), _both(rule, "text"), rule.season
            within = (*_both(season, "title"),)
            url = rule.get_absolute_url()
            yield Entry(rule.title, url, season.title, names, prose, within=within)


def _rules(guard: SpoilerGuard) -> Iterator[Entry]:
    for book in map(guard.rules, all_rulebooks().values()):
        url = reverse("archive:game", args=[book.slug])
        for anchor, title, names, texts, aired in _rule_entries(book):
            prose = _said(*texts, *(note.text for note in aired))
            yield Entry(
                say(title), f"{url}#{anchor}", say(book.name), names, prose, within=book.name
            )


def _rule_entries(
    book: Rulebook,
) -> Iterator[tuple[str, Text, list[str], list[Text], tuple[Aired, ...]]]:
    """A clause is also found by its slug, and by the name of any move that it governs."""
    verbs = get_game(book.slug).verb_named.values() if book.runs else ()
    for slug, clause in book.clauses.items():
        if not clause.common:
            moves = [verb.korean for verb in verbs if verb.clause == slug]
            names = [slug, *clause.title, *moves]
            yield f"clause-{slug}", clause.title, names, [clause.text], clause.aired
    for name, point in book.rulings.items():
        texts = [*point.values.values(), point.question]
        yield f"ruling-{name}", point.question, [name], texts, point.aired


def _errata(guard: SpoilerGuard) -> Iterator[Entry]:
    for erratum in guard.filter(Erratum.objects.all()):
        url = f"{reverse('archive:errata')}#{erratum.id}"
        context = game_name(erratum.game) if erratum.game else ""
        prose = _both(erratum, "played", "says", "evidence")
        yield Entry(erratum.title, url, context, _both(erratum, "title"), prose)
