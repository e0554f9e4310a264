"""The spoiler guard: which episodes' results a visitor has agreed to see."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from django.conf import settings
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from archive.models import Episode, Match, Person, Progress
from genius_archive.accounts.models import User
from replay.core.registry import get_game
from replay.core.rulebook import Aired, Rulebook

COOKIE = "watched"
EVERYTHING = "all"
# Stands for a whole season, with any episode that is added to it later.
WHOLE = 99
SEASONS = range(1, 100)
POSITIONS = re.compile(r"[0-9]{1,4}(\.[0-9]{3,4}){0,99}")
COOKIE_AGE = 365 * 24 * 60 * 60

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class SpoilerGuard:
    chosen: bool = False
    # Everything up to this position, in broadcast order, is watched. None hides nothing.
    watched: int | None = None
    # For a fan who skips about: the last position watched in each later season that they began.
    ahead: tuple[int, ...] = ()

    @classmethod
    def parse(cls, value: str) -> "SpoilerGuard":
        """Read "all", or `watched` and `ahead` as "105.212". Anything else is no choice at all."""
        if value == EVERYTHING:
            return cls(chosen=True)
        if not POSITIONS.fullmatch(value):
            return cls()
        watched, *ahead = map(int, value.split("."))
        seasons = [position // 100 for position in (watched, *ahead)]
        return cls(True, watched, tuple(ahead)) if seasons == sorted(set(seasons)) else cls()

    @classmethod
    def by_season(cls, last: Mapping[int, int]) -> "SpoilerGuard":
        """From the number of the last episode watched in each season. One left out is unwatched."""
        season = 1
        while last.get(season) == WHOLE:
            season += 1
        number = last.get(season, 0)
        watched = season * 100 + number if number else season * 100 - 1 if season > 1 else 0
        ahead = (later * 100 + n for later, n in sorted(last.items()) if later > season and n)
        return cls(True, watched, tuple(ahead))

    @property
    def value(self) -> str:
        if self.watched is None:
            return EVERYTHING
        return ".".join(map(str, (self.watched, *self.ahead)))

    def last_in(self, season: int) -> int:
        """The number of the last episode watched in a season: 0 for none, or WHOLE."""
        if self.watched is None or season < self.watched // 100:
            return WHOLE
        return next((p % 100 for p in (self.watched, *self.ahead) if p // 100 == season), 0)

    def and_only(self, other: "SpoilerGuard") -> "SpoilerGuard":
        """What both allow."""
        if not (self.active and other.active):
            return replace(self if self.active else other, chosen=True)
        return self.by_season({s: min(self.last_in(s), other.last_in(s)) for s in SEASONS})

    def having_watched(self, position: int) -> "SpoilerGuard":
        """One season moves on to this episode, and the others stay as they are."""
        season, number = divmod(position, 100)
        if number <= self.last_in(season):
            return replace(self, chosen=True)
        return self.by_season({s: self.last_in(s) for s in SEASONS} | {season: number})

    @property
    def active(self) -> bool:
        return self.watched is not None

    @property
    def cautious(self) -> "SpoilerGuard":
        """For the home page, which holds no results until the visitor has chosen."""
        return self if self.chosen else SpoilerGuard(watched=0)

    def allows(self, episode: Episode) -> bool:
        """Whether this episode's results, moves and death-match players may be shown."""
        return episode.position % 100 <= self.last_in(episode.position // 100)

    def rules(self, book: Rulebook) -> Rulebook:
        """Without the clauses, rulings, verbs, facts and notes that come of unwatched episodes."""

        def seen(notes: tuple[Aired, ...]) -> tuple[Aired, ...]:
            return tuple(note for note in notes if self._has_seen(note.episode))

        clauses = {
            slug: replace(clause, aired=seen(clause.aired))
            for slug, clause in book.clauses.items()
            if not clause.arose or self._has_seen(clause.arose)
        }
        if not book.runs:
            return replace(book, clauses=clauses)
        game = get_game(book.slug)
        points = game.ruling_named
        rulings = {
            name: replace(point, aired=seen(point.aired))
            for name, point in book.rulings.items()
            if points[name].clause in clauses
        }
        hidden = {f for slug, one in book.clauses.items() if slug not in clauses for f in one.facts}
        facts = {name: label for name, label in book.facts.items() if name not in hidden}
        verbs = {n: book.verbs[n] for n, verb in game.verb_named.items() if verb.clause in clauses}
        return replace(book, clauses=clauses, rulings=rulings, facts=facts, verbs=verbs)

    def _has_seen(self, episode_id: str) -> bool:
        season, number = map(int, episode_id.removeprefix("s").split("e"))
        return number <= self.last_in(season)

    def filter(self, rows: QuerySet[Row], episode: str = "episode") -> QuerySet[Row]:
        """Keep the rows of watched episodes. `episode` is the path to one: "" for episodes."""
        return rows.filter(self.covers(episode)) if self.active else rows

    def covers(self, episode: str = "episode") -> Q:
        """The condition that `filter` applies while the guard is active."""
        position = f"{episode}__position".lstrip("_")
        watched = Q(**{f"{position}__lte": self.watched})
        for last in self.ahead:
            watched |= Q(**{f"{position}__range": (last // 100 * 100, last)})
        return watched

    def cast_limit(self) -> "SpoilerGuard":
        """A cast gives away the episodes before it, so it shows one episode further."""
        if self.watched is None:
            return self
        upcoming = Episode.objects.filter(position__gt=self.watched).first()
        further = replace(self, ahead=tuple(p + (p % 100 < WHOLE) for p in self.ahead))
        return further.having_watched(upcoming.position) if upcoming else further

    def people(self) -> QuerySet[Person]:
        """Everyone who has appeared so far, or appears next."""
        if self.watched is None:
            return Person.objects.all()
        return self.cast_limit().filter(Person.objects.all(), "appearances__episode").distinct()

    def listed(self, matches: QuerySet[Match]) -> QuerySet[Match]:
        """The matches that may be named. Listing a final's games would tell how long it ran."""
        if self.watched is None:
            return matches
        return matches.filter(~Q(kind=Match.Kind.GAME) | self.covers())


def guard_for(request: HttpRequest) -> SpoilerGuard:
    """The account's choice if it has made one, or else this browser's. Read once a request."""
    if "archive.guard" not in request.META:
        request.META["archive.guard"] = _stored_guard(request)
    guard: SpoilerGuard = request.META["archive.guard"]
    return guard


def _stored_guard(request: HttpRequest) -> SpoilerGuard:
    user = getattr(request, "user", None)
    if user and user.is_authenticated and (saved := guard_of(user)).chosen:
        return saved
    return SpoilerGuard.parse(request.COOKIES.get(COOKIE, ""))


def guard_of(user: User) -> SpoilerGuard:
    saved = Progress.objects.filter(user=user).first()
    return SpoilerGuard(True, saved.watched, tuple(saved.ahead)) if saved else SpoilerGuard()


def save_guard(*, request: HttpRequest, response: HttpResponse, guard: SpoilerGuard) -> None:
    if request.user.is_authenticated:
        Progress.objects.update_or_create(user=request.user, defaults=_columns(guard))
    remember(response, COOKIE, guard.value)


def keep_visitors_guard(request: HttpRequest, user: User, **_signal: object) -> None:
    """On signing up or in, an account with no setting takes the one that this browser has."""
    if (guard := SpoilerGuard.parse(request.COOKIES.get(COOKIE, ""))).chosen:
        Progress.objects.get_or_create(user=user, defaults=_columns(guard))


def _columns(guard: SpoilerGuard) -> dict[str, object]:
    return {"watched": guard.watched, "ahead": list(guard.ahead)}


def remember(response: HttpResponse, name: str, value: str) -> None:
    response.set_cookie(
        name,
        value,
        max_age=COOKIE_AGE,
        samesite="Lax",
        httponly=True,
        secure=settings.SESSION_COOKIE_SECURE,
    )


def guard_page(request: HttpRequest, episode: Episode) -> HttpResponse:
    """What a page answers with in place of an episode's results."""
    return render(request, "archive/guarded.html", {"episode": episode})
