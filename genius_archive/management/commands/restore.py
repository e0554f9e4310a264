from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from genius_archive.ops.backups import BackupError, foreign_tables, restore


class Command(BaseCommand):
    help = "Make the database what a backup holds, in one transaction."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="discard what the database holds now"
        )

    def handle(self, *args: str, file: Path, replace: bool, **options: Any) -> None:
        try:
            rows = restore(path=file, replace=replace, tell=self.stderr.write)
        except BackupError as error:
            raise CommandError(f"{error} Nothing was changed.") from error
        self.stdout.write(f"Restored {rows} rows from {file}.")
        if foreign := foreign_tables():
            self.stdout.write(f"Left as they were: {', '.join(foreign)}.")
