"""From an answer given under earlier rules or an earlier method to today's."""

from django.utils.translation import gettext as _

from disputes.answers.asking import ask, find_answer
from disputes.answers.models import Answer
from disputes.answers.subjects import Subject
from genius_archive.accounts.access import Visitor
from genius_archive.base.refusals import Invalid
from jobs.models import Status
from replay.core import Unreadable
from replay.core.registry import game_slugs, get_game

__all__ = ["find_renewed", "is_current", "renew"]


def is_current(answer: Answer) -> bool:
    known = answer.game in game_slugs()
    return (
        known and get_game(answer.game).version == answer.rules_version and not answer.is_outdated
    )


def find_renewed(old: Answer) -> Answer | None:
    """Today's answer to the same question, if it is another and is stored. Starts nothing."""
    if is_current(old):
        return None
    try:
        found = find_answer(Subject.of(old), old.asked)
    except (Invalid, Unreadable):
        return None
    return found if found and found.job.status != Status.CANCELLED else None


def renew(old: Answer, *, user: Visitor) -> Answer:
    """It needs no account, since a link may lead anyone here and the old answers are finite.

    A visitor's waits behind signed-in work. Raises Refused if it can no longer be asked.
    """
    try:
        subject = Subject.of(old)
    except Unreadable as error:
        message = _("This simulated match cannot be played under today’s rules.")
        raise Invalid("broken-record", message) from error
    return ask(subject, old.asked, user=user, free=not user.is_authenticated)
