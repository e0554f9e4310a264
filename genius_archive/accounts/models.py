from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from genius_archive.base.text import is_blank


class User(AbstractUser):
    """A fan. Moderators are staff. A deleted account stays as a nameless row."""

    deleted_at = models.DateTimeField(_("deleted at"), null=True, blank=True, editable=False)

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")
        constraints = [
            models.UniqueConstraint(Lower("username"), name="user_name_unique_in_any_case"),
            models.CheckConstraint(
                condition=models.Q(deleted_at=None)
                | models.Q(is_active=False, is_staff=False, is_superuser=False, email=""),
                name="user_deleted_keeps_nothing",
            ),
        ]

    def __str__(self) -> str:
        return self.display_name

    def save(self, *args: Any, **kwargs: Any) -> None:
        # allauth finds an address only in lower case, and createsuperuser keeps capitals.
        self.email = self.email.lower()
        super().save(*args, **kwargs)

    @property
    def display_name(self) -> str:
        if self.deleted_at:
            return gettext("Deleted account")
        if self.pk and is_blank(self.username):
            return gettext("Account %(number)d") % {"number": self.pk}
        return self.username

    @property
    def is_moderator(self) -> bool:
        return self.is_active and self.is_staff

    @property
    def may_vote(self) -> bool:
        """Wherever the site can send mail, a vote needs a verified address."""
        if not self.is_active or not settings.MAIL_CONFIGURED:
            return self.is_active
        return User.objects.filter(pk=self.pk, emailaddress__verified=True).exists()


class Mailbox(models.Model):
    """The keyed digest of a mailbox that has verified an account. See `mailboxes`."""

    digest = models.CharField(primary_key=True, max_length=64)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.digest
