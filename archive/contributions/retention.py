"""How much an account's proposals may keep once they are closed without being accepted."""

from django.db.models import F, Func, IntegerField

from archive.contributions.models import Proposal
from genius_archive.accounts.models import User

SPARE_PROPOSALS = 10
SPARE_BYTES = 2 * 1024 * 1024
Status = Proposal.Status


def prune_proposals(author: User) -> None:
    """For each match, the last one that was declined or withdrawn stays, to start again from.

    Of the others only the newest stay. An older declined one keeps its reason and loses its text.
    """
    closed = author.proposals.exclude(status__in=(Status.OPEN, Status.ACCEPTED)).exclude(text="")
    size = Func(F("text"), function="octet_length", output_field=IntegerField())
    rows = closed.annotate(size=size).order_by("-pk").values_list("pk", "match", "status", "size")
    matches: set[str] = set()
    count = total = 0
    surplus = []
    for pk, match, status, length in rows:
        if status != Status.REPLACED and match not in matches:
            matches.add(match)
        elif count < SPARE_PROPOSALS and total + length <= SPARE_BYTES:
            count, total = count + 1, total + length
        else:
            surplus.append(pk)
    old = Proposal.objects.filter(pk__in=surplus)
    old.filter(status=Status.DECLINED).update(text="", findings=None)
    old.exclude(status=Status.DECLINED).delete()
