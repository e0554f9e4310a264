import tempfile
import uuid
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from allauth.account.models import EmailAddress
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from genius_archive.accounts.models import User

# Sent with `user`, inside the transaction, so that applications can erase private rows.
account_deleted = Signal()
# Sent with `user`. Each receiver returns sentences on what deleting the account would destroy.
deletion_planned = Signal()
# Sent with `user`. Each receiver returns what would be destroyed, as (file name, text) pairs.
files_requested = Signal()


def losses(*, user: User) -> list[str]:
    return list(_gather(deletion_planned, user))


def zip_work(*, user: User) -> IO[bytes]:
    """What deleting the account would destroy, in a file that goes when it is closed."""
    file = tempfile.TemporaryFile()  # noqa: SIM115
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in _gather(files_requested, user):
            archive.writestr(name, text)
    file.seek(0)
    return file


def _gather(signal: Signal, user: User) -> Iterator[Any]:
    for _, answer in signal.send(sender=User, user=user):
        yield from answer or ()


@transaction.atomic
def delete_account(*, user: User) -> None:
    """Erase who the account was. The row stays, so its votes count and tallies stay true."""
    EmailAddress.objects.filter(user=user).delete()
    user.groups.clear()
    user.user_permissions.clear()
    user.username = f"deleted-{uuid.uuid4().hex}"
    user.email = user.first_name = user.last_name = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.last_login = None
    user.deleted_at = timezone.now()
    # This also ends every session, since each is tied to the password.
    user.set_unusable_password()
    user.save()
    account_deleted.send(sender=User, user=user)
