"""Stores a release. Its database has rows of every app, about made-up people and accounts."""

import ast
import hashlib
import inspect
import json
import shutil
import subprocess
from pathlib import Path

from django.core.management import call_command
from django.db.migrations.loader import MigrationLoader

from api.schema.writing import COMMITTED
from api.tokens import make_token
from archive.contributions import proposals
from archive.models import Erratum, Finding, Progress, Source
from disputes import moderation
from disputes.answers.asking import ask
from disputes.answers.subjects import Subject, sample_text
from disputes.cases.models import Case
from disputes.cases.moderation import moderate_case, report_case
from disputes.lab.models import FanCheck, FanQuestion
from disputes.models import Argument, Dispute
from disputes.voting import cast_vote
from genius_archive.accounts.models import User
from genius_archive.ops.local.home import Home
from genius_archive.ops.local.programs import postgres_folder
from replay.analysis.questions import Question
from tests.api.support import work
from tests.api.world import EDIT, make_world
from tests.archive.factories import bilingual
from tests.compatibility import interface

RELEASES = Path(__file__).with_name("releases")
OUR_PACKAGES = ("api", "archive", "disputes", "genius_archive", "jobs")


def migration_digests():
    """Of each of our migrations' code, whatever its layout and comments."""
    digests = {}
    for (app, name), migration in sorted(MigrationLoader(None).disk_migrations.items()):
        if migration.__module__.partition(".")[0] in OUR_PACKAGES:
            code = ast.unparse(ast.parse(inspect.getsource(inspect.getmodule(migration))))
            digests[f"{app}.{name}"] = hashlib.sha256(code.encode()).hexdigest()
    return digests


def write(name):
    """Expects an empty database. No account gets a password."""
    fan, voter = map(User.objects.create_user, ("test-fan", "test-voter"))
    moderator = User.objects.create_user("test-moderator", is_staff=True)
    world = make_world(fan)
    _add_content(world, fan)
    dispute = Dispute.objects.get()
    for ruling in dispute.rulings.all():
        work(ruling.answer.job)
    cast_vote(user=voter, ruling=dispute.rulings.last(), reason="시험용 투표입니다.")
    moderation.report(user=voter, target=Argument.objects.get(), reason="A test report.")
    moderation.moderate(user=moderator, target=dispute, action="note", note="A test note.")
    report_case(user=voter, case=Case.objects.get(), reason="A test report.")
    moderate_case(user=moderator, case=Case.objects.get(), action="dismiss")
    declined = proposals.propose(user=voter, match=world.duel, base=world.duel.current, text=EDIT)
    proposals.decline(user=moderator, proposal=declined, reason="A test decision.")
    notes = {
        "token_of_test_fan": make_token(user=fan, name="A test token"),
        "path": world.path,
        "migrations": migration_digests(),
    }
    folder = RELEASES / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    call_command("backup", folder / "backup.zip")
    (folder / "database.sql").write_text(_dump())
    (folder / "notes.json").write_text(json.dumps(notes, indent=1) + "\n")
    shutil.copy(COMMITTED, folder / "openapi.json")
    (folder / "interface.json").write_text(_an_entry_a_line(interface.describe()))


def _dump():
    """Plain statements, which any client can run."""
    command = [postgres_folder() / "pg_dump", "--no-owner", "--no-privileges", "--column-inserts"]
    dump = subprocess.check_output([*command, Home.from_environment().database_url()], text=True)
    lines = dump.splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith(("\\restrict", "\\unrestrict")))


def _an_entry_a_line(parts):
    def entries(part):
        if isinstance(part, list):
            return "[\n" + ",\n".join(map(json.dumps, part)) + "\n]"
        pairs = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in part.items())
        return "{\n" + ",\n".join(pairs) + "\n}"

    return "{" + ",\n".join(f'"{name}": {entries(part)}' for name, part in parts.items()) + "}\n"


def _add_content(world, fan):
    episode, words = world.trial.episode, "Made up for a test."
    episode.sources.add(Source.objects.create(id="test", title=words))
    Finding.objects.create(episode=episode, **bilingual(title=words, text=words))
    texts = bilingual(title=words, says=words, played=words, evidence=words)
    Erratum.objects.create(id="test", episode=episode, **texts)
    Progress.objects.create(user=fan, watched=None)
    answer = ask(Subject(sample_text(world.duel.game)), Question(), user=fan)
    work(answer.job)
    texts = bilingual(title=words, reading=words)
    asked = FanQuestion.objects.create(
        key="test", position=0, match=world.duel, sources=[], **texts
    )
    FanCheck.objects.create(fan_question=asked, position=0, answer=answer, **bilingual(label=words))
