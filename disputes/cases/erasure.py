"""A deleted account's public cases stay, like its disputes. Those that nobody could see go."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import ngettext

from archive.spoilers import SpoilerGuard
from disputes.cases.forum import as_text
from disputes.cases.listing import own_cases, visible
from disputes.cases.table import entries_of
from disputes.cases.writing import erase
from genius_archive.accounts.models import User

__all__ = ["erase_account", "files", "losses"]


def losses(*, user: User, **signal: Any) -> list[str]:
    public = visible(SpoilerGuard()).filter(author=user).count()
    unseen = own_cases(user).count() - public
    of_public = ngettext(
        "%(count)d case will stay under “Deleted account”, and you can no longer change it.",
        "%(count)d cases will stay under “Deleted account”, and you can no longer change them.",
        public,
    )
    of_unseen = ngettext(
        "%(count)d case that is empty or hidden will be deleted.",
        "%(count)d cases that are empty or hidden will be deleted.",
        unseen,
    )
    counted = ((of_public, public), (of_unseen, unseen))
    return [sentence % {"count": count} for sentence, count in counted if count]


def files(*, user: User, **signal: Any) -> Iterator[tuple[str, str]]:
    for case in own_cases(user):
        yield f"cases/{case.key}.txt", as_text(case, entries_of(case), link=case.get_absolute_url())


def erase_account(*, user: User, **signal: Any) -> None:
    for case in own_cases(user).select_for_update(no_key=True):
        if case.hidden or not case.points.exists():
            erase(case)
