"""Asking the engine a question about a revision. Each is worked out once, for everybody."""

import hashlib
import json
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from archive.games import say
from archive.models import Report, Revision
from archive.reports import rules_version
from disputes.answering import ANSWER
from disputes.models import Answer
from disputes.stored_completions import StoredCompletions
from disputes.unused import require_all_used
from genius_archive.accounts.access import Visitor
from genius_archive.accounts.models import User
from genius_archive.base.limits import Limit, spend
from genius_archive.base.refusals import Invalid, SignInRequired
from genius_archive.base.text import clean_text
from jobs.models import Status
from jobs.queue import submit
from replay.analysis import questions
from replay.analysis.questions import Question, check_answerable, work
from replay.analysis.questions.question import Asked
from replay.analysis.search.completion import Completion
from replay.core import Malformed, Unreadable
from replay.record import Record

QUOTA = Limit("questions", count=60, seconds=3600)
# A unit of the quota buys so much of the engine's work, or so many simulated matches if fewer.
WORK_A_UNIT = 100_000
RUNS_A_UNIT = 2_000
MOST_RUNS = 20_000
MOST_SEED = 2**31 - 1
MOST_CHARACTERS = 4_000
BROKEN = (Report.Verdict.CONTRADICTED, Report.Verdict.UNREADABLE)


@transaction.atomic
def ask(*, revision: Revision, question: Question, user: Visitor, shared: bool = False) -> Answer:
    """The answer, ready or on its way. Only new work needs an account, and spends its quota.

    The asker may cancel the job unless it is `shared`, as a ruling's is with every voter.
    """
    question = check_question(revision, question)
    stored = _stored(revision, question)
    account = user if isinstance(user, User) else None
    if stored and stored.job.status != Status.CANCELLED:
        if stored.job.is_finished or not (shared or account):
            return stored
    else:
        charge(revision.record, question, user=user, completions=completions_of(revision))
    return _queue(revision, question, on_behalf_of=user, owner=None if shared else account)


@transaction.atomic
def ask_for_site(
    *,
    revision: Revision,
    question: Question,
    background: bool = True,
    on_behalf_of: Visitor | None = None,
) -> Answer:
    """The same on nobody's quota, for shipped content and recomputing. Fans' jobs go first.

    What someone is waiting for uses their turn at the workers, `on_behalf_of`.
    """
    question = check_question(revision, question)
    background = background and on_behalf_of is None
    return _queue(revision, question, on_behalf_of=on_behalf_of, owner=None, background=background)


def charge(
    record: Record, question: Question, *, user: Visitor, completions: Sequence[Completion] = ()
) -> None:
    """Spend the quota for new work, unless a look at the position shows that it has no answer."""
    if not (isinstance(user, User) and user.is_active):
        raise SignInRequired("sign-in", _("Nobody has asked this yet. Sign in to ask it."))
    cause = _(
        "Working this out takes more of your %(most)d questions an hour than you have left. "
        "A long simulation counts as several, and so does each ruling of a dispute."
    ) % {"most": QUOTA.count}
    with as_invalid():
        check_answerable(record, question, completions)
        spend(QUOTA, who=user.pk, cost=cost(question, record), cause=cause)


def completions_of(revision: Revision) -> Sequence[Completion]:
    """Those stored under today's rules. Raises Invalid if the record breaks them."""
    report = revision.reports.filter(rules_version=rules_version(revision)).first()
    if report and report.verdict in BROKEN:
        raise _broken()
    return StoredCompletions(report) if report and report.holds else ()


@contextmanager
def as_invalid() -> Iterator[None]:
    try:
        yield
    except Malformed as error:
        raise Invalid(error.code, say(error.text)) from error


def find_answer(*, revision: Revision, question: Question) -> Answer | None:
    """What is stored under today's rules, in whatever state. Starts nothing."""
    return _stored(revision, check_question(revision, question))


def cost(question: Question, record: Record | None = None) -> int:
    """Without the record, only the least that it can cost."""
    by_work = work(record, question) / WORK_A_UNIT if record else 0
    return math.ceil(max((question.runs or 1) / RUNS_A_UNIT, by_work))


def check_question(revision: Revision, question: Question) -> Question:
    """The question in its one spelling. Raises Invalid."""
    try:
        return check_on_record(revision.record, question)
    except Unreadable as error:
        raise _broken() from error


def check_on_record(record: Record, question: Question) -> Question:
    for name, value in question.as_json().items():
        for word in value if isinstance(value, list) else [value]:
            clean_text(str(word), field=name, most=MOST_CHARACTERS)
    if (question.runs or 0) > MOST_RUNS:
        message = _("The site simulates at most %(most)d matches for one question.")
        raise Invalid("bad-runs", message % {"most": MOST_RUNS}, field="runs")
    if not 0 <= question.seed <= MOST_SEED:
        message = _("The shuffle number must be from 0 to %(most)d.")
        raise Invalid("bad-seed", message % {"most": MOST_SEED}, field="seed")
    with as_invalid():
        require_all_used(Asked(record, question))
    return replace(
        question,
        rulings=tuple(sorted(question.rulings, key=lambda word: word.partition("=")[0])),
        by=tuple(sorted(set(question.by))),
        instead=question.instead and " ".join(question.instead.split()),
        assume=" ".join(question.assume.split()),
        goal=" ".join(question.goal.split()),
    )


def _broken() -> Invalid:
    return Invalid(
        "broken-record", _("This record does not hold under the rules. Correct it first.")
    )


def _answer_id(revision: Revision, question: Question) -> str:
    facts = [revision.match_id, revision.number, rules_version(revision), question.as_json()]
    facts.append(questions.METHOD_VERSION)
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:20]


def _stored(revision: Revision, question: Question) -> Answer | None:
    return Answer.objects.select_related("job").filter(pk=_answer_id(revision, question)).first()


def _queue(
    revision: Revision,
    question: Question,
    *,
    on_behalf_of: Visitor | None,
    owner: User | None,
    background: bool = False,
) -> Answer:
    version = rules_version(revision)
    if revision.reports.filter(rules_version=version, verdict__in=BROKEN).exists():
        raise _broken()
    identity = {
        "rules_version": version,
        "method_version": questions.METHOD_VERSION,
        "question": question.as_json(),
    }
    with as_invalid():
        job = submit(
            kind=ANSWER,
            payload={"revision": revision.pk, **identity},
            requested_by=owner,
            background=background,
            on_behalf_of=on_behalf_of,
        )
    columns = {
        **identity,
        "revision": revision,
        "kind": question.kind,
        "seed": question.seed,
        "job": job,
        "asked_by": on_behalf_of if isinstance(on_behalf_of, User) else None,
    }
    return Answer.objects.get_or_create(pk=_answer_id(revision, question), defaults=columns)[0]
