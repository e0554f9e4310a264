import email
import email.policy

import pytest
from aiosmtpd.controller import Controller

from genius_archive import environment


class Post:
    """What a real SMTP server has been handed."""

    def __init__(self):
        self.letters = []
        self.refuses = False

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.refuses:
            return "451 Try later"
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.letters += [(recipient, letter.get_content()) for recipient in envelope.rcpt_tos]
        return "250 OK"

    def to(self, address):
        return [text for recipient, text in self.letters if recipient.lower() == address.lower()]


@pytest.fixture
def post(db, settings, monkeypatch, free_port):
    server = Controller(Post(), hostname="127.0.0.1", port=free_port, server_hostname="localhost")
    server.start()
    monkeypatch.setenv("EMAIL_URL", f"smtp://127.0.0.1:{free_port}")
    for name, value in environment.mail(environment.address("EMAIL_URL", ("smtp",))).items():
        setattr(settings, name, value)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.MAIL_CONFIGURED = True
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
    yield server.handler
    server.stop()
