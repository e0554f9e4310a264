from typing import Any

from django.core.management.base import CommandParser

from archive.content.audit import EpisodeResults, accounts_in_database
from archive.management.commands import audit


class Command(audit.Command):
    help = "Audit what the site shows, with fans' revisions and moderators' additions."

    def add_arguments(self, parser: CommandParser) -> None:
        """It reads no files."""

    def accounts(self, options: dict[str, Any]) -> list[EpisodeResults]:
        return accounts_in_database()
