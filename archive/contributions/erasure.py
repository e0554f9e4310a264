"""What goes with a deleted account. Its accepted proposals stay, without its name."""

from collections.abc import Iterator
from typing import Any

from django.utils import timezone
from django.utils.translation import ngettext

from archive.contributions import own_records, uploads
from archive.contributions.models import Proposal
from archive.contributions.verdicts import drop_jobs
from genius_archive.accounts.models import User


def losses(*, user: User, **signal: Any) -> list[str]:
    """What deleting the account would destroy, for the page that asks whether to."""
    records = user.own_records.filter(expires=None).count()
    drafts = user.drafts.count()
    waiting = user.proposals.filter(status=Proposal.Status.OPEN).count()
    of_records = ngettext(
        "%(count)d kept record of your own match will be deleted. Links to it will stop working.",
        "%(count)d kept records of your own matches will be deleted. "
        "Links to them will stop working.",
        records,
    )
    of_drafts = ngettext(
        "%(count)d draft will be deleted.", "%(count)d drafts will be deleted.", drafts
    )
    of_waiting = ngettext(
        "%(count)d proposal that waits for a moderator will be withdrawn, and its text deleted.",
        "%(count)d proposals that wait for a moderator will be withdrawn, and their text deleted.",
        waiting,
    )
    counted = ((of_records, records), (of_drafts, drafts), (of_waiting, waiting))
    return [sentence % {"count": count} for sentence, count in counted if count]


def files(*, user: User, **signal: Any) -> Iterator[tuple[str, str]]:
    """Every text that would go, by file name. Each is read alone, as it can be a megabyte."""
    unaccepted = user.proposals.exclude(status=Proposal.Status.ACCEPTED).exclude(text="")
    for name, rows, columns in (
        ("records/{}.match", user.own_records.all(), ["pk"]),
        ("drafts/{}.match", user.drafts.all(), ["match"]),
        ("proposals/{}-{}.match", unaccepted, ["pk", "match"]),
    ):
        for key, *parts in rows.values_list("pk", *columns):
            for text in rows.filter(pk=key).values_list("text", flat=True):
                yield name.format(*parts), text


def erase_account(*, user: User, **signal: Any) -> None:
    drop_jobs(user.drafts.all())
    user.drafts.all().delete()
    own_records.erase(user.own_records.all())
    uploads.erase(user.uploads.all())
    waiting = user.proposals.filter(status=Proposal.Status.OPEN)
    drop_jobs(waiting)
    waiting.update(status=Proposal.Status.WITHDRAWN, decided_at=timezone.now())
    user.proposals.exclude(status=Proposal.Status.ACCEPTED).update(text="", findings=None)
