"""Asking the engine a question. Each is worked out once, for everybody who may see its subject."""

import math
from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from disputes.answers.models import Answer
from disputes.answers.plans import planning, screen, work_of
from disputes.answers.subjects import Subject
from disputes.answers.validation import check_question
from genius_archive.accounts.access import Visitor
from genius_archive.accounts.models import User
from genius_archive.base.limits import Limit, spend
from genius_archive.base.refusals import SignInRequired
from jobs.models import Job, Status
from jobs.queue import defer, submit, wake
from replay.analysis.questions import MOST_WORK, Question, rough_work

__all__ = [
    "QUOTA",
    "REVIEWING",
    "ask",
    "ask_from",
    "ask_on_demand",
    "cost",
    "find_answer",
    "plan",
    "want",
]

QUOTA = Limit("questions", count=60, seconds=3600)
REVIEWING = Limit("reviews of tables by address", count=20, seconds=3600)
# A unit of the quota buys so much of the engine's work, or so many simulated matches if fewer.
WORK_A_UNIT = 100_000
RUNS_A_UNIT = 2_000


def ask(
    subject: Subject,
    question: Question,
    *,
    user: Visitor | None = None,
    free: bool = False,
    shared: bool = False,
) -> Answer:
    """The answer, ready or on its way. Only new work needs an account, and spends its quota.

    The site's own questions are `free`: they use the turn of `user`, and without one they wait
    in the background. The asker may cancel the job unless it is `shared`, as a ruling's is.
    """
    question = check_question(subject, question)
    account = user if isinstance(user, User) and user.is_active else None
    stored = _stored(subject, question)
    if stored and not free and (stored.job.is_finished or not (shared or account)):
        return stored
    if not (stored or free or account):
        raise SignInRequired("sign-in", _("Nobody has asked this yet. Sign in to ask it."))
    units = plan(subject, question, free=free)
    cut_later = not stored and work_of(subject, question) is None
    may_cancel = account and not (free or shared) and subject.may_cancel(account)
    with transaction.atomic():
        subject.hold()
        if units and account:
            _charge(account, units)
        job = submit(
            kind=subject.job_kind,
            payload=subject.job_payload(question),
            requested_by=account if may_cancel else None,
            background=free and user is None,
            on_behalf_of=user,
            cut_later=cut_later,
        )
        return _answer_of(job, subject, question, account)


def ask_on_demand(subject: Subject, question: Question) -> Answer:
    """One of the site's own questions, which costs nothing until `want` is called for it."""
    question = check_question(subject, question)
    subject.require_askable()
    job = defer(kind=subject.job_kind, payload=subject.job_payload(question))
    return _answer_of(job, subject, question, None)


def want(answers: Iterable[Answer | None], *, background: bool) -> None:
    """Whatever shows answers calls this first, so that none is shown waiting with no work on it.

    They leave the `background` only when a visitor is waiting for these very answers.
    """
    wake((answer.job for answer in answers if answer), background=background)


def _answer_of(job: Job, subject: Subject, question: Question, account: User | None) -> Answer:
    columns = {name: job.payload[name] for name in ("rules_version", "method_version", "question")}
    columns |= {"kind": question.kind, "seed": question.seed, "job": job, "asked_by": account}
    columns |= {"game": subject.slug, **subject.columns}
    return Answer.everything.get_or_create(pk=subject.answer_id(question), defaults=columns)[0]


def ask_from(address: str, subject: Subject, question: Question, *, user: Visitor) -> Answer:
    """As `ask`, but a duel played at a table has its one plain review free, without an account."""
    if not (subject.from_table and question == Question("review")):
        return ask(subject, question, user=user)
    plan(subject, question, free=True)
    with transaction.atomic():
        subject.hold()
        if not _stored(subject, check_question(subject, question)):
            cause = _("Up to %(most)d new reviews an hour can be started from one address.")
            spend(REVIEWING, who=address, cause=cause % {"most": REVIEWING.count})
        return ask(subject, question, user=user, free=True)


@planning()
def plan(subject: Subject, question: Question, *, free: bool = False) -> int:
    """Does the searching that asking needs, and says what it will cost. Raises Invalid.

    Call it first, outside the transaction, wherever `ask` is called inside one.
    """
    question = check_question(subject, question)
    subject.require_askable()
    if _stored(subject, question):
        return 0
    if not free:
        screen(subject, question)
    work = work_of(subject, question)
    if free:
        return 0
    return cost(question, rough_work(subject.record, question) if work is None else work)


def cost(question: Question, work: int = 0) -> int:
    """In units of the quota. Without the `work` of its parts, only the least that it can cost."""
    return math.ceil(max((question.runs or 1) / RUNS_A_UNIT, min(work, MOST_WORK) / WORK_A_UNIT))


def find_answer(subject: Subject, question: Question) -> Answer | None:
    """What is stored under today's rules and method, in whatever state. Starts nothing."""
    answer_id = subject.answer_id(check_question(subject, question))
    return Answer.everything.select_related("job").filter(pk=answer_id).first()


def _stored(subject: Subject, question: Question) -> Answer | None:
    """A cancelled question is new work again."""
    answers = Answer.everything.select_related("job").exclude(job__status=Status.CANCELLED)
    return answers.filter(pk=subject.answer_id(question)).first()


def _charge(account: User, units: int) -> None:
    cause = _(
        "Working this out takes more of your %(most)d questions an hour than you have left. "
        "A long simulation counts as several, and so does each ruling of a dispute."
    )
    spend(QUOTA, who=account.pk, cost=units, cause=cause % {"most": QUOTA.count})
