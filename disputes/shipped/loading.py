"""Writes the shipped disputes to the database, around whatever fans have added to them."""

from django.db import transaction
from django.utils import timezone

from archive.models import Revision
from archive.reports import rules_version
from disputes.answers.asking import ask_on_demand
from disputes.answers.subjects import Subject
from disputes.models import Dispute
from disputes.rulings import question_for
from disputes.shipped.files import DisputeFile
from replay.analysis.questions import METHOD_VERSION

# What a file does not say, and loading must therefore leave as it is.
OWN_STATE = ("id", "created", "active_at", "quorum", "hidden", "locked")


@transaction.atomic
def write_disputes(*, files: list[DisputeFile]) -> str:
    # With one time between them, lists show new ones in the order of their files.
    now = timezone.now()
    for file in files:
        file.dispute.active_at = now
    kept = sum(not _write(file) for file in files)
    return f"{len(files)} disputes ({kept} kept as fans or moderators left them)"


def _write(file: DisputeFile) -> bool:
    dispute = file.dispute
    stored = Dispute.objects.select_for_update(no_key=True).filter(key=dispute.key).first()
    revisions = Revision.objects.select_related("match")
    # There is none if a fan's revision has held back the file's record.
    revision = revisions.filter(match=dispute.match_id, text=file.record).first()
    if revision is None or (stored and _is_taken_up(stored)):
        return False
    for name in OWN_STATE if stored else ():
        setattr(dispute, name, getattr(stored, name))
    dispute.shipped, dispute.revision = True, revision
    dispute.compared_revision, dispute.compared_line = revision, dispute.line
    dispute.compared_version = rules_version(revision)
    dispute.compared_method = METHOD_VERSION
    dispute.save()
    _write_parts(file)
    return True


def _is_taken_up(dispute: Dispute) -> bool:
    """From then on it stays as people saw it, and only recomputed answers are added."""
    return (
        not dispute.shipped
        or dispute.is_frozen
        or dispute.status != Dispute.Status.OPEN
        or dispute.rulings.filter(author__isnull=False).exists()
        or dispute.arguments.filter(author__isnull=False).exists()
    )


def _write_parts(file: DisputeFile) -> None:
    """Rows keep their ids, so that a page left open across a restart can still vote."""
    dispute, (revision, line) = file.dispute, file.dispute.pin
    rulings = {ruling.key: ruling for ruling in dispute.rulings.all()}
    arguments = {argument.key: argument for argument in dispute.arguments.all()}
    subject = Subject(revision)
    for ruling in file.rulings:
        question = question_for(ruling, dispute, record=revision.record, line=line)
        ruling.answer = ask_on_demand(subject, question)
        if old := rulings.pop(ruling.key, None):
            ruling.pk, ruling.created, ruling.hidden = old.pk, old.created, old.hidden
        ruling.dispute = dispute
        ruling.save()
    sides = {ruling.key: ruling for ruling in file.rulings}
    for argument, side in file.arguments:
        if was := arguments.pop(argument.key, None):
            argument.pk, argument.created, argument.hidden = was.pk, was.created, was.hidden
        argument.dispute, argument.ruling = dispute, sides.get(side)
        argument.save()
    dispute.arguments.filter(key__in=arguments).delete()
    dispute.rulings.filter(key__in=rulings).delete()
