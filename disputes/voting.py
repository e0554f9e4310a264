"""Voting and closing. Both hold the dispute's row lock, so no vote lands after the close."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from disputes.locks import lock, lock_open
from disputes.models import Dispute, Ruling, Vote
from disputes.models.disputes import REASON_LENGTH
from disputes.news import tell_of_outcome
from disputes.reviews import ask_for_review
from genius_archive.accounts.access import Visitor, require_account
from genius_archive.base.limits import Limit, spend
from genius_archive.base.refusals import Invalid, NotAllowed
from genius_archive.base.text import clean_text
from jobs.models import Job
from jobs.queue import wake

VOTING_TIME = timedelta(days=14)
# How far ahead of the second the first ruling must be, in percent of all votes.
CLEAR_LEAD = 10
VOTING = Limit("voting", count=120, seconds=3600)


@transaction.atomic
def cast_vote(*, user: Visitor, ruling: Ruling, reason: str = "") -> Vote:
    """Cast this account's one vote in the ruling's dispute, or change it."""
    voter = require_account(user)
    if not voter.may_vote:
        raise NotAllowed("unverified", _("Verify your e-mail address to vote."))
    reason = clean_text(reason, field="reason", most=REASON_LENGTH)
    dispute = lock_open(ruling.dispute)
    if not dispute.rulings.filter(pk=ruling.pk).exists():
        raise Invalid("no-such-ruling", _("Choose one of this dispute’s rulings."), field="ruling")
    now = timezone.now()
    vote = dispute.votes.filter(user=voter).first()
    if vote and (vote.ruling_id, vote.reason) == (ruling.pk, reason):
        return vote
    spend(VOTING, who=voter.pk)
    if vote:
        dispute.rulings.filter(pk=vote.ruling_id).update(vote_count=F("vote_count") - 1)
    else:
        vote = Vote(dispute=dispute, user=voter, created=now)
        dispute.vote_count += 1
    dispute.rulings.filter(pk=ruling.pk).update(vote_count=F("vote_count") + 1)
    rewritten = vote.hidden and vote.reason != reason
    vote.ruling, vote.reason, vote.updated = ruling, reason, now
    vote.save()
    if rewritten:
        ask_for_review(vote, writer=voter)
    if not dispute.deadline:
        _work_out_rulings(dispute)
    dispute.deadline, dispute.active_at = dispute.deadline or now + VOTING_TIME, now
    dispute.save(update_fields=["vote_count", "deadline", "active_at"])
    return vote


def close_due() -> None:
    for dispute in Dispute.objects.filter(status=Dispute.Status.OPEN, deadline__lte=timezone.now()):
        close_if_due(dispute=dispute)


@transaction.atomic
def close_if_due(*, dispute: Dispute) -> Dispute:
    dispute = lock(dispute)
    if dispute.is_due:
        close(dispute)
    return dispute


def close(locked: Dispute) -> None:
    now = timezone.now()
    locked.verdict = winner(list(locked.rulings.all()), quorum=locked.quorum)
    locked.status = Dispute.Status.DECIDED if locked.verdict else Dispute.Status.UNDECIDED
    locked.closed_at, locked.active_at = min(now, locked.deadline or now), now
    locked.save(update_fields=["verdict", "status", "closed_at", "active_at"])
    _work_out_rulings(locked)
    tell_of_outcome(locked)


def _work_out_rulings(dispute: Dispute) -> None:
    """Lists quote where a verdict leads, though nobody may have opened the dispute itself."""
    jobs = Job.objects.filter(answer__in=dispute.rulings.values("answer"))
    wake(jobs.only("status", "background"), background=True)


def winner(rulings: Sequence[Ruling], *, quorum: int) -> Ruling | None:
    first, second, *_rest = sorted(rulings, key=lambda ruling: -ruling.vote_count)
    total = sum(ruling.vote_count for ruling in rulings)
    lead = first.vote_count - second.vote_count
    return first if total >= quorum and lead and 100 * lead >= CLEAR_LEAD * total else None


@transaction.atomic
def recount(*, disputes: QuerySet[Dispute]) -> None:
    """Set the stored tallies from the votes, after rows were written in bulk."""

    def votes(column: str) -> Coalesce:
        rows = Vote.objects.filter(**{column: OuterRef("pk")}).values(column)
        return Coalesce(Subquery(rows.annotate(count=Count("pk")).values("count")), 0)

    ids = list(disputes.select_for_update(no_key=True, of=["self"]).values_list("pk", flat=True))
    Ruling.objects.filter(dispute__in=ids).update(vote_count=votes("ruling"))
    Dispute.objects.filter(pk__in=ids).update(vote_count=votes("dispute"))
