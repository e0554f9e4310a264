"""The row lock that every write to a dispute takes first."""

from django.utils.translation import gettext as _

from disputes.models import Dispute
from genius_archive.base.refusals import Conflict


def lock(dispute: Dispute) -> Dispute:
    """The dispute as it is now. Every write to it or its parts holds this one row lock."""
    return Dispute.objects.select_for_update(no_key=True).get(pk=dispute.pk)


def lock_open(dispute: Dispute) -> Dispute:
    """The deadline counts from the moment it passes, whether or not anything has closed it."""
    dispute = lock(dispute)
    if dispute.hidden or dispute.locked:
        raise Conflict("locked", _("This dispute is locked."))
    if not dispute.is_open:
        raise Conflict("closed", _("This dispute has closed."))
    return dispute
