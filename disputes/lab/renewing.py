"""From an answer given under earlier rules or an earlier method to today's."""

from django.utils.translation import gettext as _

from disputes.answers import ask, ask_for_site, find_answer
from disputes.lab.models import AnyAnswer, SampleAnswer
from disputes.lab.samples import ask_sample, ask_sample_for_site, find_sample_answer
from genius_archive.accounts.access import Visitor
from genius_archive.base.refusals import Invalid
from jobs.models import Status
from replay.core import Unreadable
from replay.core.registry import game_slugs, get_game


def is_current(answer: AnyAnswer) -> bool:
    slug = answer.game if isinstance(answer, SampleAnswer) else answer.revision.match.game
    same_rules = slug in game_slugs() and get_game(slug).version == answer.rules_version
    return same_rules and not answer.is_outdated


def find_renewed(old: AnyAnswer) -> AnyAnswer | None:
    """Today's answer to the same question, if it is another and is stored. Starts nothing."""
    if is_current(old):
        return None
    found: AnyAnswer | None
    try:
        if isinstance(old, SampleAnswer):
            found = find_sample_answer(text=old.text, question=old.asked)
        else:
            found = find_answer(revision=old.revision, question=old.asked)
    except (Invalid, Unreadable):
        return None
    return found if found and found.job.status != Status.CANCELLED else None


def renew(old: AnyAnswer, *, user: Visitor) -> AnyAnswer:
    """It needs no account, since a link may lead anyone here and the old answers are finite.

    A visitor's waits behind signed-in work. Raises Invalid if it can no longer be asked.
    """
    question = old.asked
    if not isinstance(old, SampleAnswer):
        if user.is_authenticated:
            return ask(revision=old.revision, question=question, user=user)
        return ask_for_site(revision=old.revision, question=question, on_behalf_of=user)
    try:
        if user.is_authenticated:
            return ask_sample(text=old.text, question=question, user=user)
        return ask_sample_for_site(text=old.text, question=question, on_behalf_of=user)
    except Unreadable as error:
        message = _("This simulated match cannot be played under today’s rules.")
        raise Invalid("broken-record", message) from error
