from collections import Counter
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from archive.content import ContentError, read_content
from archive.content.audit import EpisodeResults, accounts_in_files, audit
from archive.models import Match


class Command(BaseCommand):
    help = "Verify every record in the content files, then each season. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--fixtures", type=Path, default=settings.FIXTURES_DIR, metavar="DIR")

    def accounts(self, options: dict[str, Any]) -> list[EpisodeResults]:
        try:
            content = read_content(options["fixtures"])
        except ContentError as error:
            raise CommandError(f"The content files are not valid.\n{error}") from error
        if content.unplayable:
            raise CommandError(f"The engine lacks the game of {', '.join(content.unplayable)}.")
        return accounts_in_files(content)

    def handle(self, *args: Any, **options: Any) -> None:
        accounts = self.accounts(options)
        result = audit(accounts)
        for match, verdict in result.verdicts.items():
            self.stdout.write(f"{match:<14}{verdict}")
        tally = Counter(
            result.verdicts[match.id]
            for account in accounts
            for match, _ in account.matches
            if match.kind != Match.Kind.FINAL
        )
        counts = ", ".join(f"{count} {verdict}" for verdict, count in tally.most_common())
        self.stdout.write(f"{len(accounts)} episodes, {tally.total()} matches: {counts}")
        if result.faults:
            raise CommandError("\n".join(["The audit failed.", *result.faults]))
        self.stdout.write("No result, elimination or cast disagrees with the records.")
