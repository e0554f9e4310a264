"""When a record, its rules or the method changes, works each ruling out again beside the first."""

from collections.abc import Iterable
from contextlib import suppress
from difflib import SequenceMatcher

from django.db import transaction
from django.db.models import F, Q

from archive.contributions.diffs import common_runs
from archive.reports import rules_version
from disputes.answers.asking import ask, plan
from disputes.answers.subjects import Subject
from disputes.describing import steps_of
from disputes.locks import lock
from disputes.models import Answer, Dispute, Ruling
from disputes.rulings import question_for
from genius_archive.accounts.models import User
from genius_archive.base.refusals import Invalid
from replay.analysis import questions
from replay.core import Unreadable
from replay.core.registry import all_games
from replay.record import Gap, MoveLine, Record
from replay.record.writer import line_words

# So that one edit to a much-disputed record does not hold up the other periodic work.
AT_A_TIME = 25
# difflib keeps long runs of steps together, which places a step best, but is slow past this many.
SHORT_RECORD = 400


def recompute_outdated() -> int:
    """Take up some of the disputes that lag their record or rules, and say how many."""
    outdated = Q(pk__in=[])
    for game in all_games():
        current = Q(
            compared_revision=F("match__current"),
            compared_version=game.version,
            compared_method=questions.METHOD_VERSION,
        )
        outdated |= Q(match__game=game.slug) & ~current
    shown = Dispute.objects.filter(hidden=False).exclude(revision=None)
    disputes = shown.filter(outdated).order_by("-active_at")[:AT_A_TIME]
    for dispute in disputes:
        recompute(dispute=dispute)
    return len(disputes)


@transaction.atomic
def recompute(*, dispute: Dispute, on_behalf_of: User | None = None) -> None:
    if dispute.on_rules_alone:
        return
    dispute = lock(dispute)
    filed_on, line = dispute.pin
    revision = dispute.compared_revision = dispute.match.current or filed_on
    dispute.compared_version = rules_version(revision)
    dispute.compared_method = questions.METHOD_VERSION
    try:
        dispute.compared_line = counterpart(filed_on.record, line, revision.record)
    except Unreadable:
        dispute.compared_line = None
    dispute.save(
        update_fields=["compared_revision", "compared_version", "compared_method", "compared_line"]
    )
    for ruling in dispute.rulings.all():
        answer = _todays_answer(ruling, dispute, on_behalf_of)
        ruling.lapsed = answer is None
        ruling.recomputed = answer if answer and answer.pk != ruling.answer_id else None
        ruling.save(update_fields=["lapsed", "recomputed"])


def plan_recomputing(rulings: Iterable[Ruling], *, dispute: Dispute) -> None:
    """The searching that `recompute` needs, for a web request to do before its transaction."""
    if dispute.on_rules_alone:
        return
    filed_on, filed_at = dispute.pin
    subject = Subject(dispute.match.current or filed_on)
    with suppress(Unreadable):
        if line := counterpart(filed_on.record, filed_at, subject.record):
            for ruling in rulings:
                with suppress(Invalid):
                    question = question_for(ruling, dispute, record=subject.record, line=line)
                    plan(subject, question, free=True)


def _todays_answer(ruling: Ruling, dispute: Dispute, on_behalf_of: User | None) -> Answer | None:
    """None if the new record or rules cannot express the ruling."""
    revision, line = dispute.compared_revision, dispute.compared_line
    if revision is None or line is None:
        return None
    try:
        question = question_for(ruling, dispute, record=revision.record, line=line)
        return ask(Subject(revision), question, user=on_behalf_of, free=True)
    except Invalid:
        return None


def counterpart(old: Record, line: int, new: Record) -> int | None:
    """The line of `new` that is the same step, even if moved or with its unknowns filled in."""
    before = steps_of(old)
    if line not in before:
        return None
    if old is new:
        return line
    after = steps_of(new)
    index, step = list(before).index(line), before[line]
    old_words = [" ".join(line_words(old.game, one)) for one in before.values()]
    new_words = [" ".join(line_words(new.game, one)) for one in after.values()]
    steps, changed_from = list(after.values()), 0
    for start, new_start, size in _shared_runs(old_words, new_words):
        if index < start:
            break
        if index < start + size:
            return steps[new_start + index - start].number
        changed_from = new_start + size
    candidates = steps[changed_from:new_start]
    alike = [one.number for one in candidates if _is_same_act(step, one)]
    if isinstance(step, Gap):
        # Whatever now stands where nothing was known begins at the same point.
        return alike[0] if alike else None
    if not alike and old_words.count(old_words[index]) == 1:
        alike = [n for n, words in zip(after, new_words, strict=True) if words == old_words[index]]
    return alike[0] if len(alike) == 1 else None


def _shared_runs(old: list[str], new: list[str]) -> Iterable[Iterable[int]]:
    if max(len(old), len(new)) > SHORT_RECORD:
        return common_runs(old, new)
    return SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()


def _is_same_act(old: MoveLine | Gap, new: MoveLine | Gap) -> bool:
    if isinstance(old, Gap):
        return True
    if isinstance(new, Gap) or old.verb != new.verb:
        return False
    return new.actor.choices is None or any(map(old.actor.fits, new.actor.choices))
