"""Starting, changing and deleting a case. Every write holds the case's row lock."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from disputes.cases.links import Gathered, match_of, nothing_there, private_answer
from disputes.cases.models import MOST_POINTS, WORDS_LENGTH, Case, Point
from disputes.cases.moderation import ask_for_review, lock_case
from disputes.cases.versions import merge
from disputes.locks import lock
from disputes.models import Answer, AuditEntry, Ruling
from disputes.models.disputes import TEXT_LENGTH, TITLE_LENGTH
from genius_archive.accounts.access import Visitor, require_account
from genius_archive.accounts.models import User
from genius_archive.base.limits import Limit, spend
from genius_archive.base.refusals import Conflict, Invalid, NotAllowed
from genius_archive.base.text import clean_text, in_own_language, sentence

__all__ = [
    "CHANGING",
    "MOST_CASES",
    "STARTING",
    "ChangedElsewhere",
    "PointChange",
    "add_point",
    "delete_case",
    "edit_case",
    "erase",
    "require_author",
    "start_case",
]

STARTING = Limit("starting cases", count=5, seconds=3600)
# Each tap on an arrow is a change.
CHANGING = Limit("changing cases", count=240, seconds=3600)
MOST_CASES = 50


@dataclass(frozen=True)
class PointChange:
    """What is left out stays as it is. `version` is the point's, as the editor last saw it."""

    id: int
    version: str | None = None
    words: str | None = None
    # From 1.
    position: int | None = None
    remove: bool = False


class ChangedElsewhere(Conflict):
    """Saving would destroy words that the editor has not seen. `fields` names every place."""

    def __init__(self, fields: list[str]) -> None:
        message = _("This case was changed somewhere else meanwhile, so nothing was saved.")
        super().__init__("changed-elsewhere", message, field=fields[0])
        self.fields = fields


@transaction.atomic
def start_case(*, user: Visitor, title: str, introduction: str = "") -> Case:
    """The same title again returns the first. It is public once it has a point."""
    # The lock keeps two copies of one request from making two cases.
    accounts = User.objects.select_for_update(no_key=True)
    author = require_account(accounts.get(pk=require_account(user).pk))
    title, introduction = _clean_title(title), _clean_introduction(introduction)
    own = author.cases.filter(deleted=False)
    if first := own.filter(**in_own_language("title", title)).first():
        if introduction not in ("", first.introduction):
            message = _("You already have a case with this title. Edit it, or choose another.")
            raise Conflict("same-title", message, field="title")
        return first
    if own.count() >= MOST_CASES:
        message = _("You can keep %(most)d cases. Delete one first.")
        raise Conflict("too-many-cases", message % {"most": MOST_CASES})
    spend(STARTING, who=author.pk)
    words = in_own_language("title", title) | in_own_language("introduction", introduction)
    case = author.cases.create(**words)
    case.save_with_search_text()
    return case


@transaction.atomic
def add_point(*, user: Visitor, case: Case, target: Gathered, words: str = "") -> Point:
    """At the end. Gathering the same thing again returns the first point."""
    author = require_author(user, case)
    words = _clean_words(words, field="words")
    case = lock_case(case)
    columns = _columns_for(target)
    if point := case.points.filter(**columns).first():
        if words in ("", point.words):
            return point
        if point.words:
            message = _("This is already point %(number)d. Put your words there.")
            raise Conflict("already-gathered", message % {"number": point.position}, field="link")
    elif (count := case.points.count()) < MOST_POINTS:
        point = Point(case=case, position=count + 1, match=match_of(target), **columns)
    else:
        message = _("A case holds at most %(most)d points. Remove one first.")
        raise Conflict("too-many-points", message % {"most": MOST_POINTS}, field="link")
    _reword(point, words=words)
    point.save()
    _changed(case, author)
    return point


