from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from genius_archive.ops.backups import BackupError, back_up, foreign_tables


class Command(BaseCommand):
    help = "Write the whole database to one file. The site may keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="default: genius-archive-TIME.zip")

    def handle(self, *args: str, file: Path | None, **options: Any) -> None:
        path = file or Path(f"genius-archive-{timezone.now():%Y%m%dT%H%M%SZ}.zip")
        try:
            rows = back_up(path=path)
        except BackupError as error:
            raise CommandError(error) from error
        self.stdout.write(f"Wrote {rows} rows to {path}. It holds accounts: keep it private.")
        if foreign := foreign_tables():
            self.stderr.write(f"Left out, since they are not the archive's: {', '.join(foreign)}.")
