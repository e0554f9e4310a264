"""The spoiler guard: which episodes' results a visitor has agreed to see."""

from dataclasses import dataclass, replace
from typing import TypeVar

from django.conf import settings
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from archive.models import Episode, Match, Person, Progress
from replay.core.registry import get_game
from replay.core.rulebook import Aired, Rulebook

COOKIE = "watched"
EVERYTHING = "all"
COOKIE_AGE = 365 * 24 * 60 * 60

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class SpoilerGuard:
    chosen: bool = False
    # The position of the last episode watched. None hides nothing.
    watched: int | None = None

    @classmethod
    def parse(cls, value: str) -> "SpoilerGuard":
        """Read "all" or a position. Anything else is no choice at all."""
        if value == EVERYTHING:
            return cls(chosen=True)
        if value.isascii() and value.isdigit() and len(value) <= 4:
            return cls(chosen=True, watched=int(value))
        return cls()

    @property
    def value(self) -> str:
        return EVERYTHING if self.watched is None else str(self.watched)

    @property
    def active(self) -> bool:
        return self.watched is not None

    @property
    def cautious(self) -> "SpoilerGuard":
        """For the home page, which holds no results until the visitor has chosen."""
        return self if self.chosen else SpoilerGuard(watched=0)

    def allows(self, episode: Episode) -> bool:
        """Whether this episode's results, moves and death-match players may be shown."""
        return self.watched is None or episode.position <= self.watched

    def rules(self, book: Rulebook) -> Rulebook:
        """Without the clauses, rulings, verbs, facts and notes that come of unwatched episodes."""

        def seen(notes: tuple[Aired, ...]) -> tuple[Aired, ...]:
            return tuple(note for note in notes if self._has_seen(note.episode))

        clauses = {
            slug: replace(clause, aired=seen(clause.aired))
            for slug, clause in book.clauses.items()
            if not clause.arose or self._has_seen(clause.arose)
        }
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
        return self.watched is None or season * 100 + number <= self.watched

    def filter(self, rows: QuerySet[Row], episode: str = "episode") -> QuerySet[Row]:
        """Keep the rows of watched episodes. `episode` is the path to one: "" for episodes."""
        if self.watched is None:
            return rows
        return rows.filter(**{f"{episode}__position__lte".lstrip("_"): self.watched})

    def cast_limit(self) -> "SpoilerGuard":
        """A cast gives away the episodes before it, so it shows one episode further."""
        if self.watched is None:
            return self
        upcoming = Episode.objects.filter(position__gt=self.watched).first()
        return SpoilerGuard(self.chosen, upcoming.position) if upcoming else self

    def people(self) -> QuerySet[Person]:
        """Everyone who has appeared so far, or appears next."""
        if self.watched is None:
            return Person.objects.all()
        return self.cast_limit().filter(Person.objects.all(), "appearances__episode").distinct()

    def listed(self, matches: QuerySet[Match]) -> QuerySet[Match]:
        """The matches that may be named. Listing a final's games would tell how long it ran."""
        if self.watched is None:
            return matches
        return matches.exclude(Q(kind=Match.Kind.GAME, episode__position__gt=self.watched))


def guard_for(request: HttpRequest) -> SpoilerGuard:
    """The account's choice if it has made one, or else this browser's. Read once a request."""
    if "archive.guard" not in request.META:
        request.META["archive.guard"] = _stored_guard(request)
    guard: SpoilerGuard = request.META["archive.guard"]
    return guard


def _stored_guard(request: HttpRequest) -> SpoilerGuard:
    user = getattr(request, "user", None)
    if user and user.is_authenticated:
        progress = Progress.objects.filter(user=user).first()
        if progress:
            return SpoilerGuard(chosen=True, watched=progress.watched)
    return SpoilerGuard.parse(request.COOKIES.get(COOKIE, ""))


def save_guard(*, request: HttpRequest, response: HttpResponse, guard: SpoilerGuard) -> None:
    if request.user.is_authenticated:
        Progress.objects.update_or_create(user=request.user, defaults={"watched": guard.watched})
    remember(response, COOKIE, guard.value)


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
    response = render(request, "archive/guarded.html", {"episode": episode})
    patch_vary_headers(response, ["Cookie"])
    return response