@transaction.atomic
def edit_case(
    *,
    user: Visitor,
    case: Case,
    title: str | None = None,
    introduction: str | None = None,
    version: str | None = None,
    points: Sequence[PointChange] = (),
) -> Case:
    """Applies what the editor changed since the versions that they saw, and keeps all the rest.

    Raises ChangedElsewhere, and saves nothing, where the same text was changed on both sides.
    """
    author = require_author(user, case)
    sent = (
        None if title is None else _clean_title(title),
        None if introduction is None else _clean_introduction(introduction),
    )
    if len({change.id for change in points}) < len(points):
        raise Invalid("same-point", _("A point is listed twice."), field="points")
    case = lock_case(case)
    stored = list(case.points.all())
    before = _contents(case, stored)
    heading = dict(
        zip(
            ("title", "introduction"),
            merge((case.title, case.introduction), sent, version),
            strict=True,
        )
    )
    clashes = [name for name, text in heading.items() if text is None]
    if clashes := clashes + _reword_points(stored, points):
        raise ChangedElsewhere(clashes)
    _reword(case, **{name: text or "" for name, text in heading.items()})
    kept = _arranged(stored, points)
    if _contents(case, kept) != before:
        case.points.exclude(pk__in=[point.pk for point in kept]).delete()
        for position, point in enumerate(kept, 1):
            point.position = position
        Point.objects.bulk_update(kept, ["position", "words_ko", "words_en"])
        _changed(case, author)
    return case


@transaction.atomic
def delete_case(*, user: Visitor, case: Case) -> None:
    author = require_author(user, case)
    case = lock_case(case)
    erase(case)
    case.audit.create(actor=author, action=AuditEntry.Action.WITHDRAW)


def erase(locked: Case) -> None:
    """Others' reports keep the words that they quote, and still wait for a moderator."""
    locked.points.all().delete()
    locked.flags.filter(rewritten=True).delete()
    _reword(locked, title="", introduction="")
    locked.deleted = True
    locked.save_with_search_text()


def require_author(user: Visitor, case: Case) -> User:
    author = require_account(user)
    if case.author_id != author.pk:
        raise NotAllowed("not-yours", _("Only its author can change a case."))
    return author


def _columns_for(target: Gathered) -> dict[str, Any]:
    if isinstance(target, Answer):
        if target.own_record_id:
            raise private_answer()
        return {"kind": Point.Kind.ANSWER, "answer": target}
    ruling = target if isinstance(target, Ruling) else None
    # Held, so that its author cannot drop the ruling before the point is stored.
    dispute = lock(target.dispute if isinstance(target, Ruling) else target)
    if dispute.hidden or (ruling and not dispute.rulings.filter(pk=ruling.pk).exists()):
        raise nothing_there()
    kind = Point.Kind.RULING if ruling else Point.Kind.DISPUTE
    return {"kind": kind, "dispute": dispute, "ruling": ruling}


def _reword_points(stored: list[Point], changes: Sequence[PointChange]) -> list[str]:
    """Returns the fields that clash."""
    known, clashes = {point.pk: point for point in stored}, []
    for index, change in enumerate(changes):
        field, point = f"points.{index}.words", known.get(change.id)
        if change.remove:
            if point and change.version not in (None, point.version):
                clashes.append(field)
            continue
        words = None if change.words is None else _clean_words(change.words, field=field)
        # One that has gone is as one whose words were erased, which nothing may overwrite.
        (merged,) = merge([point.words if point else ""], [words], change.version)
        if merged is None or (merged and not point):
            clashes.append(field)
        elif point:
            _reword(point, words=merged)
    return clashes


def _arranged(stored: list[Point], changes: Sequence[PointChange]) -> list[Point]:
    """Points that nobody moved keep their order, around those that were."""
    removed = {change.id for change in changes if change.remove}
    places = {change.id: change.position for change in changes if change.position}
    kept = [point for point in stored if point.pk not in removed]
    arranged = [point for point in kept if point.pk not in places]
    for point in sorted((one for one in kept if one.pk in places), key=lambda one: places[one.pk]):
        arranged.insert(places[point.pk] - 1, point)
    return arranged


def _contents(case: Case, points: list[Point]) -> list[object]:
    return [case.title, case.introduction, *((point.pk, point.words) for point in points)]


def _changed(locked: Case, author: User) -> None:
    spend(CHANGING, who=author.pk)
    locked.updated = timezone.now()
    locked.save_with_search_text()
    if locked.hidden:
        ask_for_review(locked, author=author)


def _reword(row: Case | Point, **texts: str) -> None:
    for name, text in texts.items():
        for column, value in in_own_language(name, text).items():
            setattr(row, column, value)


def _clean_title(title: str) -> str:
    if title := sentence(title, field="title", most=TITLE_LENGTH):
        return title
    raise Invalid("required", _("Give the case a title."), field="title")


def _clean_introduction(introduction: str) -> str:
    return clean_text(introduction, field="introduction", most=TEXT_LENGTH)


def _clean_words(words: str, *, field: str) -> str:
    return clean_text(words, field=field, most=WORDS_LENGTH)
