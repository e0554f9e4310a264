"""Fills a throw-away database with made-up accounts, disputes and votes."""

from copy import copy
from itertools import cycle, islice
from random import Random
from typing import TypeVar

from django.db import connection, models
from django.utils import timezone

from archive.models import Appearance, Episode, Match, ResultNote, Season
from archive.reports import check_revision
from disputes.describing import steps_of
from disputes.models import Dispute, Ruling, Vote
from disputes.voting import VOTING_TIME, recount
from genius_archive.accounts.models import User
from jobs.models import Job
from jobs.queue import cancel

DISPUTES, VOTES = 200, 10_000
Row = TypeVar("Row", bound=models.Model)


def fill(scale: int) -> None:
    for job in Job.objects.all():
        cancel(job=job)
    for match in Match.objects.exclude(current=None):
        assert match.current
        check_revision(revision=match.current)
    _add_votes(_add_disputes(DISPUTES * scale), VOTES * scale)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


def multiply_archive(times: int) -> None:
    """Episodes with their casts, ledgers, records and disputes. The people stay as they are."""
    _add_disputes(Dispute.objects.count() * (times - 1))
    for number in range(1, times):
        season = Season.objects.create(number=10 + number, title_en="Copy", title_ko="사본")
        for place, episode in enumerate(Episode.objects.filter(season__lt=10), start=1):
            _copy_episode(episode, season, place)


def _twin(row: Row, **changes: object) -> Row:
    twin = copy(row)
    twin.pk, twin._state.adding = None, True
    for name, value in changes.items():
        setattr(twin, name, value)
    return twin


def _copy_episode(episode: Episode, season: Season, number: int) -> None:
    twin = _twin(episode, season=season, number=number)
    twin.save()
    twin.sources.set(episode.sources.all())
    Appearance.objects.bulk_create(_twin(one, episode=twin) for one in episode.appearances.all())
    ResultNote.objects.bulk_create(_twin(one, episode=twin) for one in episode.result_notes.all())
    for entry in episode.ledger_entries.all():
        (copied := _twin(entry, episode=twin)).save()
        for name in ("people", "by", "sources"):
            getattr(copied, name).add(*getattr(entry, name).all())
    for match in episode.matches.all():
        made = _twin(match, id=match.id.replace(episode.id, twin.id), episode=twin, current=None)
        made.save()
        if match.current:
            # Another text, so that no cache takes it for the same record.
            text = match.current.text + "\n" * season.number
            made.current = _twin(match.current, match=made, text=text)
            made.current.save()
            made.save()
            for report in match.current.reports.all():
                (report_twin := _twin(report, revision=made.current)).save()
                for completion in report.completions.all():
                    _twin(completion, report=report_twin).save()


def _add_disputes(count: int) -> list[Ruling]:
    """Copies of the shipped ones. Returns their rulings.

    The first stays where it is, since its own page is opened. The rest are dealt to the matches.
    """
    originals = list(islice(cycle(Dispute.objects.prefetch_related("rulings")), count))
    deadline = timezone.now() + VOTING_TIME
    twins = [_twin(dispute, key="", shipped=False, deadline=deadline) for dispute in originals]
    rng = Random(0)
    for twin, match in zip(twins[1:], cycle(Match.objects.exclude(current=None))):
        assert match.current
        twin.match = match
        if twin.revision_id:
            twin.revision = twin.compared_revision = match.current
            twin.line = twin.compared_line = rng.choice(list(steps_of(match.current.record)))
    Dispute.objects.bulk_create(twins)
    return Ruling.objects.bulk_create(
        _twin(ruling, dispute=twin)
        for dispute, twin in zip(originals, twins, strict=True)
        for ruling in dispute.rulings.all()
    )


def _add_votes(rulings: list[Ruling], count: int) -> None:
    """A tenth go to the first dispute, as they would to a famous one, and the rest are spread."""
    by_dispute: dict[int, list[Ruling]] = {}
    for ruling in rulings:
        by_dispute.setdefault(ruling.dispute_id, []).append(ruling)
    famous, *others = by_dispute.values()
    users = User.objects.bulk_create(
        User(username=f"bench{n}", password="!") for n in range(count // 10)
    )
    places = [(famous, number) for number in range(len(users))]
    places += [(others[n % len(others)], n // len(others)) for n in range(count - len(users))]
    votes = (
        Vote(
            dispute_id=choices[0].dispute_id,
            ruling=choices[number % len(choices)],
            user=users[number],
            reason="A made-up reason." * (number % 5 == 0),
        )
        for choices, number in places
    )
    Vote.objects.bulk_create(votes, batch_size=5000)
    recount(disputes=Dispute.objects.all())


def busiest_dispute() -> int:
    return Dispute.objects.latest("vote_count").pk
