"""Writes the content files to the database, around whatever people have added."""

from collections.abc import Callable
from pathlib import Path

from django.db import connection, transaction

from archive import models
from archive.content.files import EpisodeContent, ShippedContent, read_content
from archive.hooks import other_apps
from archive.records.revisions import add_revision
from archive.reports import queue_check
from replay.record import read_text

# Any number that nothing else locks on. Two loads at once take turns.
LOAD_LOCK = 0x6761726E


def load_content(*, root: Path) -> list[str]:
    """Validate every file, then write all or nothing. Returns lines for the operator."""
    content = read_content(root)
    writers: list[Callable[[], str]] = [
        module.prepare(root=root, content=content) for module in other_apps("content")
    ]
    with transaction.atomic():
        return write_content(content=content) + [write() for write in writers]


@transaction.atomic
def write_content(*, content: ShippedContent) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [LOAD_LOCK])
    return _Writer(content).write()


class _Writer:
    def __init__(self, content: ShippedContent) -> None:
        self.content = content
        self.kept: list[str] = []

    def write(self) -> list[str]:
        content = self.content
        for row in (*content.sources.values(), *content.seasons.values()):
            self._store(row)
        for person in content.people.values():
            if self._store(person.row):
                person.row.sources.set(person.sources)
        for episode in content.episodes.values():
            self._episode(episode)
        for erratum in content.errata.values():
            if self._store(erratum.row):
                erratum.row.sources.set(erratum.sources)
        models.Erratum.objects.filter(shipped=True).exclude(id__in=content.errata).delete()
        revised = sum(self._record(match, text) for match, text in content.records.items())
        # A new version of a game's rules needs new checks, of fans' revisions too.
        for match in models.Match.objects.select_related("current"):
            if match.current:
                queue_check(revision=match.current, background=True)
        summary = (
            f"{len(content.episodes)} episodes, {len(content.people)} people, "
            f"{len(content.errata)} errata, {len(content.records)} records ({revised} revised)"
        )
        skipped = [f"Skipped {match}: the engine lacks its game" for match in content.unplayable]
        return [summary, *self.kept, *skipped]

    def _store(self, row: models.Content) -> bool:
        """Write a row, unless a moderator has made it theirs."""
        stored = type(row)._default_manager.select_for_update().filter(pk=row.pk).first()
        if stored and not stored.shipped:
            self._keep(f"{row._meta.model_name} {row.pk}: a moderator has edited it")
            # So that other rows can still cite it.
            row.refresh_from_db()
            return False
        row.shipped = True
        if isinstance(row, models.Match) and isinstance(stored, models.Match):
            row.current_id = stored.current_id
        row.save()
        return True

    def _keep(self, what: str) -> None:
        self.kept.append(f"Kept {what}")

    def _episode(self, content: EpisodeContent) -> None:
        episode = content.row
        if self._store(episode):
            episode.sources.set(content.sources)
            episode.appearances.all().delete()
            models.Appearance.objects.bulk_create(content.appearances)
            episode.findings.all().delete()
            for finding in content.findings:
                finding.row.save()
                finding.row.sources.add(*finding.sources)
        for match in content.matches:
            rivals = episode.matches.filter(kind=match.kind).exclude(id=match.id)
            if match.kind != models.Match.Kind.GAME and (rival := rivals.first()):
                self._keep(f"match {rival.id} in place of {match.id}: it was there first")
            else:
                self._store(match)

    def _record(self, match_id: str, text: str) -> bool:
        match = models.Match.objects.filter(id=match_id).select_related("current").first()
        if match is None:
            return False
        last_shipped = match.revisions.filter(shipped=True).first()
        if last_shipped and last_shipped.text == text:
            return False
        if match.current and not match.current.shipped:
            self._keep(f"the record of {match_id}: its file differs, but a fan has revised it")
            return False
        if match.game != read_text(text).game.slug:
            self._keep(f"{match_id} without its record: a moderator has changed its game")
            return False
        add_revision(match=match, text=text, base=match.current, shipped=True)
        return True
