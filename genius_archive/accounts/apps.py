from django.apps import AppConfig
from django.db.models.signals import post_delete


class AccountsConfig(AppConfig):
    name = "genius_archive.accounts"

    def ready(self) -> None:
        from allauth.account.signals import password_reset

        from genius_archive.accounts import adapter, mailboxes

        password_reset.connect(adapter.recover)
        post_delete.connect(mailboxes.remember, sender="account.EmailAddress")
